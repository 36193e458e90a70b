// A git revision behind the Host interface, so that the analysis reads it as it reads the working tree.

import { hash } from "node:crypto";
import { existsSync } from "node:fs";
import type { FileFacts, Host } from "../core/host";
import { childOf, folderOf, foldersUpTo, isInside, nameOf, resolveFrom } from "../core/paths";
import { boundaryOf } from "../core/projects";
import { Snapshot } from "../core/snapshot";
import type { Steps } from "../core/steps";
import type { Base } from "../core/revision";
import { remembered } from "../base/groups";
import { oneLine } from "../base/quote";
import { megabyte, pastSizeLimit, unread } from "../syntax/source";
import { GitFailure, Repository } from "./git";
import { nodeHost } from "./node";
import { realPath } from "./paths";
import { decode, tooLarge } from "./read";
import { withScratchIndex } from "./scratch-index";
import { inSlices } from "./slices";

/** Nothing else is taken from the host of the disk, or a method that it gains would read the working tree. */
const clock = { now: () => nodeHost.now(), sliceIsOver: () => nodeHost.sliceIsOver() };
const mostLinks = 40;
/** In milliseconds. A file that was written this shortly before git looked may have been written after. */
const coarsestFileTime = 2000;
const missing = "it does not exist, or is a broken link";

/** Reads a revision of the repository around a folder of the `current` snapshot. */
export async function openRevision(current: Snapshot, folder: string, revision: string): Promise<Base> {
  const workspace = boundaryOf(current, folder);
  const repository = await Repository.around(folder);
  const commit = await repository.commitOf(revision);
  const tree = new RevisionTree();
  const askedAt = Date.now();
  const [index] = await Promise.all([
    repository.records("ls-files", "-z", "-v", "--cached", "--recurse-submodules"),
    tree.add(repository, commit),
  ]);
  const differing = withScratchIndex(repository, (scratch) =>
    scratch.recordsNow(["diff-index", "-z", "--name-only", "--no-renames", "--ignore-submodules", commit, "--"]),
  );
  // Any other tag than "H" means that git does not look at the file on disk.
  const unverified = index.flatMap((record) => (record.startsWith("H") ? [] : record.slice(2)));
  const suspects = new Set([...differing, ...unverified].map((name) => childOf(repository.top, name)));
  const isIntact = (path: string, facts: FileFacts | undefined): boolean => {
    const file = tree.files.get(path);
    const isVerified = file?.repository === repository && !file.isLink && !suspects.has(path);
    return isVerified && (facts?.changed ?? Infinity) < askedAt - coarsestFileTime;
  };
  // The way to the repository may lead through a link, which git knows nothing of.
  const entrance =
    [...foldersUpTo(folder, workspace)].findLast((each) =>
      isInside(repository.top, realPath(each) + folder.slice(each.length)),
    ) ?? folder;
  const realEntrance = realPath(entrance);
  const onDisk = (path: string): string =>
    isInside(entrance, path) ? realEntrance + path.slice(entrance.length) : path;
  const spelled = (path: string): string | undefined =>
    isInside(realEntrance, path) ? entrance + path.slice(realEntrance.length) : undefined;
  const renames = repository.renamesSince(commit).flatMap((renaming) => {
    const [from, to] = [spelled(renaming.from), spelled(renaming.to)];
    return from && to ? { ...renaming, from, to } : [];
  });
  return {
    commit,
    name: commit.startsWith(revision) ? commit.slice(0, 7) : `${oneLine(revision, 80)} (${commit.slice(0, 7)})`,
    snapshot: new Snapshot(hostOver(tree, repository.top, onDisk, isIntact), [workspace], current.domains, {
      tracksReads: false,
    }),
    tracked: new Set(index.flatMap((record) => spelled(childOf(repository.top, record.slice(2))) ?? [])),
    renames,
    isIntact: (snapshot, path) => !snapshot.buffer(path) && isIntact(onDisk(path), snapshot.hostAt(path).stat(path)),
  };
}

