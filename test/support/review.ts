// Two states of a project for a review: in memory, and as a real git repository.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { createSnapshot } from "../../server/src/analysis";
import { relativeTo } from "../../server/src/core/paths";
import { awaited } from "../../server/src/base/steps";
import { inventoryOf, reviewOf, scannerProjects } from "../../server/src/skill-veil";
import { linesOf } from "../../server/src/syntax/lines";
import { atOnce, root, today, type Files } from "./fixture";
import { Folder } from "./folder";
import { memoryHost } from "./memory-host";

/** Its slices are always over, so that any result which is read without waiting for it throws. */
function snapshotOf(files: Files) {
  const disk = new Map(
    Object.entries(files).flatMap(([name, text]) => (text === undefined ? [] : [[`${root}/${name}`, text]])),
  );
  const snapshot = createSnapshot({ ...memoryHost(disk, today), sliceIsOver: () => true }, [root]);
  return { snapshot, tracked: new Set(disk.keys()) };
}

export function placeOf({ file, span }) {
  return `${relativeTo(root, file.path)}:${linesOf(file).positionAt(span.start).line + 1}`;
}

/** A change to undefined deletes the file. `renames` leads from old names to new ones, as git would tell them. */
export function changeOf(before: Files, changes: Files, renames: Record<string, string> = {}) {
  const { snapshot, tracked } = snapshotOf({ ...before, ...changes });
  const base = {
    commit: "",
    name: "",
    snapshot: snapshotOf(before).snapshot,
    tracked,
    changed: new Set(Object.keys(changes).flatMap((name) => (changes[name] === before[name] ? [] : `${root}/${name}`))),
    isIntact: () => false,
    renames: Object.entries(renames).map(([from, to]) => ({
      from: `${root}/${from}`,
      to: `${root}/${to}`,
      isCertain: true,
    })),
  };
  return { snapshot, base };
}

export function wholeReview(...change: Parameters<typeof changeOf>) {
  const { snapshot, base } = changeOf(...change);
  return atOnce(reviewOf(snapshot, base, root, atOnce(awaited(() => scannerProjects(snapshot)))));
}

export function review(before: Files, changes: Files) {
  return wholeReview(before, changes).loosenings;
}

export function inventory(files: Files) {
  const { snapshot } = snapshotOf(files);
  return atOnce(inventoryOf(snapshot, root, atOnce(awaited(() => scannerProjects(snapshot)))));
}

export function git(cwd: string, ...args: string[]): string {
  const settings = ["user.name=Test", "user.email=test@example.com", "commit.gpgsign=false", "core.autocrlf=false"];
  const { status, stdout, stderr } = spawnSync("git", [...settings.flatMap((each) => ["-c", each]), ...args], {
    cwd,
    encoding: "utf8",
  });
  assert.equal(status, 0, stderr);
  return stdout.trim();
}

export function commitAll(cwd: string) {
  for (const command of ["init -q -b main", "add -A", "commit -q --allow-empty -m State"])
    git(cwd, ...command.split(" "));
}

export function committed(files: Files, changes: Files = {}): Folder {
  const folder = new Folder(files);
  commitAll(folder.root);
  for (const [name, text] of Object.entries(changes)) folder.write(name, text);
  return folder;
}
