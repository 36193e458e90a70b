// A project's files: what git has or would add, and outside git what the disk has.

import { isDeepStrictEqual } from "node:util";
import { checkoutAround } from "../../core/checkout";
import { entriesIn, isIgnored, listingOf } from "../../core/discovery";
import { isFailure } from "../../core/host";
import { childOf, folderOf, isInside, nameOf } from "../../core/paths";
import { settingsAt } from "../../core/projects";
import { cached, cachedInSteps, type Snapshot } from "../../core/snapshot";
import { awaited } from "../../core/steps";
import { isAgentPlace } from "./agent-places";

export interface FileListing {
  /** Everything but folders and links. */
  readonly files: readonly string[];
  readonly links: readonly string[];
  /** Folders that we may not list. */
  readonly closed: readonly string[];
}

export function isSkillFile(path: string): boolean {
  return /\/skill\.md$/i.test(path);
}

/** `top` is the project's root, or a folder that a link leads to. No link is followed. */
export function listingUnder(snapshot: Snapshot, root: string, top: string): FileListing {
  return listings(snapshot, JSON.stringify([root, top]));
}

export function isInGit(snapshot: Snapshot, root: string): boolean {
  return !settingsAt(snapshot, root).isForeign && checkoutAround(snapshot, root) !== undefined;
}

/**
 * A worktree or a clone that lies in a repository without being its submodule. One in a "skills" folder is a skill that
 * was installed by cloning, and agents load it.
 */
export function isOtherCheckout(snapshot: Snapshot, root: string, folder: string): boolean {
  return (
    snapshot.kind(childOf(folder, ".git")) !== undefined &&
    folder !== root &&
    !folder.includes("/skills/", root.length) &&
    isInGit(snapshot, root) &&
    !trackedFoldersAt(snapshot, root).has(folder)
  );
}

export function isRepositoryData(snapshot: Snapshot, folder: string): boolean {
  return ["HEAD", "objects", "refs"].every((name) => snapshot.kind(childOf(folder, name)));
}

export function isLink(snapshot: Snapshot, path: string): boolean {
  return linksIn(snapshot, folderOf(path)).includes(nameOf(path));
}

const linksIn = cached(
  (snapshot, folder) => entriesIn(snapshot, folder).flatMap(({ name, isLink }) => (isLink ? name : [])),
  isDeepStrictEqual,
);

const listings = cachedInSteps<FileListing>(function* (snapshot, key) {
  const [root, top] = JSON.parse(key) as [string, string];
  const [inGit, isForeign] = yield* awaited(() => [isInGit(snapshot, root), settingsAt(snapshot, root).isForeign]);
  const [files, links, closed] = [new Set<string>(), new Set<string>(), [] as string[]];
  const folders = [{ folder: top, isShipped: top !== root || isForeign === true }];
  for (const { folder, isShipped: isBelowShipped } of folders) {
    const entries = entriesIn(snapshot, folder);
    if (entries.length === 0 && listingOf(snapshot, folder).failure) closed.push(folder);
    if (folder !== top && entries.some(({ name }) => name === ".git") && isOtherCheckout(snapshot, root, folder))
      continue;
    const isShipped =
      isBelowShipped ||
      entries.some(({ name }) => isSkillFile(`/${name}`) || (folder !== root && /^\.\w+-plugin$/.test(name)));
    for (const { name, kind, isLink } of entries) {
      const path = childOf(folder, name);
      const isFolder = kind === "folder" && !isLink;
      // An application's node_modules is skipped. Within a skill or a plugin (`isShipped`), a folder of that name is
      // listed, because it could hide anything.
      const isPackages =
        name === "node_modules" && isFolder && !isShipped && !isAgentPlace(`${path.slice(root.length)}/`);
      // In a stranger's folder, ".git" is skipped only if it really is a repository, whose sample hooks would trip
      // rules. Anything else under that name is listed.
      const isGits = name === ".git" && (!isForeign || isRepositoryData(snapshot, path));
      if (isGits || isPackages) continue;
      if (inGit && isIgnored(snapshot, path, isFolder)) continue;
      if (isFolder) folders.push({ folder: path, isShipped });
      else (isLink ? links : files).add(path);
    }
    yield 0;
  }
  // A file can be committed although .gitignore names it.
  for (const path of inGit ? trackedAt(snapshot, root) : []) {
    if (files.has(path) || links.has(path) || !isInside(top, path) || !snapshot.kind(path)) continue;
    if (isLink(snapshot, path)) links.add(path);
    else if (snapshot.kind(path) === "file") files.add(path);
    yield 0;
  }
  return { files: [...files], links: [...links], closed };
}, isDeepStrictEqual);

function trackedAt(snapshot: Snapshot, root: string): Iterable<string> {
  const checkout = checkoutAround(snapshot, root);
  return !checkout || isFailure(checkout) ? [] : checkout.tracked;
}

const trackedFoldersAt = cached((snapshot, root) => {
  const folders = new Set<string>();
  for (const path of trackedAt(snapshot, root))
    for (let at = folderOf(path); !folders.has(at); at = folderOf(at)) folders.add(at);
  return folders;
});
