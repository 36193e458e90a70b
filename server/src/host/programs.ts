// Finds the programs that we run. An audited repository must never get to supply one.

import { existsSync } from "node:fs";
import { delimiter, isAbsolute, join } from "node:path";
import which from "which";
import { childOf, foldersUpTo, isInside, topOf } from "../core/paths";
import { isTooWide, localPath, realPath } from "./paths";

/**
 * An absolute path is the user's own choice. A name is looked up on the PATH, but not in the workspace or a repository
 * around it: Windows would try the current folder first, and npm puts the project's node_modules/.bin on the PATH.
 */
export function findProgram(name: string, workspace: string): string | undefined {
  const executable = (path: string): string | undefined => which.sync(path, { nothrow: true }) ?? undefined;
  if (isAbsolute(name)) return executable(name);
  if (/[\\/]/.test(name)) return undefined;
  const untrusted = untrustedFolders(workspace);
  for (const entry of (process.env.PATH ?? "").split(delimiter)) {
    const folder = entry.replace(/^"(.*)"$/, "$1");
    const found = isAbsolute(folder) ? executable(join(folder, name)) : undefined;
    if (!found) continue;
    const places = [localPath(found), realPath(localPath(folder)), realPath(localPath(found))];
    if (!untrusted.some((each) => places.some((place) => isInside(each, place)))) return found;
  }
  return undefined;
}

/** Whether the workspace, or a repository around it, has a say in what is at this path. It need not exist yet. */
export function isSuppliedBy(workspace: string, path: string): boolean {
  const along = [...foldersUpTo(path, topOf(path))].flatMap((each) => [each, realPath(each)]);
  return untrustedFolders(workspace).some((folder) => along.some((each) => isInside(folder, each)));
}

/** A home folder is not among them, even where it is opened or versioned, because it holds the user's own tools. */
function untrustedFolders(workspace: string): string[] {
  const repositories = [...foldersUpTo(workspace, topOf(workspace))].filter((folder) =>
    existsSync(childOf(folder, ".git")),
  );
  return [workspace, ...repositories]
    .filter((folder) => !isTooWide(folder))
    .flatMap((folder) => [folder, realPath(folder)]);
}
