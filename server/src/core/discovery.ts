// Lists the files that we look at: not node_modules, .git or what git ignores, but always the domains' own folders.

import ignore, { type Ignore } from "ignore";
import { isDeepStrictEqual } from "node:util";
import { sameItems } from "../base/groups";
import { megabyte } from "../syntax/source";
import { isFailure, type FolderEntry } from "./host";
import { childOf, folderOf, isInside, nameOf } from "./paths";
import { cached, cachedInSteps, type Snapshot } from "./snapshot";

interface IgnoreFile {
  readonly folder: string;
  readonly patterns: Ignore;
}

/** Ends the name of a file that is being written. A killed run can leave one behind. */
export const unfinishedSuffix = ".plumbline-unfinished";

const neverEntered = new Set(["node_modules", ".git"]);

/** One folder's content, as discovery sees it. */
export const listingOf = cached((snapshot, folder) => {
  const entries = entriesOf(snapshot, folder);
  const listing = { files: [] as string[], folders: [] as string[], failure: "" };
  if (isFailure(entries)) return { ...listing, failure: snapshot.kind(folder) === "folder" ? entries.failure : "" };
  for (const entry of entries) {
    const path = childOf(folder, entry.name);
    if (admits(snapshot, path, entry.kind === "folder") && (!entry.isLink || follows(snapshot, path, entry)))
      (entry.kind === "folder" ? listing.folders : listing.files).push(path);
  }
  return listing;
}, isDeepStrictEqual);

/** A folder and all folders below it that discovery enters. Empty for a folder outside the workspace. */
export const foldersUnder = cachedInSteps<readonly string[]>(function* (snapshot, top) {
  const folders = workspaceOf(snapshot, top) === undefined ? [] : [top];
  for (const folder of folders) {
    for (const inner of listingOf(snapshot, folder).folders) folders.push(inner);
    yield 0;
  }
  return folders;
}, sameItems);

export const filesUnder = cached<readonly string[]>(
  (snapshot, top) => foldersUnder(snapshot, top).flatMap((folder) => listingOf(snapshot, folder).files),
  sameItems,
);

export function isDiscovered(snapshot: Snapshot, path: string, isFolder = false): boolean {
  if (snapshot.roots.includes(path)) return true;
  if (workspaceOf(snapshot, path) === undefined) return false;
  return isDiscovered(snapshot, folderOf(path), true) && admits(snapshot, path, isFolder);
}

/** All that a folder holds, whether or not discovery sees it. */
export function entriesIn(snapshot: Snapshot, folder: string): readonly FolderEntry[] {
  const entries = entriesOf(snapshot, folder);
  return isFailure(entries) ? [] : entries;
}

/**
 * The one path under which a file is checked. For a link to a file that discovery finds anyway, that is the link's
 * target. For any other path, it is the path itself.
 */
export const firstNameOf = cached((snapshot, path) => {
  const first = spelledWithoutLinks(snapshot, path);
  return first !== undefined && snapshot.kind(first) === "file" && isDiscovered(snapshot, first) ? first : path;
});

/** The path with all links below `top` followed. Undefined where one leads out of that folder. */
export function spelledWithoutLinks(
  snapshot: Snapshot,
  path: string,
  top = workspaceOf(snapshot, path) ?? path,
): string | undefined {
  const realTop = realPathOf(snapshot, top);
  const real = realPathOf(snapshot, path);
  return isInside(realTop, real) ? top + real.slice(realTop.length) : undefined;
}

/** Cached, so that an edit of the file redoes nothing that only asked where it lies. */
export const realPathOf = cached((snapshot, path) => snapshot.hostAt(path).realPath(path));

export const entriesOf = cached((snapshot, folder) => snapshot.hostAt(folder).list(folder), isDeepStrictEqual);

function workspaceOf({ roots }: Snapshot, path: string): string | undefined {
  return roots.find((root) => isInside(root, path));
}

