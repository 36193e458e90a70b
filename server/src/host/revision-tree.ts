// A tree of git's behind the Host interface, so that the analysis reads it as it reads the working tree.

import { existsSync } from "node:fs";
import { remembered } from "../base/groups";
import { isFailure, type Failure, type Git, type Host } from "../core/host";
import { childOf, folderOf, isInside, nameOf, relativeTo, resolveFrom } from "../core/paths";
import type { Steps } from "../base/steps";
import { megabyte, unread } from "../syntax/source";
import { GitFailure, Repository } from "./git";
import { nodeHost } from "./node";
import { nodeGit } from "./node-git";
import { decode, tooLarge } from "./read";

/** Nothing else is taken from the host of the disk, or a method that it gains would read the working tree. */
const clock = { now: () => nodeHost.now(), sliceIsOver: () => nodeHost.sliceIsOver() };
const mostLinks = 40;
const missing = "it does not exist, or is a broken link";

/**
 * What lies outside the repository has no history, so it is read as it is now. So is a file that `isIntact` vouches for.
 * `onDisk` follows the links on the way to the repository.
 */
export function hostOver(
  tree: RevisionTree,
  top: string,
  onDisk: (path: string) => string,
  isIntact: (path: string) => boolean,
): Host {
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
  // The disk is much quicker than git.
  const route = <T>(path: string, ask: (host: Host, real: string) => T): T => {
    const real = followed(onDisk(path));
    return ask(isStored(real) && !isIntact(real) ? stored : nodeHost, real);
  };
  const host: Host = {
    ...clock,
    stat(path) {
      // A filter, such as that of Git LFS, can give a file another size on the disk.
      const facts = route(path, (own, real) => own.stat(real));
      return facts && { kind: facts.kind, size: facts.size };
    },
    list: (path) => route(path, (own, real) => own.list(real)),
    realPath: (path) => route(path, (own, real) => own.realPath(real)),
    peek: (path) => route(path, (own, real) => own.peek(real)),
    read: (path, sizeLimit) => ({ ...route(path, (own, real) => own.read(real, sizeLimit)), path }),
    bytes: (path, sizeLimit) => route(path, (own, real) => own.bytes(real, sizeLimit)),
  };
  const stored = storedHost(tree, host);
  return host;
}

/** For paths whose links have been followed. `whole` tells what a link in a listing leads to. */
function storedHost(tree: RevisionTree, whole: Host): Host {
  const bytes = (path: string, sizeLimit: number): Buffer | Failure => {
    const file = tree.files.get(path);
    return !file || file.isLink
      ? { failure: missing }
      : file.size > sizeLimit
        ? tooLarge(sizeLimit)
        : tree.bytesOf(file);
  };
  return {
    ...clock,
    stat(path) {
      const file = tree.files.get(path);
      if (tree.folders.has(path)) return { kind: "folder", size: 0 };
      return file && { kind: file.isLink ? "other" : "file", size: file.size };
    },
    list: (folder) =>
      tree.folders.get(folder)?.map((name) => {
        const path = childOf(folder, name);
        const isLink = tree.files.get(path)?.isLink === true;
        const kind = isLink ? (whole.stat(path)?.kind ?? "other") : tree.folders.has(path) ? "folder" : "file";
        return { name, kind, isLink };
      }) ?? { failure: missing },
    realPath: (path) => path,
    peek(path) {
      const stored = bytes(path, Infinity);
      return isFailure(stored) ? stored : decode(path, stored).text;
    },
    read(path, sizeLimit) {
      const stored = bytes(path, sizeLimit);
      return isFailure(stored) ? unread(path, `The file cannot be read: ${stored.failure}.`) : decode(path, stored);
    },
    bytes,
  };
}

interface StoredFile {
  readonly repository: Repository;
  readonly id: string;
  readonly size: number;
  readonly isLink: boolean;
  /** Its place in the order of the tree. */
  readonly index: number;
}

/** Files are mostly asked for in order, and each question costs a process. */
const readAhead = { files: 500, bytes: megabyte / 2 };

/** The files of a commit, with those of its submodules, under the paths that they would have on disk. */
export class RevisionTree {
  readonly folders = new Map<string, string[]>();
  readonly files = new Map<string, StoredFile>();
  private readonly absentSubmodules: string[] = [];
  private readonly inOrder: StoredFile[] = [];
  private latest = new Map<string, Buffer | undefined>();

  *add(repository: Repository, commit: string): Steps<void> {
    if (!this.folders.has(repository.top)) this.folders.set(repository.top, []);
    for (const record of repository.records(["ls-tree", "-r", "-t", "-l", "-z", "--full-tree", commit])) {
      const tab = record.indexOf("\t");
      const [mode, type, id = "", size] = record.slice(0, tab).split(/ +/);
      const path = childOf(repository.top, record.slice(tab + 1));
      this.folders.get(folderOf(path))?.push(nameOf(path));
      if (type === "blob") {
        const file = { repository, id, size: Number(size), isLink: mode === "120000", index: this.inOrder.length };
        if (Number.isNaN(file.size)) throw new GitFailure(`git lacks the object ${id}. Fetch it first.`);
        this.files.set(path, file);
        this.inOrder.push(file);
      } else this.folders.set(path, []);
      if (type === "commit" && existsSync(childOf(path, ".git"))) yield* this.add(Repository.around(path), id);
      else if (type === "commit") this.absentSubmodules.push(path);
      yield 0;
    }
  }

  /** Git as it would answer with this tree in the index. */
  asIndex(): Git {
    const namesIn = (top: string, paths: Iterable<string>): string[] =>
      [...paths].flatMap((path) => (isInside(top, path) ? relativeTo(top, path) : []));
    return {
      ...nodeGit,
      index: (top) => ({
        files: namesIn(top, this.files.keys()),
        sparse: [],
        submodules: namesIn(top, this.absentSubmodules),
      }),
    };
  }

  bytesOf(file: StoredFile): Buffer {
    if (!this.latest.has(file.id)) {
      let room = readAhead.bytes;
      const following = this.inOrder
        .slice(file.index + 1, file.index + readAhead.files)
        .filter(({ repository, size }) => repository === file.repository && size <= room && (room -= size) >= 0);
      const ids = [file, ...following].map(({ id }) => id);
      const blobs = file.repository.blobs(ids);
      this.latest = new Map(ids.map((id, index) => [id, blobs[index]]));
    }
    return this.latest.get(file.id) as Buffer;
  }
}
