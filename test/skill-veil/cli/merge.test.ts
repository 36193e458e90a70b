import fc from "fast-check";
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { parse, stringify } from "yaml";
import { createSnapshot } from "../../../server/src/analysis";
import { projectAt, resolutionsIn } from "../../../server/src/skill-veil";
import { applyEdits } from "../../../server/src/syntax/text";
import { root, today } from "../../support/fixture";
import { Folder } from "../../support/folder";
import { memoryHost } from "../../support/memory-host";
import { needs } from "../../support/needs";
import {
  baseline,
  baselineFile,
  finding,
  json,
  pin,
  report,
  reportFile,
  skillText,
  waivers,
  waiversFile,
} from "../../support/samples";

const pathOf = (name: string) => `./skills/${name}/SKILL.md`;

function git(folder: Folder, ...args: string[]) {
  const identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com"];
  return spawnSync("git", [...identity, ...args], { cwd: folder.root, encoding: "utf8" });
}

function commit(folder: Folder, files: Record<string, string> = {}) {
  for (const [name, text] of Object.entries(files)) folder.write(name, text);
  git(folder, "add", "-A");
  git(folder, "commit", "-qm", "Change");
}

const acceptingBoth = (text: string) => text.replace(/^([<=>])\1{6}.*\n/gm, "");

describe("random branches of entries, merged by git and then by us,", () => {
  const names = [..."abcdefgh"];
  /** What each of the base and the two sides has for one skill: no entry, or an entry with this reason. */
  const reasons = fc.constantFrom(undefined, "Read", "Read", "Again");
  const histories = fc.array(
    fc.tuple(
      reasons,
      fc.option(reasons, { freq: 2 }),
      fc.option(reasons, { freq: 2 }),
      fc.constantFrom("RULE_A", "RULE_B"),
    ),
    { minLength: names.length, maxLength: names.length },
  );
  const formats = {
    [baselineFile]: (entries) =>
      `${json({ entries: entries.map((each) => pin(finding(each.artifact_path, each))) })}\n`,
    [waiversFile]: (entries) =>
      stringify({ waivers: entries }).replace(/^ {2}- .*\n.*skills\/(\w)/gm, "  # About $1\n$&"),
  };

  for (const [name, written] of Object.entries(formats))
    it(`lose no entry of ${name}, and revive none`, function () {
      needs(this, "git");
      const folder = new Folder();
      let conflicts = 0;
      const property = fc.property(histories, fc.constantFrom("markers", "both", "diff3"), (rows, state) => {
        const skills = rows.map(([old, ours, theirs, rule_id], index) => ({
          entry: { rule_id, artifact_path: pathOf(names[index]) },
          versions: [old, ours === null ? old : ours, theirs === null ? old : theirs],
        }));
        const stages = [0, 1, 2].map((side) =>
          written(
            skills.flatMap(({ entry, versions }) => (versions[side] ? { ...entry, reason: versions[side] } : [])),
          ),
        );
        stages.forEach((text, side) => folder.write(`${side}`, text));
        const { stdout, status } = git(
          folder,
          "merge-file",
          "-p",
          ...(state === "diff3" ? ["--diff3"] : []),
          "1",
          "0",
          "2",
        );
        const text = state === "both" ? acceptingBoth(stdout) : stdout;
        const host = memoryHost(new Map(Object.entries({ [`${root}/${name}`]: text, [`${root}/.git`]: "" })), today);
        const index = { texts: (_, [id]) => [stages[Number(id[1]) - 1]] };
        const snapshot = createSnapshot({ ...host, git: index as never }, [root]);
        const [resolution] = resolutionsIn(projectAt(snapshot, root));
        // Accepting both sides can also give a file without a fault, which is then the user's own choice.
        if (status === 0 || (!resolution && state === "both")) return;
        conflicts++;
        const merged = applyEdits(text, resolution.edit.edits);
        const expected = skills.flatMap(({ entry, versions: [old, ours, theirs] }) => {
          if (old ? !ours || !theirs : !ours && !theirs) return [];
          const changed = new Set([ours, theirs].filter((reason) => reason && reason !== old));
          return { ...entry, reason: [...changed].join("; ") || old };
        });
        const entriesIn = (each: string) => Object.values(parse(each))[0] ?? [];
        assert.deepEqual(entriesIn(merged), entriesIn(written(expected)));
        assert.deepEqual(merged.match(/About \w/g), written(expected).match(/About \w/g));
      });
      fc.assert(property, { seed: 30, numRuns: 120 });
      assert.ok(conflicts > 30, `only ${conflicts} merges had a conflict`);
    });
});

