// The files that have left their paths in one diff. Git says what each may be now, and a domain which of that is certain.

import type { Domain } from "./domain";

/** Paths are from the top of the working tree. */
export interface PathChanges {
  readonly left: readonly LeftFile[];
  readonly arrived: readonly string[];
}

/** A file that has left its path, with the new files that it may be. */
export interface LeftFile {
  readonly path: string;
  /** A link or a stub has taken its place. */
  readonly isReplaced: boolean;
  /** Another file that left has the same bytes. */
  readonly hasTwin: boolean;
  /** The new files with the same bytes. */
  readonly equal: readonly string[];
  /** Those that have every line of it, apart from its own name. */
  readonly containing: readonly string[];
  /** Those whose source git takes it for, though they differ. */
  readonly similar: readonly string[];
}

export interface Departure extends Pick<LeftFile, "isReplaced"> {
  /** Where it may have gone. Empty for a file that was simply deleted. */
  readonly candidates: readonly string[];
  /** Where it has gone for certain. */
  readonly to?: string;
}

/** By the path that each file had before. */
export function departuresIn(changes: PathChanges, domains: readonly Domain[]): Map<string, Departure> {
  const certain = new Map(domains.flatMap((domain) => [...(domain.certainMoves?.(changes) ?? [])]));
  return new Map(
    changes.left.map(({ path, isReplaced, equal, containing, similar }) => {
      // Thousands of twins share one list.
      const candidates =
        containing.length + similar.length > 0 ? [...new Set([...equal, ...containing, ...similar])] : equal;
      return [path, { candidates, to: certain.get(path), isReplaced }];
    }),
  );
}
