// A project's files: what git has or would add, and outside git what the disk has.

import { isDeepStrictEqual } from "node:util";
import { checkoutAround, ignoredAmong, type Checkout } from "../../core/checkout";
import { entriesIn, entriesOf, spelledWithoutLinks } from "../../core/discovery";
import { isFailure, type Failure, type FolderEntry } from "../../core/host";
import { childOf, folderOf, nameOf, resolveFrom } from "../../core/paths";
import { settingsAt } from "../../core/projects";
import { cached, cachedInSteps, type Snapshot } from "../../core/snapshot";
import { awaited, mapInSteps } from "../../base/steps";
import { textOnDisk } from "./content";

interface FileListing {
  /** Everything but folders and links. */
  readonly files: readonly string[];
  /** With the path in the project that each leads to in the end. */
  readonly links: ReadonlyMap<string, string | Failure>;
  /** The node_modules folders that git does not track. They are not entered. */
  readonly packages: readonly string[];
  /** Folders that we may not list, or cannot name. */
  readonly closed: readonly string[];
}

export function isSkillFile(path: string): boolean {
  return /\/skill\.md$/i.test(path);
}

/**
 * Whether a folder that holds ".git" is a worktree or a clone that lies in a repository without being its submodule.
 * One in a "skills" folder is a skill that was installed by cloning, and agents load it.
 */
export function isOtherCheckout(snapshot: Snapshot, root: string, folder: string): boolean {
  if (folder === root || folder.includes("/skills/", root.length)) return false;
  return checkoutOf(snapshot, root)?.tracked.has(folder) === false;
}

export function isRepositoryData(snapshot: Snapshot, folder: string): boolean {
  return ["HEAD", "objects", "refs"].every((name) => snapshot.kind(childOf(folder, name)));
}

/** Node puts this character for bytes that are not UTF-8, and then opens another file or none. */
export function hasNoName(root: string, path: string): boolean {
  return path.includes("\ufffd", root.length);
}

export function isLink(snapshot: Snapshot, path: string): boolean {
  return linksIn(snapshot, folderOf(path)).includes(nameOf(path));
}

const linksIn = cached(
  (snapshot, folder) => entriesIn(snapshot, folder).flatMap(({ name, isLink }) => (isLink ? name : [])),
  isDeepStrictEqual,
);

function targetOf(snapshot: Snapshot, root: string, link: string): string | Failure {
  const way = isLinkAsText(snapshot, root, link) ? resolveFrom(folderOf(link), textOnDisk(snapshot, link)) : link;
  const target = spelledWithoutLinks(snapshot, way, root);
  if (target === undefined) return { failure: "is a link that leads out of the project" };
  if (isLinkAsText(snapshot, root, target)) return { failure: "is a link to a link, which git checked out as text" };
  return (snapshot.kind(target) ?? "other") === "other" ? { failure: "is a link that leads to no file" } : target;
}

/** Where git cannot make links, it checks one out as a file that holds the target's path. */
function isLinkAsText(snapshot: Snapshot, root: string, path: string): boolean {
  const isLinkInGit = checkoutOf(snapshot, root)?.links?.has(path) === true;
  return isLinkInGit && !isLink(snapshot, path) && /^.+$/.test(textOnDisk(snapshot, path));
}

/** `top` is the project's root, or a folder that a link leads to. No link is followed. */
export const listingUnder = cachedInSteps<FileListing, [root: string, top: string]>(function* (snapshot, [root, top]) {
  const { isForeign = false } = yield* awaited(() => settingsAt(snapshot, root));
  const tracked = yield* awaited(() => checkoutOf(snapshot, root)?.tracked ?? new Set());
  const listing = { files: [] as string[], links: new Map(), packages: [] as string[], closed: [] as string[] };
  const contentOf = (folder: string): (FolderEntry & { path: string })[] => {
    const entries = entriesOf(snapshot, folder);
    if (isFailure(entries) || hasNoName(root, folder)) listing.closed.push(folder);
    else if (folder === top || !entries.some(({ name }) => name === ".git") || !isOtherCheckout(snapshot, root, folder))
      return entries.map((entry) => ({ ...entry, path: childOf(folder, entry.name) }));
    return [];
  };
  // All of an ignored folder is wanted if a link leads there, or if it is the project.
  const asEntry = { path: top, kind: "folder", isLink: false } as const;
  const takesAll = isForeign || (!tracked.has(top) && ignoredAmong(snapshot, root, [asEntry]).size > 0);
  // Git is asked once for each level of folders, and only about what it does not track.
  for (let level = [top]; level.length > 0;) {
    const entries = (yield* mapInSteps(level, contentOf)).flat();
    const untracked = entries.filter(({ path, name }) => !tracked.has(path) && name !== ".git");
    const ignored = ignoredAmong(snapshot, root, takesAll ? [] : untracked);
    level = [];
    yield* mapInSteps(entries, ({ path, name, kind, isLink }) => {
      // In a stranger's folder, ".git" is skipped only if it is a repository, whose sample hooks would trip rules.
      if (ignored.has(path) || (name === ".git" && (!isForeign || isRepositoryData(snapshot, path)))) return;
      if (isLink || isLinkAsText(snapshot, root, path)) listing.links.set(path, targetOf(snapshot, root, path));
      else if (kind !== "folder") listing.files.push(path);
      else (name === "node_modules" && !tracked.has(path) ? listing.packages : level).push(path);
    });
  }
  return listing;
}, isDeepStrictEqual);

/** Undefined outside git, and in a stranger's folder. Empty where git fails or may not run. Folders are tracked too. */
export const checkoutOf = cached((snapshot, root): (Partial<Checkout> & Pick<Checkout, "tracked">) | undefined => {
  const checkout = settingsAt(snapshot, root).isForeign ? undefined : checkoutAround(snapshot, root);
  const tracked = new Set(isFailure(checkout) ? [] : checkout?.tracked);
  for (const path of tracked) tracked.add(folderOf(path));
  return checkout && { ...checkout, tracked };
});
