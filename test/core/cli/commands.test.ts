import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { chmodSync, readdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { version } from "../../../package.json";
import { cli, eventually, Folder } from "../../support/folder";
import { needs } from "../../support/needs";
import {
  baseline,
  baselineFile,
  database,
  entry,
  finding,
  json,
  machine,
  report,
  reportFile,
  sample,
  sampleTarget,
  skillText,
  waivers,
  waiversFile,
} from "../../support/samples";

const mendable = json(sample({ targets: [sampleTarget("lookup", { pathLength: 7 })] }));

describe("the command", () => {
  const folder = new Folder({
    "a.json": mendable,
    "other.json": "{}",
    "log.sarif": json({ version: "2.1.0", runs: [] }),
  });
  const outcomes = [
    ["--version", 0, version],
    ["--help", 0, "Exit status"],
    ["explain short-relative-path", 0, "three components"],
    ["check a.json", 0, "1 warning"],
    ["check --max-warnings 1", 0, "1 warning"],
    ["check --max-warnings 0", 1, "at most 0"],
    ["", 2, "Usage"],
    ["explain nothing", 2, "no rule"],
    ["check --format xml", 2, "Allowed choices"],
    ["check --max-warnings few", 2, "whole number"],
    ["check missing.json", 2, "does not exist"],
    ["check other.json", 2, "is not ground truth"],
    ["check log.sarif", 2, "cannot reproduce the scanner's fingerprints"],
    ["stats a.json", 2, "not a predicate database"],
    ["findings", 2, "no readable report"],
    ["lsp", 2, "--stdio"],
  ] as const;
  for (const [args, expected, text] of outcomes) {
    it(`"${args}" exits with ${expected}`, () => {
      const { status, stdout, stderr } = folder.run(args.split(" ").filter(Boolean));
      assert.deepEqual([status, (stdout + stderr).includes(text)], [expected, true], stdout + stderr);
    });
  }

  it("says when it found nothing to check", () => {
    assert.match(new Folder().run(["check"]).stdout, /nothing was checked/);
    assert.match(new Folder().json("check").stderr, /Found no/);
  });
});

describe("check", () => {
  it("skips what git ignores and what is excluded, but never artifacts/ or .skill-veil/", () => {
    const names = [
      "a.txt",
      "node_modules/a.json",
      "build/a.json",
      "sub/kept.json",
      "sub/x.json",
      "vendor/a.json",
      "artifacts/x.json",
      ".skill-veil/x.json",
    ];
    const folder = new Folder({
      ...Object.fromEntries(names.map((name, index) => [name, mendable.replace(":001", `:${index}`)])),
      ".gitignore": "build/\r\nartifacts/\r\n.skill-veil\r\n*.json\r\n!vendor/*",
      "sub/.gitignore": "!kept.json",
      "plumbline.json": json({ exclude: ["vendor/"] }),
    });
    assert.deepEqual(
      folder.json("check").diagnostics.map(({ file }) => file),
      [".skill-veil/x.json", "a.txt", "artifacts/x.json", "sub/kept.json"],
    );
  });

  it("follows the repository's .gitignore from a subfolder, enters an ignored folder on request, and counts a link once", () => {
    const folder = new Folder({
      ".git/HEAD": "",
      ".gitignore": "build/",
      "pkg/build/a.json": mendable,
      "pkg/b.json": json(sample({ sampleId: "sample:a:b:2" })),
    });
    symlinkSync("b.json", folder.path("pkg/latest.json"));
    assert.match(folder.run(["check"], { cwd: folder.path("pkg") }).stdout, /^Checked 1 file: no problems/);
    assert.deepEqual(folder.codes("pkg/build"), ["path-length-mismatch"]);
  });

  it("judges one named file within its project, from any folder", () => {
    const folder = new Folder({
      "a/SKILL.md": "",
      [reportFile]: report([finding("./a/SKILL.md")]),
      [waiversFile]: waivers({ rule_id: "GONE" }),
      "b.json": mendable,
    });
    const { diagnostics } = JSON.parse(
      folder.run(["check", `../${waiversFile}`, "--format=json"], { cwd: folder.path("a") }).stdout,
    );
    assert.deepEqual(
      diagnostics.map(({ file, code }) => [file, code]),
      [[`../${waiversFile}`, "unused-entry"]],
    );
  });

  it("clips the excerpt of a one-line file, without colour off a terminal", () => {
    const { stdout } = new Folder({
      "db.json": database(entry("x".repeat(5000), { A: ["SOLVABLE", 1] }), entry("y".repeat(5000))),
    }).run(["check"], { env: { FORCE_COLOR: "1", CI: "true" } });
    const [, excerpt, carets] = stdout.split("\n");
    assert.match(excerpt, /^ {2}1 \| ….{60,100}…$/);
    assert.deepEqual(
      [excerpt.slice(carets.indexOf("^"), carets.length), stdout.includes("\x1b")],
      ['"SOLVABLE"', false],
    );
  });

  it("gives the same on several threads as on one", () => {
    const text = (index) =>
      database(
        ...Array.from({ length: 100 }, (_, inner) =>
          entry(`${inner} ${"x".repeat(9000)}`, { A: [inner === index ? "SOLVABLE" : "VALID", 1] }),
        ),
      );
    const folder = new Folder({
      ...Object.fromEntries(Array.from({ length: 40 }, (_, index) => [`${index}.json`, text(index)])),
      "plumbline.json": json({ rules: { "legacy-answer": "error" } }),
    });
    const { diagnostics, status } = folder.json("check");
    assert.deepEqual(
      [diagnostics.length, status, diagnostics.every(({ severity }) => severity === "error")],
      [40, 1, true],
    );
    assert.deepEqual(diagnostics.slice(-1), folder.json("check", "9.json").diagnostics);
  });
});

describe("check --fix", () => {
  const spoilt = mendable.replace('"SR"', '"sr"').replaceAll("\n", "\r\n");
  const mended = json(sample()).replaceAll("\n", "\r\n");
  const encodings = {
    "UTF-8": (text) => Buffer.from(`\ufeff${text}`),
    "UTF-16LE": (text) => Buffer.from(`\ufeff${text}`, "utf16le"),
    "UTF-16BE": (text) => Buffer.from(`\ufeff${text}`, "utf16le").swap16(),
  };
  for (const [encoding, encode] of Object.entries(encodings)) {
    it(`keeps the mode, line ends and ${encoding} mark, and a second run changes nothing`, () => {
      const folder = new Folder({ "a.json": encode(spoilt) });
      chmodSync(folder.path("a.json"), 0o640);
      assert.deepEqual(folder.json("check", "--fix").diagnostics, []);
      const { mode, ino } = statSync(folder.path("a.json"));
      assert.deepEqual(
        [readFileSync(folder.path("a.json")), mode & 0o777, readdirSync(folder.root)],
        [encode(mended), 0o640, ["a.json"]],
      );
      folder.run(["check", "--fix"]);
      assert.equal(statSync(folder.path("a.json")).ino, ino);
    });
  }

  it("leaves what would change a suppression or a claim, and what does not parse", () => {
    const files = {
      "x/SKILL.md": skillText,
      [reportFile]: report([finding("./x/SKILL.md")]),
      [waiversFile]: waivers(
        { artifact_path: "x/SKILL.md" },
        { context: "Install" },
        { rule_id: "GONE" },
        { rule_id: "RULE_A", expires_at: "2099-01-01" },
      ),
      [baselineFile]: baseline(finding("x/SKILL.md")),
      "db.json": database({ ...entry("a"), predicate: "b" }),
      "cut.json": database(entry("a", { A: ["valid", 1] })).slice(0, -1),
      "twice.json": mendable.replace('"pathLength"', '"pathLength": 2, "pathLength"'),
      "gt.json": mendable.slice(0, -1),
    };
    const folder = new Folder(files);
    assert.equal(folder.json("check", "--fix").diagnostics.length, 12);
    for (const [name, text] of Object.entries(files)) assert.equal(folder.read(name), text, name);
  });

  it("removes repeated waivers, and mends a database", () => {
    const folder = new Folder({
      [waiversFile]: waivers({ rule_id: "R" }, { rule_id: "R" }, { rule_id: "R" }),
      "db.json": database(entry("a", { A: ["valid", 1] })),
    });
    folder.run(["check", "--fix"]);
    assert.deepEqual(
      [folder.read(waiversFile), folder.read("db.json")],
      [waivers({ rule_id: "R" }), database(entry("a", { A: ["VALID", 1] }))],
    );
  });

  it("removes many neighbouring repeats from JSON in one run", () => {
    const listOf = (length) => json({ waivers: Array.from({ length }, () => ({ rule_id: "R", reason: "x" })) });
    const folder = new Folder({ ".skill-veil/waivers.json": listOf(300) });
    assert.deepEqual([folder.codes("--fix"), folder.read(".skill-veil/waivers.json")], [[], listOf(1)]);
  });

  it("leaves the original, and fails, where the disk takes only a part", function () {
    if (process.platform !== "linux") this.skip();
    const text = mendable.replace("Called by main", "x".repeat(140_000));
    const folder = new Folder({ "a.json": text });
    const { status, stderr } = spawnSync("prlimit", ["--fsize=50000", process.execPath, cli, "check", "--fix"], {
      cwd: folder.root,
      encoding: "utf8",
    });
    assert.deepEqual([status, folder.read("a.json"), readdirSync(folder.root)], [2, text, ["a.json"]]);
    assert.match(stderr, /^plumbline: a.json was not fixed: it would pass the limit on file sizes.\n$/);
  });

  it("stops at Ctrl-C, with every file whole and nothing left for a later run to report", async function () {
    needs(this, "signals");
    const texts = Array.from({ length: 3000 }, (_, index) => mendable.replace(":001", `:${index}`));
    const folder = new Folder(Object.fromEntries(texts.map((text, index) => [`${index}.json`, text])));
    const run = spawn(process.execPath, [cli, "check", "--fix"], { cwd: folder.root, stdio: "ignore" });
    await eventually(() => assert.notEqual(folder.read("0.json"), texts[0]));
    run.kill("SIGINT");
    assert.deepEqual(await once(run, "exit"), [null, "SIGINT"]);
    folder.write(".left.plumbline-unfinished", mendable.slice(0, 200));
    assert.deepEqual([...new Set(folder.codes())], ["path-length-mismatch"]);
  });

  it("does not write through a link that leaves the project", () => {
    const [outside, folder] = [new Folder({ "a.json": mendable }), new Folder()];
    symlinkSync(outside.path("a.json"), folder.path("a.json"));
    assert.match(folder.run(["check", "--fix"]).stderr, /outside the project/);
    assert.equal(outside.read("a.json"), mendable);
  });
});

describe("stats", () => {
  it("sums up folders, and names a file that it leaves out", () => {
    const both = entry("a", { A: ["VALID", 10], B: ["INVALID", 30] });
    const folder = new Folder({
      "1.json": database(both),
      "sub/2.json": json({ "m.mch": machine([both]), "n.mch": machine([]) }),
      "cut.json": database(both).slice(0, -3),
    });
    const { machines, predicates, contradictions, backends, stderr, status } = folder.json("stats");
    assert.deepEqual([machines, predicates, contradictions, status], [2, 2, 2, 1]);
    const alike = { attempted: 2, notRun: 0, late: 0, solved: 2, unique: 0, outvoted: 0 };
    assert.deepEqual(backends, {
      A: { ...alike, answers: { VALID: 2 }, par2Ns: 10, fastest: 2, medianNs: 10 },
      B: { ...alike, answers: { INVALID: 2 }, par2Ns: 30, fastest: 0, medianNs: 30 },
    });
    assert.match(stderr, /cut.json is left out/);
  });
});
