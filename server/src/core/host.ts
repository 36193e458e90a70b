// All that the analysis asks of the world. Node is behind it in the product, and plain maps in the tests.

import type { SourceFile } from "../syntax/source";
import type { Text } from "../syntax/text";
import type { PathChanges } from "./departures";
import type { Steps } from "../base/steps";

/** Devices and pipes are "other", and are never opened. So is a link that leads nowhere. */
export type Kind = "file" | "folder" | "other";

export interface FolderEntry {
  readonly name: string;
  /** For a link, the kind of its target. */
  readonly kind: Kind;
  readonly isLink: boolean;
}

/** A git revision has no times and no hard links. */
export interface FileFacts {
  readonly kind: Kind;
  readonly size: number;
  /** When it was last written or moved. */
  readonly changed?: number;
  readonly isHardLinked?: boolean;
}

/** Why something could not be looked at, as the end of a sentence. */
export interface Failure {
  readonly failure: string;
}

export function isFailure<T>(outcome: T): outcome is Extract<T, Failure> {
  return typeof outcome === "object" && outcome !== null && "failure" in outcome;
}

export interface Commit {
  readonly id: string;
  /** Name and address. */
  readonly author: string;
  readonly time: number;
  /** A shallow clone lacks its parents, so it seems to have added everything. */
  readonly isCutOff: boolean;
}

/** What a commit made of one file. */
export interface FileVersion {
  readonly commit: Commit;
  readonly name: string;
  /** Differs where the commit renamed it. */
  readonly formerName: string;
  readonly blob: string;
  /** One for each parent that has the file. */
  readonly formerBlobs: readonly string[];
}

/** `top` is the top of a working tree. The paths in an answer are relative to it. */
export interface Git {
  index(top: string): Readonly<Record<"files" | "sparse" | "submodules", string[]> & { links?: string[] }> | Failure;
  /** Those of the names that a pattern ignores, whether or not they are tracked. None where git fails. */
  ignored(top: string, names: readonly string[]): readonly string[];
  /** The versions of all files with these names, in whatever folder, newest first. */
  versions(top: string, names: readonly string[]): readonly FileVersion[] | Failure;
  /** Each id is a blob's, or "COMMIT:PATH". */
  texts(top: string, ids: readonly string[]): readonly string[] | Failure;
  /** The id of the commit that is checked out. Undefined before the first. */
  head(top: string): string | undefined | Failure;
  history(top: string, head: string): History | Failure;
  departures(top: string, step: HistoryStep): PathChanges | Failure;
  /** Two steps: from `head` to the index, and from there to the disk. */
  uncommitted(top: string, head: string | undefined): readonly PathChanges[] | Failure;
}

/** One commit, compared with one of its parents. */
export interface HistoryStep {
  readonly commit: string;
  readonly parent: string;
  /** Of a merge: the files that none of its parents has. All else that it changes, an earlier step has changed. */
  readonly added?: readonly string[];
}

export interface History {
  /** Parents come before their children. */
  readonly steps: readonly HistoryStep[];
  /** For every path that a step has changed: the last such step, and those in which its file may have left it. */
  readonly paths: ReadonlyMap<string, { readonly lastChange: number; readonly exits: readonly number[] }>;
  /** False in a shallow clone, and where there are more commits than we read. */
  readonly isWhole: boolean;
}

/** Paths are absolute, with forward slashes. */
export interface Host {
  /** Undefined where there is nothing. */
  stat(path: string): FileFacts | undefined;
  list(folder: string): readonly FolderEntry[] | Failure;
  /** With links followed; the path itself where they lead nowhere. */
  realPath(path: string): string;
  /** The path in the disk's own letter case, below the folder `kept`. Absent where names that differ in case are two files. */
  readonly spelledAsOnDisk?: (path: string, kept: string) => string;
  /** Text that is read only as far as it is sliced. Its length counts bytes. */
  peek(path: string): Text | Failure;
  /**
   * A string can take twice a file's size, so a file above `pagedAbove` is decoded only as far as it is sliced. Slicing
   * it throws once the file has changed.
   */
  read(path: string, sizeLimit: number, pagedAbove?: number): SourceFile;
  /** The same as `read`, from a host on which that can take long. */
  readInSteps?(path: string, sizeLimit: number, pagedAbove?: number): Steps<SourceFile>;
  /** The file as it is stored, for a program that reads it itself. */
  bytes(path: string, sizeLimit: number): Uint8Array | Failure;
  /** Absent where the files are not on a disk. */
  readonly git?: Git;
  now(): number;
  /** Whether long work should pause, to let other work in. */
  sliceIsOver(): boolean;
}
