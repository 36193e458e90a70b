// A git revision, as the analysis sees it.

import type { Renaming } from "./paths";
import type { Snapshot } from "./snapshot";

/**
 * The git revision that a review compares with. Its snapshot has that revision's files under the working tree's paths.
 */
export interface Base {
  readonly commit: string;
  /** For messages, such as "main (1a2b3c4)". */
  readonly name: string;
  readonly snapshot: Snapshot;
  /** The files in the workspace that git tracks now. */
  readonly tracked: ReadonlySet<string>;
  /** The files that have come, gone or changed since, as far as they are saved. A submodule stands for its files. */
  readonly changed: ReadonlySet<string>;
  /** The files that have moved since. One whose new place is not certain is listed for each candidate. */
  readonly renames: readonly (Renaming & { readonly isCertain: boolean })[];
  /** True where a file of the working tree is known, without reading it, to be as the revision has it. */
  isIntact(snapshot: Snapshot, path: string): boolean;
}