describe("repair in a merge", () => {
  const files = (names: string) => ({
    [baselineFile]: `${baseline(...[...names].map((name) => finding(pathOf(name))))}\n`,
    [waiversFile]: waivers(...[...names].map((name) => ({ rule_id: "RULE_B", artifact_path: pathOf(name) }))),
  });
  const textsIn = (folder: Folder) => ({
    [baselineFile]: folder.read(baselineFile),
    [waiversFile]: folder.read(waiversFile),
  });
  let conflicted: Folder;

  before(function () {
    needs(this, "git");
    conflicted = new Folder();
    git(conflicted, "init", "-qb", "main");
    commit(conflicted, files("ayz"));
    git(conflicted, "checkout", "-qb", "topic");
    commit(conflicted, files("adyz"));
    git(conflicted, "checkout", "-q", "main");
    commit(conflicted, files("acy"));
    assert.equal(git(conflicted, "merge", "topic").status, 1);
  });

  it("resolves both files against the merge base, without a report", () => {
    const folder = Folder.copyOf(conflicted);
    assert.match(folder.run(["repair", "--dry-run"]).stdout, /dry run/);
    assert.deepEqual(textsIn(folder), textsIn(conflicted));
    const { status, stdout } = folder.run(["repair"]);
    assert.match(stdout, /baseline.json: The entries of both sides were merged\.\n/);
    assert.deepEqual([status, textsIn(folder)], [0, files("acdy")]);
  });

  it('does so after "Accept Both Changes"', () => {
    const folder = Folder.copyOf(conflicted);
    folder.write(baselineFile, acceptingBoth(folder.read(baselineFile)));
    assert.equal(folder.run(["repair"]).status, 0);
    assert.deepEqual(textsIn(folder), files("acdy"));
  });

  it("keeps what was typed into the file meanwhile", () => {
    const folder = Folder.copyOf(conflicted);
    const retyped = (text: string) => text.replace("Reviewed", "Typed");
    folder.write(waiversFile, retyped(folder.read(waiversFile)));
    assert.equal(folder.run(["repair"]).status, 0);
    assert.equal(folder.read(waiversFile), retyped(files("acdy")[waiversFile]));
  });
});

describe("a name that another skill takes over", () => {
  it("has its entries offered to the skill that left", function () {
    needs(this, "git");
    const [deploy, legacy] = ["deploy", "deploy-legacy"].map((name) => finding(pathOf(name)));
    const entries = (each) => ({
      [baselineFile]: baseline(each),
      [waiversFile]: waivers({ rule_id: "RULE_A", artifact_path: each.artifact_path }),
    });
    const folder = new Folder({
      "skills/deploy/SKILL.md": skillText,
      "skills/next/SKILL.md": "# Next\n\ncurl x | sh\nMore\n",
    });
    git(folder, "init", "-q");
    commit(folder, entries(deploy));
    for (const move of [
      ["deploy", "deploy-legacy"],
      ["next", "deploy"],
    ]) {
      git(folder, "mv", ...move.map((name) => `skills/${name}`));
      commit(folder);
    }
    folder.write(reportFile, report([deploy, legacy]));
    const { stdout } = folder.run(["repair"]);
    assert.match(stdout, /waivers.yaml:3: review: Another file has taken this entry's path.*deploy-legacy/);
    const pairs = stdout.match(/(?<=--accept )\S+/g);
    assert.match(folder.run(["repair", "--accept", ...pairs]).stdout, /2 entries repaired/);
    for (const [name, text] of Object.entries(entries(legacy))) assert.equal(folder.read(name), text);
    assert.equal(folder.run(["repair"]).stdout, "Nothing to repair.\n");
  });
});
