// Opens what git has stored: the revision that a change is compared with, and the tree that is about to be committed.

import { oneLine } from "../base/quote";
import { departuresIn } from "../core/departures";
import type { FileFacts, Host } from "../core/host";
import { childOf, foldersUpTo, isInside } from "../core/paths";
import { boundaryOf } from "../core/projects";
import type { Base } from "../core/revision";
import { Snapshot } from "../core/snapshot";
import { Repository } from "./git";
import { departuresSince } from "./history";
import { nodeHost } from "./node";
import { localPath, realPath } from "./paths";
import { hostOver, RevisionTree } from "./revision-tree";
import { withScratchIndex } from "./scratch-index";
import { inSlices } from "./slices";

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
const mostCandidates = 10;

/** Reads a revision of the repository around a folder of the `current` snapshot, which is of the disk or `staged`. */
export async function openRevision(
  current: Snapshot,
  folder: string,
  revision: string,
  staged?: Staged,
): Promise<Base> {
  const { repository, onDisk, spelled, pathsOf, snapshotOver } = placeOf(current, folder);
  const commit = repository.commitOf(revision);
  const askedAt = Date.now();
  const differing = withScratchIndex(repository, (scratch) => namesThatDiffer(scratch, commit));
  const { tree, tracked, isVerified } = await readTree(repository, commit, differing);
  const isOldEnough = (facts: FileFacts | undefined): boolean =>
    (facts?.changed ?? Infinity) < askedAt - coarsestFileTime;
  const host = hostOver(tree, repository.top, onDisk, (path) => isVerified(path) && isOldEnough(nodeHost.stat(path)));
  const changed = pathsOf(staged ? namesThatDiffer(repository, commit, staged.tree) : differing);
  const findRenames = (): Base["renames"] =>
    [...departuresIn(departuresSince(repository, commit), current.domains)].flatMap(([name, departure]) => {
      const from = spelled(name);
      const places = departure.to === undefined ? departure.candidates.slice(0, mostCandidates) : [departure.to];
      return places
        .map(spelled)
        .flatMap((to) => (from && to ? { from, to, isCertain: departure.to !== undefined } : []));
    });
  let renames: Base["renames"] | undefined;
  return {
    commit,
    name: commit.startsWith(revision) ? commit.slice(0, 7) : `${oneLine(revision, 80)} (${commit.slice(0, 7)})`,
    snapshot: snapshotOver(host),
    tracked: new Set(pathsOf(tracked)),
    changed: new Set(changed),
    // Git must stage the whole change to find them. A move changes two paths, of which the base has at least one.
    get renames() {
      if (changed.length < 2 || !changed.some((path) => tree.files.has(onDisk(path)))) return [];
      return (renames ??= findRenames());
    },
    isIntact: (snapshot, path) =>
      !snapshot.buffer(path) && isVerified(onDisk(path)) && isOldEnough(snapshot.hostAt(path).stat(path)),
  };
}

/** Reads git's index, or the commit `revision` in its place. */
export async function openStaged(current: Snapshot, folder: string, revision?: string): Promise<Staged> {
  const place = placeOf(current, folder);
  const repository = withIndexOfHook(place.repository);
  const id = revision === undefined ? repository.line("write-tree") : repository.commitOf(revision);
  const differing = namesThatDiffer(repository, id);
  const { tree, isVerified } = await readTree(repository, id, differing);
  const host = { ...hostOver(tree, repository.top, place.onDisk, isVerified), git: tree.asIndex() };
  return { snapshot: place.snapshotOver(host), tree: id, unstaged: place.pathsOf(differing) };
}

/** Without `to`, the comparison is with the disk, and untracked files differ too. */
function namesThatDiffer(repository: Repository, from: string, to?: string): string[] {
  // A committed .gitmodules could tell git to pass over a submodule.
  const diff = ["diff", "--name-only", "-z", "--no-renames", "--no-relative", "--ignore-submodules=none", from];
  if (to !== undefined) return repository.records([...diff, to, "--"]);
  const untracked = repository.records(["ls-files", "-z", "--others", "--exclude-standard"]);
  return [...repository.records([...diff, "--"]), ...untracked.map((name) => name.replace(/\/$/, ""))];
}

/** For "git commit -a" and "git commit FILE", git names an index of its own to the hook, which runs at the top. */
function withIndexOfHook(repository: Repository): Repository {
  const index = process.env.GIT_INDEX_FILE;
  const isHooked = index !== undefined && Repository.around(localPath(".")).top === repository.top;
  return isHooked ? repository.with({ GIT_INDEX_FILE: index }, {}) : repository;
}

/** `isVerified` says whether the disk has a file as the tree has it. `tracked` are the names in the index. */
async function readTree(
  repository: Repository,
  id: string,
  differing: readonly string[],
): Promise<{ tree: RevisionTree; tracked: string[]; isVerified: (path: string) => boolean }> {
  const tree = new RevisionTree();
  await inSlices(tree.add(repository, id));
  const records = repository.records(["ls-files", "-z", "-v", "--cached", "--recurse-submodules"]);
  // With another tag, git does not look at the file on the disk.
  const unverified = records.flatMap((record) => (record.startsWith("H") ? [] : record.slice(2)));
  const suspects = new Set([...differing, ...unverified].map((name) => childOf(repository.top, name)));
  const isVerified = (path: string): boolean => {
    const file = tree.files.get(path);
    return file?.repository === repository && !file.isLink && !suspects.has(path);
  };
  return { tree, tracked: records.map((record) => record.slice(2)), isVerified };
}

/** A repository as a workspace reaches it. The way may lead through a link, which git knows nothing of. */
interface RepositoryPlace {
  readonly repository: Repository;
  /** From the workspace's spelling to git's. */
  readonly onDisk: (path: string) => string;
  /** The path of one of git's names. Undefined where the workspace has no spelling for it. */
  readonly spelled: (name: string) => string | undefined;
  /** The paths of git's names, in the workspace's spelling where it has one. */
  readonly pathsOf: (names: readonly string[]) => string[];
  readonly snapshotOver: (host: Host) => Snapshot;
}

function placeOf(current: Snapshot, folder: string): RepositoryPlace {
  const workspace = boundaryOf(current, folder);
  const repository = Repository.around(folder);
  const entrance =
    [...foldersUpTo(folder, workspace)].findLast((each) =>
      isInside(repository.top, realPath(each) + folder.slice(each.length)),
    ) ?? folder;
  const realEntrance = realPath(entrance);
  const spelled = (name: string): string | undefined => {
    const path = childOf(repository.top, name);
    return isInside(realEntrance, path) ? entrance + path.slice(realEntrance.length) : undefined;
  };
  return {
    repository,
    spelled,
    onDisk: (path) => (isInside(entrance, path) ? realEntrance + path.slice(entrance.length) : path),
    pathsOf: (names) => names.map((name) => spelled(name) ?? childOf(repository.top, name)),
    snapshotOver: (host) => new Snapshot(host, [workspace], current.domains, { tracksReads: false }),
  };
}
