// Local paths, which are absolute and have forward slashes on every platform.
import { posix } from "node:path";

/** Of a file or a folder. */
export interface Renaming {
  readonly from: string;
  readonly to: string;
  /** It has happened, even if something else is at `from` now. */
  readonly isDone?: boolean;
}

export function isInside(folder: string, path: string): boolean {
  return path === folder || path.startsWith(folder.endsWith("/") ? folder : `${folder}/`);
}

/** "/", a drive such as "c:/", or a network share such as "//server/share". */
export function topOf(path: string): string {
  return /^\/\/[^/]+\/[^/]+|^[a-z]:\//.exec(path)?.[0] ?? "/";
}

/** The top is its own folder. */
export function folderOf(path: string): string {
  const slash = path.lastIndexOf("/");
  if (slash < 0) return ".";
  const mayBeAtTop = slash <= 2 || path.startsWith("//");
  return path.slice(0, mayBeAtTop ? Math.max(slash, topOf(path).length) : slash);
}

/**
 * Resolves a path as a person wrote it, with either slash. It never leads to a share other than the folder's own,
 * because Windows would connect to any server that a file names, and send it the user's credentials.
 */
export function resolveFrom(folder: string, written: string): string {
  const path = written.replaceAll("\\", "/").replace(/^[A-Z]:/, (drive) => drive.toLowerCase());
  const whole = /^([a-z]:)?\//.test(path) ? path : childOf(folder, path);
  const top = topOf(whole);
  const kept = top.startsWith("//") && top !== topOf(folder) ? "/" : top;
  const below = posix.normalize(`/${whole.slice(kept.length)}`).replace(/^\/|\/$/g, "");
  return below === "" ? kept : childOf(kept, below);
}

export function relativeTo(folder: string, path: string): string {
  return posix.relative(`/${folder}`, `/${path}`);
}

/** From a folder up to the one that holds it, both included. */
export function* foldersUpTo(folder: string, top: string): Generator<string> {
  for (let at = folder; isInside(top, at); at = folderOf(at)) {
    yield at;
    if (at === top || at === folderOf(at)) return;
  }
}

export function childOf(folder: string, name: string): string {
  return folder.endsWith("/") ? folder + name : `${folder}/${name}`;
}

export function nameOf(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

/** Where a path is after renamings that were made in this order. It works on URIs too. */
export function renamed(path: string, renamings: readonly Renaming[]): string {
  return renamings.reduce((now, { from, to }) => (isInside(from, now) ? to + now.slice(from.length) : now), path);
}
