// A git revision behind the Host interface, so that the analysis reads it as it reads the working tree.

import { hash } from "node:crypto";
import { createSnapshot } from "../analysis";
import type { Host } from "../core/host";
import { childOf, folderOf, foldersUpTo, isInside, nameOf, resolveFrom } from "../core/paths";
import type { Base } from "../skill-veil";
import { remembered } from "../syntax/groups";
import { pastSizeLimit, unread } from "../syntax/source";
import { Repository } from "./git";
import { nodeHost } from "./node";
import { realPath } from "./paths";
import { decode } from "./read";
import { RevisionTree } from "./revision-tree";

const mostLinks = 40;
const missing = "it does not exist, or is a broken link";

/** Reads a revision of the repository around a folder. `workspace` is the workspace folder that holds that. */
export async function openRevision(workspace: string, folder: string, revision: string): Promise<Base> {
  const repository = await Repository.around(folder);
  const commit = await repository.commitOf(revision);
  const tree = new RevisionTree();
  const [names] = await Promise.all([
    repository.records("ls-files", "-z", "--cached", "--recurse-submodules"),
    tree.add(repository, commit),
  ]);
  // The way to the repository may lead through a link, which git knows nothing of.
  const entrance =
    [...foldersUpTo(folder, workspace)].findLast((each) =>
      isInside(repository.top, realPath(each) + folder.slice(each.length)),
    ) ?? folder;
  const realEntrance = realPath(entrance);
  const onDisk = (path: string): string =>
    isInside(entrance, path) ? realEntrance + path.slice(entrance.length) : path;
  const tracked = names.flatMap((name) => {
    const path = childOf(repository.top, name);
    return isInside(realEntrance, path) ? entrance + path.slice(realEntrance.length) : [];
  });
  return {
    commit,
    snapshot: createSnapshot(hostOver(tree, repository.top, onDisk), [workspace]),
    tracked: new Set(tracked),
  };
}

/** What lies outside the repository has no history, so it is read as it is now. */
function hostOver(tree: RevisionTree, top: string, onDisk: (path: string) => string): Host {
  const isStored = (path: string): boolean => isInside(top, path) && !isInside(childOf(top, ".git"), path);
  const targets = new Map<string, string>();
  const followed = (path: string, links = { left: mostLinks }): string => {
    if (!isStored(path) || tree.folders.has(path) || tree.files.get(path)?.isLink === false) return path;
    const real = childOf(followed(folderOf(path), links), nameOf(path));
    const link = tree.files.get(real);
    if (!link?.isLink || links.left-- <= 0) return real;
    const target = remembered(targets, link.id, () => tree.bytesOf(link).toString());
    return followed(resolveFrom(folderOf(real), target), links);
  };
  const either =
    <Rest extends unknown[], T>(
      outside: (path: string, ...rest: Rest) => T,
      stored: NoInfer<(real: string, ...rest: Rest) => T>,
    ) =>
    (path: string, ...rest: Rest): T => {
      const real = followed(onDisk(path));
      return (isStored(real) ? stored : outside)(real, ...rest);
    };
  const bytesAt = (real: string): Buffer | undefined => {
    const file = tree.files.get(real);
    return file && !file.isLink ? tree.bytesOf(file) : undefined;
  };
  const stat = either(nodeHost.stat, (real) => {
    const file = tree.files.get(real);
    if (tree.folders.has(real)) return { kind: "folder", size: 0 };
    return file && { kind: file.isLink ? "other" : "file", size: file.size };
  });
  const read = either(nodeHost.read, (real, sizeLimit) => {
    if ((tree.files.get(real)?.size ?? 0) > sizeLimit) return unread(real, pastSizeLimit("The file", sizeLimit));
    const bytes = bytesAt(real);
    return bytes ? decode(real, bytes) : unread(real, `The file cannot be read: ${missing}.`);
  });
  return {
    ...nodeHost,
    stat,
    realPath: either(realPath, (real) => real),
    read: (path, sizeLimit) => ({ ...read(path, sizeLimit), path }),
    stream: either(nodeHost.stream, (real) => [read(real, Infinity).text.slice(0)]),
    peek: either(nodeHost.peek, (real) => (bytesAt(real) ? read(real, Infinity).text : { failure: missing })),
    sha512: either(nodeHost.sha512, (real) => bytesAt(real) && hash("sha512", bytesAt(real) as Buffer)),
    list: either(
      nodeHost.list,
      (real) =>
        tree.folders.get(real)?.map((name) => {
          const path = childOf(real, name);
          return { name, kind: stat(path)?.kind ?? "other", isLink: tree.files.get(path)?.isLink === true };
        }) ?? { failure: missing },
    ),
  };
}