/** What lies outside the repository has no history, so it is read as it is now. */
function hostOver(
  tree: RevisionTree,
  top: string,
  onDisk: (path: string) => string,
  isIntact: (path: string, facts: FileFacts | undefined) => boolean,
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
  const route = <T>(path: string, ask: (host: Host, real: string) => T): T => {
    const real = followed(onDisk(path));
    return ask(isStored(real) ? stored : nodeHost, real);
  };
  // The disk is much quicker than git.
  const routeToContent = <T>(path: string, ask: (host: Host, real: string) => T): T =>
    route(path, (own, real) => ask(isIntact(real, nodeHost.stat(real)) ? nodeHost : own, real));
  const host: Host = {
    ...clock,
    stat: (path) => route(path, (own, real) => own.stat(real)),
    list: (path) => route(path, (own, real) => own.list(real)),
    realPath: (path) => route(path, (own, real) => own.realPath(real)),
    peek: (path) => routeToContent(path, (own, real) => own.peek(real)),
    read: (path, sizeLimit) => ({ ...routeToContent(path, (own, real) => own.read(real, sizeLimit)), path }),
    stream: (path) => route(path, (own, real) => own.stream(real)),
    bytes: (path, sizeLimit) => routeToContent(path, (own, real) => own.bytes(real, sizeLimit)),
    sha512: (path) => route(path, (own, real) => own.sha512(real)),
  };
  const stored = storedHost(tree, host);
  return host;
}

/** For paths whose links have been followed. `whole` tells what a link in a listing leads to. */
function storedHost(tree: RevisionTree, whole: Host): Host {
  const withBytes = <T>(path: string, use: (bytes: Buffer) => T): T | undefined => {
    const file = tree.files.get(path);
    return file && !file.isLink ? use(tree.bytesOf(file)) : undefined;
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
        return { name, kind: whole.stat(path)?.kind ?? "other", isLink: tree.files.get(path)?.isLink === true };
      }) ?? { failure: missing },
    realPath: (path) => path,
    peek: (path) => withBytes(path, (bytes) => decode(path, bytes).text) ?? { failure: missing },
    read(path, sizeLimit) {
      if ((tree.files.get(path)?.size ?? 0) > sizeLimit) return unread(path, pastSizeLimit("The file", sizeLimit));
      return withBytes(path, (bytes) => decode(path, bytes)) ?? unread(path, `The file cannot be read: ${missing}.`);
    },
    stream: (path) => withBytes(path, (bytes) => [decode(path, bytes).text.slice(0)]) ?? [],
    bytes(path, sizeLimit) {
      if ((tree.files.get(path)?.size ?? 0) > sizeLimit) return tooLarge(sizeLimit);
      return withBytes(path, (bytes) => bytes) ?? { failure: missing };
    },
    sha512: (path) => withBytes(path, (bytes) => hash("sha512", bytes)),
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
const readAhead = { files: 100, bytes: megabyte / 2 };

/** The files of a commit, with those of its submodules, under the paths that they would have on disk. */
class RevisionTree {
  readonly folders = new Map<string, string[]>();
  readonly files = new Map<string, StoredFile>();
  private readonly inOrder: StoredFile[] = [];
  private latest = new Map<string, Buffer | undefined>();

  async add(repository: Repository, commit: string): Promise<void> {
    if (!this.folders.has(repository.top)) this.folders.set(repository.top, []);
    const records = await repository.records("ls-tree", "-r", "-t", "-l", "-z", "--full-tree", commit);
    for (const [path, id] of await inSlices(this.enter(repository, records)))
      if (existsSync(childOf(path, ".git"))) await this.add(await Repository.around(path), id);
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

  /** Returns the submodules, each with its commit. */
  private *enter(repository: Repository, records: readonly string[]): Steps<Map<string, string>> {
    const submodules = new Map<string, string>();
    for (const record of records) {
      const tab = record.indexOf("\t");
      const [mode, type, id = "", size] = record.slice(0, tab).split(/ +/);
      const path = childOf(repository.top, record.slice(tab + 1));
      this.folders.get(folderOf(path))?.push(nameOf(path));
      if (type === "commit") submodules.set(path, id);
      if (type !== "blob") this.folders.set(path, []);
      else {
        const file = { repository, id, size: Number(size), isLink: mode === "120000", index: this.inOrder.length };
        if (Number.isNaN(file.size)) throw new GitFailure(`git lacks the object ${id}. Fetch it first.`);
        this.files.set(path, file);
        this.inOrder.push(file);
      }
      yield 0;
    }
    return submodules;
  }
}
