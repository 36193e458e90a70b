import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import { Folder } from "../../support/folder";
import { json, waiversFile, waivers } from "../../support/samples";
import { failingFiles, gate, git, inGit, risky, skillOf } from "./scanned-projects";

const skill = "pkg/app/skills/a/SKILL.md";
const files = { "CLAUDE.md": "Be kind.\n", "pkg/app/plumbline.json": "{}", [skill]: skillOf("a") + risky };
const kept = (folder: Folder) => folder.json("findings", "--fail-on", "high");
const inApp = (folder: Folder, ...args: string[]) => folder.run(args, { cwd: folder.path("pkg/app") });
const outcomeOf = ({ status, findings }) => [status, findings.map(({ ruleId, state }) => `${ruleId} ${state}`).sort()];

describe("the gate at the top of a monorepo", () => {
  it("gives an inner project's verdict with and without --scan, and counts each finding once", () => {
    const folder = inGit({ "pkg/app/plumbline.json": "{}", [skill]: files[skill] });
    inApp(folder, "baseline", "--scan", "--reason", "Our installer");
    const own = outcomeOf(JSON.parse(`{"status":0,${inApp(folder, "findings", "--format=json").stdout.slice(1)}`));
    assert.ok(own[1].includes("SKILL_REMOTE_EXEC_CURL_BASH baselined"));
    assert.deepEqual([kept(folder), gate(folder), kept(folder)].map(outcomeOf), [own, own, own]);

    // A clone has the entries, and no report.
    rmSync(folder.path("pkg/app/.skill-veil/scan"), { recursive: true });
    assert.deepEqual(outcomeOf(kept(folder)), own);
  });

  it("keeps the entries of the top in force, and writes a new one into the inner project", () => {
    const folder = inGit(files);
    folder.run(["baseline", "--scan", "--reason", "Our installer"]);
    inApp(folder, "scan");
    assert.deepEqual([gate(folder).status, kept(folder).status], [0, 0]);
    folder.write("pkg/app/skills/b/SKILL.md", skillOf("b") + risky);
    assert.deepEqual(failingFiles(kept(folder)), ["pkg/app/skills/b/SKILL.md"]);
    folder.run(["baseline", "--reason", "The same installer"]);
    assert.match(folder.read("pkg/app/.skill-veil/baseline.json"), /"\.\/skills\/b\/SKILL.md"/);
    assert.equal(gate(folder).status, 0);
  });

  it("still scans what an inner project excludes", () => {
    const inner = { "pkg/app/plumbline.json": json({ exclude: ["skills/"] }) };
    const folder = inGit({ ...files, ...inner, [`pkg/app/${waiversFile}`]: waivers({ rule_id: "R" }) });
    assert.deepEqual([gate(folder), kept(folder)].map(failingFiles), [[skill], [skill]]);
  });

  it("fails on a file that only an inner project includes, and that cannot be scanned", () => {
    const folder = inGit({
      "CLAUDE.md": "Be kind.\n",
      "pkg/app/plumbline.json": json({ include: ["notes.txt"] }),
      [`pkg/app/${waiversFile}`]: waivers({ rule_id: "R" }),
      "pkg/app/notes.txt": `version https://git-lfs.github.com/spec/v1\noid sha256:${"0".repeat(64)}\nsize 1\n`,
    });
    const { status, unscanned } = gate(folder);
    assert.deepEqual([status, unscanned], [1, ["pkg/app/notes.txt"]]);
  });

  it("takes in what an inner project's removed entry covered", () => {
    const folder = inGit({ ...files, [`pkg/app/${waiversFile}`]: waivers({ artifact_path: "skills/a/SKILL.md" }) });
    assert.equal(gate(folder).status, 0);
    git(folder, "rm", "-q", `pkg/app/${waiversFile}`);
    rmSync(folder.path("pkg/app/.skill-veil"), { recursive: true });
    assert.deepEqual(failingFiles(gate(folder, "--base", "HEAD")), [skill]);
  });
});

describe("a command without --scan", () => {
  const scanned = () => {
    const folder = inGit({ "skills/a/SKILL.md": skillOf("a") });
    folder.run(["scan"]);
    return folder;
  };

  it("brings the kept report up to date, unless it is check or names the report", () => {
    const folder = scanned();
    const report = ".skill-veil/scan/report.json";
    const before = folder.read(report);
    folder.write("skills/b/SKILL.md", skillOf("b") + risky);
    assert.equal(gate(folder, "--base", "HEAD").status, 1);
    folder.run(["check"]);
    assert.deepEqual(folder.json("findings", "--report", report).unscanned, ["skills/b/SKILL.md"]);
    assert.equal(folder.read(report), before);
    assert.equal(folder.run(["baseline", "--reason", "Our installer"]).status, 0);
    assert.deepEqual([kept(folder).status, gate(folder).status], [0, 0]);
  });

  it("needs the scanner only once the report is out of date, and then says so and fails", () => {
    const folder = scanned();
    const without = () => folder.run(["baseline", "--reason", "R", "--scanner", "no-such-scanner"]);
    assert.equal(without().status, 0);
    folder.write("skills/b/SKILL.md", skillOf("b") + risky);
    assert.deepEqual([without().status, /out of date[^]*no-such-scanner/.test(without().stderr)], [2, true]);
  });
});
