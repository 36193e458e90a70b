// Opens what git has stored: the revision that a change is compared with, and the tree that is about to be committed.

import { oneLine } from "../base/quote";
import type { FileFacts } from "../core/host";
import { childOf, foldersUpTo, isInside } from "../core/paths";
import { boundaryOf } from "../core/projects";
import type { Base } from "../core/revision";
import { Snapshot } from "../core/snapshot";
import { Repository } from "./git";
import { nodeHost } from "./node";
import { localPath, realPath } from "./paths";
import { hostOver, RevisionTree } from "./revision-tree";
import { withScratchIndex } from "./scratch-index";

/** The files of a commit that is being made or pushed. They take the place of those on the disk. */
export interface Staged {
  readonly snapshot: Snapshot;
  /** The id of git's tree. */
  readonly tree: string;
  /** The files that are otherwise on the disk, or only there. */
  readonly unstaged: readonly string[];
}

/** In milliseconds. A file that was written this shortly before git looked may have been written after. */
const coarsestFileTime = 2000;

/** Reads a revision of the repository around a folder of the `current` snapshot, which is of the disk or `staged`. */
export async function openRevision(
  current: Snapshot,
  folder: string,
  revision: string,
  staged?: Staged,
): Promise<Base> {
  const place = await placeOf(current, folder);
  const { repository, onDisk, spelled } = place;
  const commit = await repository.commitOf(revision);
  const tree = new RevisionTree();
  const askedAt = Date.now();
  const [{ tracked, unverified }] = await Promise.all([indexOf(repository), tree.add(repository, commit)]);
  const differing = withScratchIndex(repository, (scratch) => namesThatDiffer(scratch, commit));
  const isVerified = verifiedIn(tree, repository, [...differing, ...unverified]);
  const isOldEnough = (facts: FileFacts | undefined): boolean =>
    (facts?.changed ?? Infinity) < askedAt - coarsestFileTime;
  const host = hostOver(tree, repository.top, onDisk, (path) => isVerified(path) && isOldEnough(nodeHost.stat(path)));
  const changed = place.pathsOf(staged ? namesThatDiffer(repository, commit, staged.tree) : differing);
  let renames: Base["renames"] | undefined;
  return {
    commit,
    name: commit.startsWith(revision) ? commit.slice(0, 7) : `${oneLine(revision, 80)} (${commit.slice(0, 7)})`,
    snapshot: new Snapshot(host, [place.workspace], current.domains, { tracksReads: false }),
    tracked: new Set(place.pathsOf(tracked)),
    changed: new Set(changed),
    // Git must stage the whole change to find them. A move changes two paths, of which the base has at least one.
    get renames() {
      if (changed.length < 2 || !changed.some((path) => tree.files.has(onDisk(path)))) return [];
      return (renames ??= repository.renamesSince(commit, current.domains).flatMap((renaming) => {
        const from = spelled(renaming.from);
        const to = spelled(renaming.to);
        return from && to ? { ...renaming, from, to } : [];
      }));
    },
    isIntact: (snapshot, path) =>
      !snapshot.buffer(path) && isVerified(onDisk(path)) && isOldEnough(snapshot.hostAt(path).stat(path)),
  };
}

/** Reads git's index, or the commit `revision` in its place. */
export async function openStaged(current: Snapshot, folder: string, revision?: string): Promise<Staged> {
  const place = await placeOf(current, folder);
  const repository = await withIndexOfHook(place.repository);
  const id = revision === undefined ? repository.outputNow(["write-tree"]).trim() : await repository.commitOf(revision);
  const tree = new RevisionTree();
  const [{ unverified }] = await Promise.all([indexOf(repository), tree.add(repository, id)]);
  const differing = namesThatDiffer(repository, id);
  const host = hostOver(
    tree,
    repository.top,
    place.onDisk,
    verifiedIn(tree, repository, [...differing, ...unverified]),
  );
  return {
    snapshot: new Snapshot({ ...host, git: tree.asIndex() }, [place.workspace], current.domains, {
      tracksReads: false,
    }),
    tree: id,
    unstaged: place.pathsOf(differing),
  };
}

/** Without `to`, the comparison is with the disk, and untracked files differ too. */
function namesThatDiffer(repository: Repository, from: string, to?: string): string[] {
  // A committed .gitmodules could tell git to pass over a submodule.
  const diff = ["diff", "--name-only", "-z", "--no-renames", "--no-relative", "--ignore-submodules=none", from];
  if (to !== undefined) return repository.recordsNow([...diff, to, "--"]);
  const untracked = repository.recordsNow(["ls-files", "-z", "--others", "--exclude-standard"]);
  return [...repository.recordsNow([...diff, "--"]), ...untracked.map((name) => name.replace(/\/$/, ""))];
}

/** For "git commit -a" and "git commit FILE", git names an index of its own to the hook, which runs at the top. */
async function withIndexOfHook(repository: Repository): Promise<Repository> {
  const index = process.env.GIT_INDEX_FILE;
  const isHooked = index !== undefined && (await Repository.around(localPath("."))).top === repository.top;
  return isHooked ? repository.with({ GIT_INDEX_FILE: index }, {}) : repository;
}

/** `unverified` are the files that git does not look at on the disk. */
async function indexOf(repository: Repository): Promise<Record<"tracked" | "unverified", string[]>> {
  const records = await repository.records("ls-files", "-z", "-v", "--cached", "--recurse-submodules");
  return {
    tracked: records.map((record) => record.slice(2)),
    unverified: records.flatMap((record) => (record.startsWith("H") ? [] : record.slice(2))),
  };
}

/** Whether the disk has a file as the tree has it. `suspects` are the names for which git does not say so. */
function verifiedIn(
  tree: RevisionTree,
  repository: Repository,
  suspects: readonly string[],
): (path: string) => boolean {
  const paths = new Set(suspects.map((name) => childOf(repository.top, name)));
  return (path) => {
    const file = tree.files.get(path);
    return file?.repository === repository && !file.isLink && !paths.has(path);
  };
}

/** A repository as a workspace reaches it. The way may lead through a link, which git knows nothing of. */
interface RepositoryPlace {
  readonly repository: Repository;
  readonly workspace: string;
  /** From the workspace's spelling to git's. */
  readonly onDisk: (path: string) => string;
  /** The other way. Undefined where the workspace has no spelling for it. */
  readonly spelled: (path: string) => string | undefined;
  /** The paths of git's names, in the workspace's spelling where it has one. */
  readonly pathsOf: (names: readonly string[]) => string[];
}

async function placeOf(current: Snapshot, folder: string): Promise<RepositoryPlace> {
  const workspace = boundaryOf(current, folder);
  const repository = await Repository.around(folder);
  const entrance =
    [...foldersUpTo(folder, workspace)].findLast((each) =>
      isInside(repository.top, realPath(each) + folder.slice(each.length)),
    ) ?? folder;
  const realEntrance = realPath(entrance);
  const spelled = (path: string): string | undefined =>
    isInside(realEntrance, path) ? entrance + path.slice(realEntrance.length) : undefined;
  return {
    repository,
    workspace,
    spelled,
    onDisk: (path) => (isInside(entrance, path) ? realEntrance + path.slice(entrance.length) : path),
    pathsOf: (names) => names.map((name) => childOf(repository.top, name)).map((path) => spelled(path) ?? path),
  };
}
