import assert from "node:assert/strict";
import { existsSync, rmSync, symlinkSync } from "node:fs";
import { keptReport } from "../../../server/src/skill-veil";
import { Folder } from "../../support/folder";
import { json, waivers, waiversFile } from "../../support/samples";
import { failingFiles, gate, git, inGit, risky, skillOf } from "./scanned-projects";

const files = {
  "skills/a/SKILL.md": skillOf("a"),
  "skills/a/scripts/run.sh": "true\n",
  "skills/a/references/setup.md": "Nothing to set up.\n",
  "skills/b/SKILL.md": skillOf("b") + risky,
  "drafts/c/notes.md": risky,
  "shared/x.sh": risky,
};

describe("a partial scan", () => {
  it("of a folder equals the whole scan there, follows its links, and leaves the kept report alone", () => {
    const folder = inGit({
      ...files,
      "skills/a/notes.md": `${risky}npm ci --ignore-scripts\n`,
      "AGENTS.md": "./skills/a/scripts/run.sh",
    });
    symlinkSync("../../shared", folder.path("skills/a/bin"));
    folder.write("skills/a/scripts/run.sh", risky);
    const whole = gate(folder).findings.filter(({ file }) => /^(skills\/a|shared)\//.test(file));
    const kept = folder.read(keptReport);
    const part = gate(folder, "skills/a");
    assert.deepEqual(part.findings, whole);
    assert.deepEqual([part.status, part.files.scanned, part.partial], [1, 5, { of: 7, folder: "skills/a" }]);
    assert.deepEqual([folder.read(keptReport), folder.json("findings").reports.length], [kept, 1]);
  });

  const changes: Record<string, [(folder: Folder) => unknown, string[], number]> = {
    nothing: [() => undefined, [], 0],
    "an application's file": [(folder) => folder.write("README.md", risky), [], 0],
    "a page": [(folder) => folder.write("skills/a/references/setup.md", risky), ["skills/a/references/setup.md"], 1],
    "a committed script": [
      (folder) => (folder.write("skills/a/scripts/run.sh", risky), git(folder, "commit", "-qam", "More")),
      ["skills/a/scripts/run.sh"],
      2,
    ],
    "a SKILL.md that makes a skill of old files": [
      (folder) => folder.write("drafts/c/SKILL.md", ""),
      ["drafts/c/notes.md"],
      2,
    ],
    "a link to old files": [(folder) => symlinkSync("../../shared", folder.path("skills/a/bin")), ["shared/x.sh"], 1],
    "a hook that runs an old file": [
      (folder) => folder.write(".claude/settings.json", json({ hooks: [{ command: "sh shared/x.sh" }] })),
      ["shared/x.sh"],
      2,
    ],
    "a waiver without a path": [
      (folder) => folder.write(waiversFile, waivers({ rule_id: "R" })),
      ["skills/b/SKILL.md"],
      4,
    ],
    "a waiver for one file": [
      (folder) => folder.write(waiversFile, waivers({ rule_id: "R", artifact_path: "skills/b/SKILL.md" })),
      ["skills/b/SKILL.md"],
      1,
    ],
    "a setting": [(folder) => folder.write("plumbline.json", "{}"), ["skills/b/SKILL.md"], 4],
    "a pack's checksum": [(folder) => folder.write("rules/official/a.yaml.sha256", "0"), ["skills/b/SKILL.md"], 4],
    "a rule pack": [(folder) => folder.write("rules/official/a.yaml", "[]"), ["skills/b/SKILL.md"], 4],
  };
  for (const [title, [change, failing, scanned]] of Object.entries(changes))
    it(`against a base, after a change of ${title}, scans ${scanned} files`, () => {
      const folder = inGit(files);
      git(folder, "tag", "base");
      change(folder);
      const outcome = gate(folder, "--base", "base");
      assert.deepEqual(
        [outcome.status, failingFiles(outcome), outcome.files.scanned],
        [Number(failing.length > 0), failing, scanned],
      );
    });

  it("takes in the file to which a link in the middle of a chain now leads", () => {
    const folder = inGit({ ...files, "a.md": "Be kind.\n" });
    symlinkSync("a.md", folder.path("current.md"));
    symlinkSync("current.md", folder.path("CLAUDE.md"));
    git(folder, "add", ".");
    git(folder, "commit", "-qm", "Link");
    rmSync(folder.path("current.md"));
    symlinkSync("drafts/c/notes.md", folder.path("current.md"));
    assert.deepEqual(failingFiles(gate(folder, "--base", "HEAD")), ["drafts/c/notes.md"]);
  });

  it("scans a manifest whose lock file was deleted, and says how much it scanned", () => {
    const manifest = json({ name: "a", dependencies: { left: "1.0.0" } });
    const folder = inGit({ ...files, "skills/a/package.json": manifest, "skills/a/package-lock.json": "{}" });
    rmSync(folder.path("skills/a/package-lock.json"));
    const { stdout } = folder.run(["findings", "--scan", "--base", "HEAD"]);
    assert.match(stdout, /MISSING_LOCKFILE[^]*Scanned only what differs from HEAD: 3 of 5 agent files/);
  });

  it("trusts no report that is committed", () => {
    const folder = inGit(files);
    folder.write("skills/a/scripts/run.sh", risky);
    folder.run(["scan"]);
    const forged = json(JSON.parse(folder.read(keptReport)).map((target) => ({ ...target, findings: [] })));
    for (const name of [keptReport, ".skill-veil/scan/partial.json"]) folder.write(name, forged);
    git(folder, "add", "--force", ".skill-veil");
    for (const args of [["--base", "HEAD"], ["skills/a"]])
      assert.deepEqual(failingFiles(gate(folder, ...args)), ["skills/a/scripts/run.sh"]);
  });

  it("refuses a base that is no commit, or that comes without --scan", () => {
    const folder = inGit(files);
    assert.deepEqual(
      [gate(folder, "--base", "nowhere").status, folder.run(["findings", "--base", "HEAD"]).status],
      [2, 2],
    );
    assert.equal(existsSync(folder.path(".skill-veil")), false);
  });
});
