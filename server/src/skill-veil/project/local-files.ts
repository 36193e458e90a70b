// The files of one project on this machine.

import { filesUnder } from "../../core/discovery";
import { isInside, resolveFrom } from "../../core/paths";
import { boundaryOf } from "../../core/projects";
import { cached, type Snapshot } from "../../core/snapshot";
import { endsWith, namesOf } from "../files/paths";
import { SuffixIndex } from "../files/suffix-index";

export class LocalFiles {
  constructor(
    readonly snapshot: Snapshot,
    readonly root: string,
    /** The workspace folder. No path from a report leads out of it. */
    readonly boundary: string,
  ) {}

  has(path: string | undefined): path is string {
    return path !== undefined && this.snapshot.kind(path) === "file";
  }

  resolve(written: string, base = this.root): string | undefined {
    const path = resolveFrom(base, written);
    if (!isInside(this.boundary, path)) return undefined;
    return ignoresCase(this.snapshot, this.boundary) ? spellingOf(this.snapshot, path) : path;
  }

  /**
   * Whether the root's own path ends with these names. A scan that was run in a folder above the root puts them in
   * front of every path.
   */
  isSpelledFromParent(leadingNames: readonly string[]): boolean {
    return endsWith(namesOf(this.root), leadingNames);
  }

  /** It ignores letter case. */
  get index(): SuffixIndex<string> {
    return indexAt(this.snapshot, this.root);
  }

  endingWith(written: string): string[] {
    const names = namesOf(written);
    return this.index.endingWith(written).filter((path) => endsWith(namesOf(path), names));
  }
}

const ignoresCase = cached((snapshot, folder) => snapshot.hostAt(folder).spelledAsOnDisk !== undefined);

/** Where the disk ignores case, a report may spell a file otherwise than the editor and the folder's listing do. */
const spellingOf = cached(
  (snapshot, path) => snapshot.hostAt(path).spelledAsOnDisk?.(path, boundaryOf(snapshot, path)) ?? path,
);

const indexAt = cached((snapshot, root) => {
  const index = new SuffixIndex<string>();
  for (const path of filesUnder(snapshot, root)) index.add(path, path);
  return index;
});
