// The changes of a repository, one diff at a time: in its commits, in its index and on the disk.

import type { PathChanges } from "../core/departures";
import type { History, HistoryStep } from "../core/host";
import { remembered } from "../base/groups";
import type { Repository } from "./git";
import { pathChangesIn, type FileChange } from "./renames";
import { stageDisk, withScratchIndex } from "./scratch-index";

const rawDiff = ["--raw", "-r", "-z", "--no-abbrev", "--ignore-submodules"];
/** With -C, git also names the source of a file whose old path is still taken, as by a stub. */
const withRenames = [...rawDiff, "-C", "-l3000"];
const mostCommits = 10_000;

/** It looks for no renames, which is slow. `departuresInStep` does, for the few steps that matter. */
export function historyUpTo(repository: Repository, head: string): History {
  const commits = linesOf(
    repository.outputNow(["rev-list", "--topo-order", "--parents", `-${mostCommits}`, head, "--"]),
  )
    .map((line) => line.split(" "))
    .reverse();
  const steps = stepsOf(repository, commits);
  const input = steps.map(({ commit, parent }) => `${commit} ${parent}`.trim());
  const diffs = diffsOfCommits(repository, input, [...rawDiff, "--root"]);
  const mayBeReplaced = replacementsAmong(repository, diffs);
  const paths = new Map<string, { lastChange: number; exits: number[] }>();
  for (const [index, changes] of diffs.entries())
    for (const change of changes) {
      if (steps[index]?.added && change.status !== "D") continue;
      const known = remembered(paths, change.from, () => ({ lastChange: index, exits: [] }));
      known.lastChange = index;
      if (change.wasFile && (!change.isFile || mayBeReplaced.has(change))) known.exits.push(index);
    }
  const isShallow = repository.outputNow(["rev-parse", "--is-shallow-repository"]).trim() === "true";
  return { steps, paths, isWhole: commits.length < mostCommits && !isShallow };
}

export function departuresInStep(repository: Repository, { commit, parent }: HistoryStep): PathChanges {
  const [changes = []] = diffsIn(repository.recordsNow(["diff-tree", ...withRenames, parent, commit]));
  return departuresOf(repository, changes);
}

export function uncommittedDepartures(repository: Repository, head: string | undefined): PathChanges[] {
  return withScratchIndex(repository, (scratch) => {
    // An index with conflicts cannot be written as a tree, so both steps are then one.
    const hasConflicts = scratch.recordsNow(["ls-files", "-z", "--unmerged"]).length > 0;
    const staged = head && !hasConflicts ? [departuresFromIndex(scratch, head)] : [];
    const base = hasConflicts ? head : scratch.outputNow(["write-tree", "--missing-ok"]).trim();
    stageDisk(scratch);
    return base ? [...staged, departuresFromIndex(scratch, base)] : staged;
  });
}

/** What has left its path between a commit and the disk, as one diff. */
export function departuresSince(repository: Repository, commit: string): PathChanges {
  return withScratchIndex(repository, (scratch) => {
    stageDisk(scratch);
    return departuresFromIndex(scratch, commit);
  });
}

/** A merge is a step only where it adds a file of its own, as when git moves a new file into a renamed folder. */
function stepsOf(repository: Repository, commits: readonly (readonly string[])[]): HistoryStep[] {
  const merges = commits.flatMap(([commit = "", ...parents]) => (parents.length > 1 ? commit : []));
  const diffs = diffsOfCommits(repository, merges, [...rawDiff, "-c", "--diff-filter=A"]);
  const addedBy = new Map(merges.map((commit, index) => [commit, diffs[index]?.map(({ to }) => to)]));
  return commits.flatMap(([commit = "", ...parents]): HistoryStep[] => {
    const added = addedBy.get(commit);
    if (!added) return [{ commit, parent: parents[0] ?? "" }];
    return added.length > 0 ? parents.map((parent) => ({ commit, parent, added })) : [];
  });
}

/** The edits that may hide a move: the same commit has a new file, and the old one shrank by half or is that file. */
function replacementsAmong(repository: Repository, diffs: readonly (readonly FileChange[])[]): Set<FileChange> {
  const copied: FileChange[] = [];
  const others: FileChange[] = [];
  for (const changes of diffs) {
    const arrived = new Set(changes.flatMap(({ wasFile, isFile, newId }) => (isFile && !wasFile ? newId : [])));
    for (const change of arrived.size > 0 ? changes : [])
      if (change.wasFile && change.isFile) (arrived.has(change.oldId) ? copied : others).push(change);
  }
  const ids = others.map(({ oldId, newId }) => `${oldId}\n${newId}\n`).join("");
  const sizes = ids ? linesOf(repository.outputNow(["cat-file", "--batch-check=%(objectsize)"], ids)).map(Number) : [];
  return new Set([...copied, ...others.filter((_, at) => 2 * Number(sizes[2 * at + 1]) < Number(sizes[2 * at]))]);
}

function diffsOfCommits(repository: Repository, lines: readonly string[], options: readonly string[]): FileChange[][] {
  if (lines.length === 0) return [];
  const records = repository.recordsNow(["diff-tree", "--stdin", "--always", ...options], `${lines.join("\n")}\n`);
  return diffsIn(records).slice(1);
}

function departuresFromIndex(repository: Repository, tree: string): PathChanges {
  const [changes = []] = diffsIn(repository.recordsNow(["diff-index", "--cached", ...withRenames, tree]));
  return departuresOf(repository, changes);
}

function departuresOf(repository: Repository, changes: readonly FileChange[]): PathChanges {
  return pathChangesIn(changes, (ids) => {
    const blobs = ids.length > 0 ? repository.blobs(ids) : [];
    return new Map(ids.map((id, index) => [id, String(blobs[index])]));
  });
}

/** A record that is no part of a change is a commit's id, and starts the next diff. */
function diffsIn(records: readonly string[]): FileChange[][] {
  const diffs: FileChange[][] = [[]];
  for (let at = 0; at < records.length;) {
    const record = records[at++] ?? "";
    if (!record.startsWith(":")) {
      diffs.push([]);
      continue;
    }
    // A merge has one colon, mode and id for each parent. The first parent's are taken.
    const fields = record.replace(/^:+/, "").split(" ");
    const sides = (fields.length - 1) / 2;
    const [oldMode = "", newMode = "", oldId = "", newId = "", score = ""] = [0, sides - 1, sides, -2, -1].map((at) =>
      fields.at(at),
    );
    const status = score.charAt(0);
    const from = records[at++] ?? "";
    const to = "CR".includes(status) ? (records[at++] ?? "") : from;
    const [wasFile, isFile] = [oldMode.startsWith("100"), newMode.startsWith("100")];
    diffs.at(-1)?.push({ status, from, to, oldId, newId, wasFile, isFile });
  }
  return diffs;
}

function linesOf(output: string): string[] {
  return output.split("\n").slice(0, -1);
}
