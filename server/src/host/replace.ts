// Replaces files whole or not at all, even while other processes do the same.
//
// The new content is staged in a folder beside the file. That folder is also the file's lock, and git ignores what it
// holds. No signal handler cleans up, because one would keep Ctrl-C from stopping a busy run. Instead the next writer
// removes a folder that has long been idle. If its owner is alive after all, it finds its content gone, and fails.

import { hash, randomUUID } from "node:crypto";
import {
  chmodSync,
  closeSync,
  fchmodSync,
  fchownSync,
  fsyncSync,
  lstatSync,
  mkdirSync,
  openSync,
  readdirSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
  type Stats,
} from "node:fs";
import { unfinishedSuffix } from "../core/discovery";
import { childOf, folderOf, nameOf } from "../core/paths";
import { causeOf } from "./read";

export interface Replacement {
  /** Whatever has this name is replaced, a link too. Other hard links to a file keep its old content. */
  readonly path: string;
  readonly content: Iterable<Uint8Array | string>;
  /** With a mode, the file is made anew. Without, it keeps the old one's mode, and its owner and group where it may. */
  readonly mode?: number;
  /** Whether the file is still as it was read. No other writer can come between this and the replacement. */
  isCurrent?(): boolean;
}

/** Its message says why, as the end of a sentence. */
export class WriteFailure extends Error {
  constructor(
    readonly path: string,
    cause: string,
  ) {
    super(cause);
  }
}

/** Another writer came first. Read the file again, and retry. */
export class WriteConflict extends WriteFailure {
  constructor(path: string) {
    super(path, "it changed while it was being checked");
  }
}

const abandonedAfterMilliseconds = 10_000;
const pollMilliseconds = 10;
const longestHoldMilliseconds = 3000;

/** All content is on the disk before the first file is replaced. They are then replaced in the order given. */
export function replaceFiles(replacements: readonly Replacement[]): void {
  const name = randomUUID();
  const locks: string[] = [];
  const forEach = (all: readonly Replacement[], act: (replacement: Replacement, folder: string) => void): void => {
    for (const each of all) blaming(each.path, () => act(each, stagingFolderOf(each.path)));
  };
  try {
    // Every writer locks in the same order, so that no two wait for each other.
    forEach(
      replacements.toSorted((a, b) => (a.path < b.path ? -1 : 1)),
      (replacement, folder) => {
        lock(folder);
        locks.push(folder);
        whileLocked(replacement, () => stage(replacement, folder, name));
      },
    );
    forEach(replacements, (replacement, folder) => {
      const staged = whileLocked(replacement, () => readdirSync(folder)).filter((each) => each !== ".gitignore");
      if (staged.join() !== name || replacement.isCurrent?.() === false) throw new WriteConflict(replacement.path);
    });
    forEach(replacements, (each, folder) => whileLocked(each, () => moveIntoPlace(childOf(folder, name), each)));
  } finally {
    for (const folder of locks) rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  }
}

/** Turns any error into a failure that names the file. */
export function blaming<T>(path: string, act: () => T): T {
  try {
    return act();
  } catch (error) {
    throw error instanceof WriteFailure ? error : new WriteFailure(path, causeOf(error));
  }
}

function stagingFolderOf(path: string): string {
  return childOf(folderOf(path), `.${hash("sha256", nameOf(path)).slice(0, 12)}${unfinishedSuffix}`);
}

function lock(folder: string): void {
  for (;;) {
    try {
      return mkdirSync(folder);
    } catch (error) {
      if (codeOf(error) !== "EEXIST") throw error;
    }
    if (isAbandoned(folder)) rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
    else waitBriefly();
  }
}

/** Windows does not replace a file that another program has open. A virus scanner or an indexer soon lets go. */
function moveIntoPlace(staged: string, replacement: Replacement): void {
  for (const deadline = performance.now() + longestHoldMilliseconds; ;) {
    try {
      return renameSync(staged, replacement.path);
    } catch (error) {
      if (process.platform !== "win32" || !["EPERM", "EACCES", "EBUSY"].includes(codeOf(error))) throw error;
    }
    if (performance.now() > deadline) throw new Error("another program has it open, or permission is denied");
    waitBriefly();
    // The other program may have been saving it.
    if (replacement.isCurrent?.() === false) throw new WriteConflict(replacement.path);
  }
}

function waitBriefly(): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, pollMilliseconds);
}

function isAbandoned(folder: string): boolean {
  const isIdle = (path: string): boolean => Math.abs(Date.now() - lstatSync(path).mtimeMs) > abandonedAfterMilliseconds;
  try {
    if (!lstatSync(folder).isDirectory()) return true;
    return isIdle(folder) && readdirSync(folder).every((name) => isIdle(childOf(folder, name)));
  } catch (error) {
    if (codeOf(error) === "ENOENT") return false;
    throw error;
  }
}

/** A staging folder goes missing only where another writer took it for abandoned. */
function whileLocked<T>({ path }: Replacement, act: () => T): T {
  try {
    return act();
  } catch (error) {
    throw codeOf(error) === "ENOENT" ? new WriteConflict(path) : error;
  }
}

function stage({ path, content, mode }: Replacement, folder: string, name: string): void {
  writeFileSync(childOf(folder, ".gitignore"), "*\n");
  // Whoever may write the file may also clear up after a run that was killed.
  ifPermitted(() => chmodSync(folder, statSync(folderOf(folder)).mode));
  const found = mode === undefined ? lstatSync(path, { throwIfNoEntry: false }) : undefined;
  const old = found?.isFile() ? found : undefined;
  const descriptor = openSync(childOf(folder, name), "wx", old ? 0o600 : mode);
  try {
    for (const piece of content) writeFileSync(descriptor, piece);
    if (old) inherit(descriptor, old);
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

/** Only root may give a file away, but any member of a group may give it that group. */
function inherit(descriptor: number, { uid, gid, mode }: Stats): void {
  ifPermitted(() => fchownSync(descriptor, -1, gid));
  ifPermitted(() => fchownSync(descriptor, uid, -1));
  ifPermitted(() => fchmodSync(descriptor, mode));
}

/** Some file systems have no owners or modes, and a container may not know the file's. */
function ifPermitted(act: () => void): void {
  try {
    act();
  } catch (error) {
    if (!["EPERM", "EINVAL", "ENOTSUP", "ENOSYS"].includes(codeOf(error))) throw error;
  }
}

function codeOf(error: unknown): string {
  return (error as NodeJS.ErrnoException).code ?? "";
}
