import assert from "node:assert/strict";
import { scopeOfChange } from "../../../server/src/skill-veil";
import { root, Workspace, type Files } from "../../support/fixture";
import { baseline, baselineFile, finding, json, policy, policyFile, waivers, waiversFile } from "../../support/samples";

const [a, b, c] = ["skills/a/SKILL.md", "skills/b/SKILL.md", "more/skills/b/SKILL.md"];
const skills = { [a]: "A", [b]: "B", [c]: "C" };

/** The files that are taken in beside the changed ones. */
function takenIn(before: Files, after: Files) {
  const changed = Object.keys({ ...before, ...after }).map((name) => `${root}/${name}`);
  const [former, project] = [before, after].map((files) => new Workspace({ ...skills, ...files }).project);
  const scope = scopeOfChange(project, former, changed, false);
  if (scope.kind === "whole") return "everything";
  return [...new Set(scope.files)]
    .flatMap((path) => (changed.includes(path) ? [] : path.slice(root.length + 1)))
    .sort();
}

describe("what a change takes in", () => {
  const pins = (...paths: string[]) => ({ [baselineFile]: baseline(...paths.map((path) => finding(path))) });
  const waiving = (...entries) => ({ [waiversFile]: waivers(...entries) });
  const overriding = (...entries) => ({ [policyFile]: policy(...entries) });
  const onA = { artifact_path: a };
  const [log, block] = [
    { ...onA, action: "log" },
    { artifact_path: `./${a}`, action: "block" },
  ];
  const cases: Record<string, [Files, Files, string[] | "everything"]> = {
    "a first baseline": [{}, pins(`./${a}`), [a]],
    "a new baseline entry": [pins(`./${a}`), pins(`./${a}`, `./${b}`), [b]],
    "a deleted baseline": [pins(`./${a}`), {}, [a]],
    "sorted entries": [pins(`./${b}`, `./${a}`), pins(`./${a}`, `./${b}`), []],
    "a baseline in another spelling": [pins(`./${a}`), pins(a), "everything"],
    "an entry for no file that we know": [{}, pins("./.venv/x/SKILL.md"), "everything"],
    "a waiver whose suffix fits two files": [{}, waiving({ artifact_path: b }), [c, b]],
    "a waiver that moves": [waiving(onA), waiving({ artifact_path: c }), [c, a]],
    "an earlier expiry": [waiving(onA), waiving({ ...onA, expires_at: "2020-01-01T00:00:00Z" }), [a]],
    "an old waiver without a path": [waiving({ rule_id: "R" }), waiving({ rule_id: "R" }, onA), [a]],
    "a waiver that loses its path": [waiving({ ...onA, rule_id: "R" }), waiving({ rule_id: "R" }), "everything"],
    "a file that was broken": [{ [waiversFile]: "waivers: [" }, waiving(onA), "everything"],
    "overrides that change places": [overriding(log, block), overriding(block, log), [a]],
    "a profile": [
      overriding(log),
      { [policyFile]: `${policy(log)}profiles:\n  team:\n    fail_on: low\n` },
      "everything",
    ],
    "a setting": [{}, { "plumbline.json": json({ failOn: "low" }) }, "everything"],
  };
  for (const [title, [before, after, expected]] of Object.entries(cases))
    it(`for ${title}: ${String(expected) || "nothing"}`, () => assert.deepEqual(takenIn(before, after), expected));
});
