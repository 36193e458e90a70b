// The latest commits of a real skill repository, each as a pull request: how many are red, how long it takes to make
// them green, and how many pairs of them would conflict in the baseline.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mergedText } from "../server/src/skill-veil/edits/merge";
import { readFile, source } from "../test/support/fixture";
import { Folder } from "../test/support/folder";
import { baselineFile } from "../test/support/samples";
import { median, row, timed } from "./measure";

/** A clone with its skills in skills/, such as one of github/awesome-copilot. It is only read. */
const repository = process.env.REPLAY_REPOSITORY;
const commitsWanted = Number(process.env.REPLAY_COMMITS ?? 60);

interface PullRequest {
  readonly files: readonly string[];
  /** The baseline before and after it. */
  readonly before: string;
  readonly after: string;
  /** Of `accept` and the second gate. Undefined where the first gate passed. */
  readonly timeToGreen?: number;
}

export async function replay() {
  if (!repository) return console.log("| The replay of pull requests | | | skipped | REPLAY_REPOSITORY is not set |");
  const folder = new Folder();
  git(folder, "clone", "-q", "--shared", "--no-checkout", repository, ".");
  const log = git(folder, "rev-list", "--first-parent", "--reverse", `-${commitsWanted + 1}`, "HEAD", "--", "skills");
  const [start, ...commits] = log.trim().split("\n");
  // The real history stays below the replay, since a repair reads it.
  git(folder, "update-ref", "HEAD", start);
  takeSkillsOf(folder, start);
  assert.equal(folder.run(["baseline", "--scan", "--reason", "Present at adoption"], { timeout: 0 }).status, 0);
  commit(folder);
  const all: PullRequest[] = [];
  for (const each of commits) all.push(await pullRequest(folder, each));

  const times = all.flatMap(({ timeToGreen }) => timeToGreen ?? []);
  const { pairs, conflicts } = conflictsAmong(all);
  const share = (part: number, whole: number) => `${part} | of ${whole} | ${Math.round((100 * part) / whole)}% |`;
  console.log(`| Real commits that are red as pull requests | ${share(times.length, all.length)} |`);
  row("From red to green with `accept` and the second gate, median", median(times), 3000, "ms", { within: 1 });
  console.log(`| … the slowest | ${Math.round(Math.max(...times)).toLocaleString("en-US")} ms | | | |`);
  console.log(`| Pairs of them that change the baseline, and conflict in it | ${share(conflicts, pairs)} |`);
}

async function pullRequest(folder: Folder, id: string): Promise<PullRequest> {
  const before = folder.read(baselineFile);
  takeSkillsOf(folder, id);
  const files = git(folder, "diff", "--name-only", "--no-renames", "HEAD~").trim().split("\n");
  const run = (...args: string[]) => folder.run([...args, "--base", "HEAD~", "--fail-on", "high"], { timeout: 0 });
  const first = run("findings", "--scan");
  if (first.status === 0) return { files, before, after: before };
  assert.equal(first.status, 1, `${id}: ${first.stderr}`);
  const timeToGreen = await timed(() => {
    for (const args of [
      ["accept", "--reason", `Read ${id.slice(0, 7)}`],
      ["findings", "--scan"],
    ]) {
      const { status, stdout, stderr } = run(...args);
      assert.equal(status, 0, `${id} is not green after one accept: ${stdout}${stderr}`);
    }
  });
  commit(folder);
  return { files, before, after: folder.read(baselineFile), timeToGreen };
}

/**
 * Takes each two for branches of one commit: the later one's change of entries is made to the baseline that the earlier
 * one started from. Two that change the same file are left out, since the later one builds on the earlier.
 */
function conflictsAmong(all: readonly PullRequest[]) {
  const writers = all.filter(({ before, after }) => before !== after);
  const owner = readFile(source(all[0].before), "baseline");
  const scratch = new Folder();
  let pairs = 0;
  let conflicts = 0;
  for (const [index, earlier] of writers.entries())
    for (const later of writers.slice(index + 1)) {
      if (later.files.some((file) => earlier.files.includes(file))) continue;
      const theirs = mergedText(owner, { base: later.before, ours: earlier.before, theirs: later.after });
      const versions = { ours: earlier.after, base: earlier.before, theirs };
      for (const [name, text] of Object.entries(versions)) scratch.write(name, text);
      pairs++;
      if (spawnSync("git", ["merge-file", "-q", ...Object.keys(versions)], { cwd: scratch.root }).status === 0)
        continue;
      conflicts++;
      assert.ok(mergedText(owner, versions), "A conflict could not be resolved.");
    }
  return { pairs, conflicts };
}

function takeSkillsOf(folder: Folder, id: string) {
  git(folder, "restore", "--source", id, "--staged", "--worktree", "--", "skills");
  commit(folder);
}

function commit(folder: Folder) {
  git(folder, "add", "-A");
  git(
    folder,
    "-c",
    "user.name=Replay",
    "-c",
    "user.email=replay@example.com",
    "commit",
    "-qm",
    "Replay",
    "--allow-empty",
  );
}

function git({ root }: Folder, ...args: string[]): string {
  const { status, stdout, stderr } = spawnSync("git", args, { cwd: root, encoding: "utf8", maxBuffer: 1 << 30 });
  assert.equal(status, 0, stderr);
  return stdout;
}
