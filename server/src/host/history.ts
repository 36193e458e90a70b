// The changes of a repository, one diff at a time: in its commits, in its index and on the disk.

import type { PathChanges } from "../core/departures";
import type { FileVersion, History, HistoryStep } from "../core/host";
import { remembered } from "../base/groups";
import type { Repository } from "./git";
import { pathChangesIn, type FileChange } from "./renames";
import { stageDisk, withScratchIndex } from "./scratch-index";

const rawDiff = ["--raw", "-r", "-z", "--no-abbrev", "--ignore-submodules"];
/** With -C, git also names the source of a file whose old path is still taken, as by a stub. */
const withRenames = [...rawDiff, "-C", "-l3000"];
/** Each of these overrides a setting that would change the output of a log. */
const fixedOutput = ["--root", "--no-show-signature", "--no-color", "--no-relative", "--no-abbrev", "--encoding=UTF-8"];
const mostCommits = 10_000;

interface Diff {
  /** What git has printed of the commit. */
  readonly heading: string;
  readonly changes: FileChange[];
}

/** It looks for no renames, which is slow. `departuresInStep` does, for the few steps that matter. */
export function historyUpTo(repository: Repository, head: string): History {
  const lines = repository.records(["rev-list", "--topo-order", "--parents", `-${mostCommits}`, head, "--"], "", "\n");
  const commits = lines.map((line) => line.split(" ")).reverse();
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
  return { steps, paths, isWhole: commits.length < mostCommits && !isShallow(repository) };
}

/** Newest first. It looks at every file with one of the names, so that it sees those that moved to another folder. */
export function versionsOf(repository: Repository, names: readonly string[]): FileVersion[] {
  const patterns = names.flatMap((name) =>
    /[\r\n]/.test(name) ? [] : `:(glob)**/${name.replace(/[*?[\\]/g, "\\$&")}`,
  );
  if (patterns.length === 0) return [];
  const mayBeCutOff = isShallow(repository);
  // With -c, a merge shows what differs from all its parents: what was written while conflicts were resolved.
  const log = ["-c", "log.follow=false", "log", "--stdin", "-z", "--raw", "-c", "-M", "--date-order", ...fixedOutput];
  const records = repository.records(
    [...log, `--max-count=${mostCommits}`, "--format=%H%n%P%n%at%n%aN <%aE>"],
    `HEAD\n--\n${patterns.join("\n")}\n`,
  );
  const exists = (blob: string): boolean => !/^0+$/.test(blob);
  return diffsIn(records).flatMap(({ heading, changes }) => {
    const [id = "", parents, seconds, author = ""] = heading.split("\n");
    const commit = { id, author, time: Number(seconds) * 1000, isCutOff: mayBeCutOff && parents === "" };
    return changes.flatMap(({ from, to, oldIds, newId }) =>
      exists(newId) ? { commit, name: to, formerName: from, blob: newId, formerBlobs: oldIds.filter(exists) } : [],
    );
  });
}

export function departuresInStep(repository: Repository, { commit, parent }: HistoryStep): PathChanges {
  return departuresBy(repository, ["diff-tree", ...withRenames, parent, commit]);
}

export function uncommittedDepartures(repository: Repository, head: string | undefined): PathChanges[] {
  return withScratchIndex(repository, (scratch) => {
    // An index with conflicts cannot be written as a tree, so both steps are then one.
    const hasConflicts = scratch.records(["ls-files", "-z", "--unmerged"]).length > 0;
    const staged = head && !hasConflicts ? [departuresFromIndex(scratch, head)] : [];
    const base = hasConflicts ? head : scratch.line("write-tree", "--missing-ok");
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
  const sizes = ids ? repository.records(["cat-file", "--batch-check=%(objectsize)"], ids, "\n") : [];
  return new Set([...copied, ...others.filter((_, at) => 2 * Number(sizes[2 * at + 1]) < Number(sizes[2 * at]))]);
}

function diffsOfCommits(repository: Repository, lines: readonly string[], options: readonly string[]): FileChange[][] {
  if (lines.length === 0) return [];
  const records = repository.records(["diff-tree", "--stdin", "--always", ...options], `${lines.join("\n")}\n`);
  return diffsIn(records).map(({ changes }) => changes);
}

function departuresFromIndex(repository: Repository, tree: string): PathChanges {
  return departuresBy(repository, ["diff-index", "--cached", ...withRenames, tree]);
}

function departuresBy(repository: Repository, command: readonly string[]): PathChanges {
  const changes = diffsIn(repository.records(command))[0]?.changes ?? [];
  return pathChangesIn(changes, repository);
}

/** A record that is no part of a change is a heading, and starts the next diff. A diff of two trees has no heading. */
function diffsIn(records: readonly string[]): Diff[] {
  const diffs: Diff[] = [];
  for (let at = 0; at < records.length;) {
    const record = (records[at++] ?? "").trimStart();
    if (record === "") continue;
    if (diffs.length === 0 || !record.startsWith(":")) diffs.push({ heading: record, changes: [] });
    if (!record.startsWith(":")) continue;
    // One colon for each parent. Then come the modes, the blobs and the status.
    const parents = record.lastIndexOf(":") + 1;
    const fields = record.slice(parents).split(" ");
    const [wasFile = false, isFile = false] = [0, parents].map((side) => fields[side]?.startsWith("100"));
    const oldIds = fields.slice(parents + 1, -2);
    const status = fields.at(-1)?.charAt(0) ?? "";
    const from = records[at++] ?? "";
    const to = parents === 1 && "CR".includes(status) ? (records[at++] ?? "") : from;
    const ids = { oldIds, oldId: oldIds[0] ?? "", newId: fields.at(-2) ?? "" };
    diffs.at(-1)?.changes.push({ status, from, to, ...ids, wasFile, isFile });
  }
  return diffs;
}

function isShallow(repository: Repository): boolean {
  return repository.line("rev-parse", "--is-shallow-repository") === "true";
}
