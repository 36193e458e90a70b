// What git has in the repository around a folder.

import { isDeepStrictEqual } from "node:util";
import { isIgnored, realPathOf } from "./discovery";
import { isFailure, type Failure, type FolderEntry, type Git } from "./host";
import { childOf, folderOf, foldersUpTo, isInside, relativeTo, renamed, resolveFrom } from "./paths";
import { boundaryOf } from "./projects";
import { cached, type Snapshot } from "./snapshot";

export interface Checkout {
  /**
   * Every file and link in the index, and in those of the submodules that are checked out. Some are not on the disk: a
   * sparse checkout leaves them off, or they were deleted and that is not staged yet.
   */
  readonly tracked: ReadonlySet<string>;
  /** Those among them that a sparse checkout leaves off the disk. */
  readonly sparse: readonly string[];
  /** Those among them that are links. */
  readonly links: ReadonlySet<string>;
  /** The folders of the submodules that are not checked out. Nothing is known of their files. */
  readonly absentSubmodules: readonly string[];
}

/** Undefined outside git. A failure where there is a repository, but git cannot or may not read it. */
export function checkoutAround(snapshot: Snapshot, folder: string): Checkout | Failure | undefined {
  const tree = workingTreeAround(snapshot, folder);
  return tree && checkoutAt(snapshot, tree.key);
}

/** Which of these paths git ignores. Where git may not run, the project's own ignore files decide. */
export function ignoredAmong(
  snapshot: Snapshot,
  root: string,
  entries: readonly (Omit<FolderEntry, "name"> & { path: string })[],
): Set<string> {
  const tree = workingTreeAround(snapshot, root);
  if (!tree || entries.length === 0) return new Set();
  // Reading the ignore files also has the caller's result redone when they change.
  const byFiles = entries.filter(({ path, kind, isLink }) => isIgnored(snapshot, path, kind === "folder" && !isLink));
  if (!snapshot.git) return new Set(byFiles.map(({ path }) => path));
  const names = entries.map(({ path }) => tree.nameOf(path));
  return new Set(snapshot.git.ignored(tree.top, names).map((name) => tree.pathOf(name)));
}

/** Translates between git's names in one working tree and the workspace's paths, which may lead through a link. */
export interface WorkingTree {
  readonly top: string;
  readonly workspace: string;
  /** For `workingTreeAt`, and for the results that are kept for each working tree. */
  readonly key: string;
  pathOf(name: string): string;
  nameOf(path: string): string;
}

/** The innermost: a submodule or a nested clone has its own. The folder need not exist. */
export function workingTreeAround(snapshot: Snapshot, folder: string): WorkingTree | undefined {
  const top = topAround(snapshot, folder);
  return top === undefined ? undefined : workingTreeAt(snapshot, JSON.stringify([top, boundaryOf(snapshot, folder)]));
}

export const workingTreeAt = cached((snapshot, key): WorkingTree => {
  const [top = "", workspace = ""] = JSON.parse(key) as string[];
  const real = isInside(workspace, top) ? workspace : realPathOf(snapshot, workspace);
  const start = childOf(top, "").length;
  return {
    top,
    workspace,
    key,
    pathOf: (name) => renamed(childOf(top, name), [{ from: real, to: workspace }]),
    nameOf: (path) => renamed(path, [{ from: workspace, to: real }]).slice(start),
  };
});

const topAround = cached((snapshot, folder): string | undefined => {
  if (!snapshot.hasGit) return undefined;
  const workspace = boundaryOf(snapshot, folder);
  const isTop = (each: string): boolean => snapshot.kind(childOf(each, ".git")) !== undefined;
  if (isTop(folder)) return folder;
  if (folder !== workspace) return topAround(snapshot, folderOf(folder));
  // Git looks upwards from where a link leads, and not from where it lies.
  const real = realPathOf(snapshot, workspace);
  return [...foldersUpTo(real, real.slice(0, real.indexOf("/") + 1))].find(isTop);
});

const checkoutAt = cached((snapshot, key): Checkout | Failure => {
  const tree = workingTreeAt(snapshot, key);
  const git = gitAt(snapshot, tree.top);
  const index = isFailure(git) ? git : git.index(tree.top);
  if (isFailure(index)) return index;
  const tracked = new Set(index.files.map((name) => tree.pathOf(name)));
  const absentSubmodules: string[] = [];
  const sparse = index.sparse.map((name) => tree.pathOf(name));
  const links = new Set(index.links?.map((name) => tree.pathOf(name)));
  for (const folder of index.submodules.map((name) => tree.pathOf(name))) {
    const inner = topAround(snapshot, folder) === folder ? checkoutAround(snapshot, folder) : undefined;
    if (isFailure(inner)) return inner;
    for (const path of inner?.tracked ?? []) tracked.add(path);
    for (const path of inner?.sparse ?? []) sparse.push(path);
    for (const path of inner?.links ?? []) links.add(path);
    absentSubmodules.push(...(inner?.absentSubmodules ?? [folder]));
  }
  return { tracked, sparse, links, absentSubmodules };
}, isDeepStrictEqual);

/** The caller's result is redone when something is staged, committed or checked out in this working tree. */
export function gitAt(snapshot: Snapshot, top: string): Git | Failure {
  const marker = childOf(top, ".git");
  // In a submodule or a linked worktree, ".git" is a file that names the real folder.
  const named = /^gitdir: (.+)/.exec(snapshot.read(marker)?.text.slice(0) ?? "")?.[1];
  const folder = named === undefined ? marker : resolveFrom(top, named);
  for (const path of ["index", "HEAD", "logs/HEAD"].map((name) => childOf(folder, name)))
    snapshot.hostAt(path).stat(path);
  return snapshot.git ?? { failure: "git does not run in a workspace that is not trusted" };
}

/** A file's text in a commit, or in a stage of the index such as ":2". Undefined where git has none. */
export function storedText(snapshot: Snapshot, revision: string, path: string): string | undefined {
  const stored = storedPathOf(snapshot, path);
  if (!stored || isFailure(stored) || /[\r\n]/.test(stored.name)) return undefined;
  const texts = stored.git.texts(stored.top, [`${revision}:${stored.name}`]);
  return isFailure(texts) ? undefined : texts[0];
}

/** A file as git knows it. */
export interface StoredPath {
  readonly git: Git;
  readonly top: string;
  readonly name: string;
}

/** Undefined outside git. Links are followed. */
export function storedPathOf(snapshot: Snapshot, path: string): StoredPath | Failure | undefined {
  const top = topAround(snapshot, folderOf(path));
  if (top === undefined) return undefined;
  const git = gitAt(snapshot, top);
  return isFailure(git) ? git : { git, top, name: relativeTo(realPathOf(snapshot, top), realPathOf(snapshot, path)) };
}