function follows(snapshot: Snapshot, link: string, { kind, name }: FolderEntry): boolean {
  const real = (path: string): string => realPathOf(snapshot, path);
  const folder = folderOf(link);
  // Links to folders can loop, so only the domains' own folders are followed: not upwards, nor from within one.
  if (kind === "folder")
    return isAlwaysEntered(snapshot, name) && !isAlwaysSeen(snapshot, folder) && !isInside(real(link), real(folder));
  // A linked plumbline.json still marks its own folder as a project. Other links are skipped if their target is listed.
  return name === "plumbline.json" || firstNameOf(snapshot, link) === link;
}

function admits(snapshot: Snapshot, path: string, isFolder: boolean): boolean {
  const name = nameOf(path);
  if (neverEntered.has(name) || name.endsWith(unfinishedSuffix)) return false;
  if ((isFolder && isAlwaysEntered(snapshot, name)) || name === "plumbline.json") return true;
  return !isIgnored(snapshot, path, isFolder);
}

/** Whether a .gitignore names the path itself. The folders above it are not asked about. */
export function isIgnored(snapshot: Snapshot, path: string, isFolder: boolean): boolean {
  // The nearest ignore file with a matching pattern decides.
  for (const file of ignoreFilesFor(snapshot, folderOf(path))) {
    const { ignored, unignored } = verdictOf(file, path, isFolder);
    if (ignored || unignored) return !unignored;
  }
  return false;
}

function isAlwaysEntered({ domains }: Snapshot, name: string): boolean {
  return domains.some(({ projectFolder, outputFolders }) => name === projectFolder || outputFolders?.includes(name));
}

function isAlwaysSeen(snapshot: Snapshot, folder: string): boolean {
  const inner = folder.slice(workspaceOf(snapshot, folder)?.length ?? Infinity);
  return inner.split("/").some((name) => isAlwaysEntered(snapshot, name));
}

/**
 * Whether the ignore files of the parent folder apply. Above a workspace folder, they do only within the same
 * repository.
 */
function inheritsIgnores(snapshot: Snapshot, folder: string): boolean {
  const parent = folderOf(folder);
  if (parent === folder) return false;
  if (workspaceOf(snapshot, parent) !== undefined) return true;
  const isRepository = (path: string): boolean => snapshot.kind(childOf(path, ".git")) !== undefined;
  return !isRepository(folder) && (isRepository(parent) || inheritsIgnores(snapshot, parent));
}

const ignoreFilesFor = cached((snapshot, folder): readonly IgnoreFile[] => {
  if (isAlwaysSeen(snapshot, folder)) return [];
  const inherited = inheritsIgnores(snapshot, folder) ? ignoreFilesFor(snapshot, folderOf(folder)) : [];
  // A folder that is ignored itself is entered only on request, and then its content is wanted.
  const outer = inherited.filter((file) => !verdictOf(file, folder, true).ignored);
  // The listing spares two look-ups in each of thousands of folders.
  const entries = entriesOf(snapshot, folder);
  const hasOwn = isFailure(entries) ? snapshot.kind(folder) : entries.some(({ name }) => /^\.git(ignore)?$/.test(name));
  return hasOwn ? [ownIgnoreFile(snapshot, folder), ...outer] : outer;
}, sameItems);

const ownIgnoreFile = cached((snapshot, folder): IgnoreFile => {
  const patterns = ignore({ ignorecase: false, allowRelativePaths: true });
  for (const path of [".git/info/exclude", ".gitignore"].map((name) => childOf(folder, name)))
    patterns.add(snapshot.hostAt(path).read(path, megabyte).text.slice(0));
  return { folder, patterns };
});

function verdictOf({ folder, patterns }: IgnoreFile, path: string, isFolder: boolean): ReturnType<Ignore["test"]> {
  return patterns.test(path.slice(childOf(folder, "").length) + (isFolder ? "/" : ""));
}
