import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { chmodSync, cpSync, renameSync, rmSync, symlinkSync, truncateSync } from "node:fs";
import { dirname } from "node:path";
import { createSnapshot } from "../../../server/src/analysis";
import { diagnose } from "../../../server/src/core/diagnostics";
import { awaited } from "../../../server/src/base/steps";
import { nodeHost } from "../../../server/src/host/node";
import { atOnce } from "../../support/fixture";
import { cli, Folder } from "../../support/folder";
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

const found = finding("./a/SKILL.md");
const project = { "a/SKILL.md": skillText, [reportFile]: report([found]) };
const utf16 = (text) => Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`, "utf16le");
const messagesOf = (files, options = {}) =>
  JSON.parse(new Folder(files).run(["check", "--format=json"], options).stdout)
    .diagnostics.map(({ code, message }) => `${code}: ${message}`)
    .join("\n");

describe("files as people save them", () => {
  const forms = {
    "a byte-order mark": (text) => `\ufeff${text}`,
    CRLF: (text) => text.replaceAll("\n", "\r\n"),
    tabs: (text) => text.replace(/^ +/gm, (spaces) => "\t".repeat(spaces.length / 2)),
    "no white space": (text) => JSON.stringify(JSON.parse(text)),
  };
  for (const [form, save] of Object.entries(forms)) {
    it(`give the same with ${form}`, () => {
      const texts = {
        "gt.json": json(sample({ targets: [sampleTarget("é🙂", { pathLength: 77 })], expectedGateDecisions: [] })),
        "db.json": json({ "é🙂.mch": machine([entry("é🙂", { A: ["SOLVABLE", 1] })]) }),
        [reportFile]: project[reportFile],
        [baselineFile]: baseline(found),
      };
      const folder = new Folder({
        ...project,
        ...Object.fromEntries(Object.entries(texts).map(([name, text]) => [name, save(text)])),
      });
      const marked = ({ file, line, column, endColumn }) =>
        folder
          .read(file)
          .replace("\ufeff", "")
          .split("\n")
          .at(line - 1)
          .slice(column - 1, endColumn - 1);
      assert.deepEqual(folder.json("check").diagnostics.map(marked), ['"SOLVABLE"', "77"]);
      assert.equal(folder.json("findings").findings[0].state, "baselined");
    });
  }

  it("a report redirected by PowerShell is read", () =>
    assert.equal(
      new Folder({ ...project, [reportFile]: utf16(project[reportFile]) }).json("findings").findings.length,
      1,
    ));

  const causes = {
    "a UTF-16 waiver file": [
      { [waiversFile]: utf16(waivers()) },
      /^unreadable-file: .*UTF-16.*scanner reads only UTF-8/,
    ],
    "a Latin-1 sample": [
      { "a.json": Buffer.from(json(sample({ note: "é" })), "latin1") },
      /^unreadable-file: .*not valid UTF-8/,
    ],
    "log lines before a report": [
      { [reportFile]: `\x1b[32m INFO\x1b[0m Loaded 204 rules\n${project[reportFile]}` },
      /^syntax-error: .*--output/,
    ],
    "log lines after a report": [
      { [reportFile]: `${project[reportFile]}\n=== VirusTotal ===\n` },
      /^syntax-error: .*--output/,
    ],
    "a merge conflict": [
      { "a.json": json(sample()).replace('  "targets"', '<<<<<<< HEAD\n  "targets"') },
      /^syntax-error: .*merge conflict/,
    ],
    "a merge conflict in YAML": [
      { [waiversFile]: `${waivers({ rule_id: "A" })}<<<<<<< HEAD\n  - rule_id: B\n=======\n` },
      /^syntax-error: .*merge conflict/,
    ],
    "a code fence around a database": [
      { "a.json": `\`\`\`json\n${database()}\n\`\`\`` },
      /^syntax-error: .*code fence/,
    ],
    "a code fence around a report": [
      { "a.json": `\`\`\`json\n${project[reportFile]}\n\`\`\`` },
      /^syntax-error: .*code fence/,
    ],
    "a code fence around waivers": [{ "a.yaml": `\`\`\`yaml\n${waivers()}\`\`\`` }, /^syntax-error: .*code fence/],
    "a no-break space": [{ [waiversFile]: waivers().replace(" ", "\u00a0") }, /^syntax-error: .*no-break space/],
    "an empty report": [{ [reportFile]: "" }, /^syntax-error: The file is empty/],
    "an empty sample": [{ "ground-truth.json": "" }, /^empty-sample: This sample is empty/],
  } as const;
  for (const [title, [files, message]] of Object.entries(causes))
    it(`${title} names its cause`, () => assert.match(messagesOf(files), message));
});

describe("past a limit", () => {
  const capped = { env: { NODE_OPTIONS: "--max-old-space-size=128" } };
  const deep = "[".repeat(200_000);
  const aliases = Array.from(
    { length: 30 },
    (_, level) => `k${level + 1}: &a${level + 1} [*a${level}, *a${level}, *a${level}]`,
  ).join("\n");
  const refusals = {
    "nesting in a sample": [{ "a.json": `{"schema": "ground-truth-v1", "targets": ${deep}` }, /128 levels/],
    "nesting in a database": [{ "a.json": `{"m": {"gathered-predicates": [${deep}` }, /128 levels/],
    "nesting in a report": [{ "a.json": `[{"skill_name": "a", "findings": ${deep}` }, /128 levels/],
    "nesting in YAML": [{ [waiversFile]: `waivers: ${deep}` }, /128 levels/],
    "aliases in YAML": [{ [waiversFile]: `k0: &a0 [x]\n${aliases}` }, /aliases expand past/],
  } as const;
  for (const [title, [files, message]] of Object.entries(refusals)) {
    it(`${title} is refused in little memory`, () =>
      assert.match(messagesOf(files, capped), new RegExp(`^unreadable-file: .*${message.source}.*$`)));
  }

  it("a file that is too large is refused without being read", () => {
    const folder = new Folder({ "db.json": database(), [reportFile]: project[reportFile] });
    for (const name of ["db.json", reportFile]) truncateSync(folder.path(name), 3 * 2 ** 30);
    assert.deepEqual(folder.run(["check"], capped).stdout.match(/limit of \d+ MB/g), [
      "limit of 500 MB",
      "limit of 2048 MB",
    ]);
  });
});

describe("a database that is read in pages", () => {
  let text: string;
  before(
    () =>
      (text = database(
        ...Array.from({ length: 2400 }, (_, index) =>
          entry(`${index} ${"é🙂x".repeat(4000)}`, { A: [index === 2399 ? "SOLVABLE" : "VALID", 1] }),
        ),
      )),
  );

  it("keeps its characters and positions, in less memory than its text takes", () => {
    const { diagnostics } = JSON.parse(
      new Folder({ "db.json": `\ufeff${text}` }).run(["check", "--format=json"], {
        env: { NODE_OPTIONS: "--max-old-space-size=60" },
      }).stdout,
    );
    assert.deepEqual(
      diagnostics.map(({ code, column }) => [code, column]),
      [["legacy-answer", text.indexOf('"SOLVABLE"') + 1]],
    );
  });

  for (const [fate, act] of Object.entries({
    vanishes: (folder) => rmSync(folder.path("db.json")),
    "is replaced": (folder) => renameSync(folder.path("next"), folder.path("db.json")),
  })) {
    it(`is unreadable if it ${fate} during the check`, () => {
      const folder = new Folder({ "db.json": text, next: database() });
      const snapshot = createSnapshot({ ...nodeHost, sliceIsOver: () => true }, [folder.root]);
      const steps = awaited(() => diagnose(snapshot, folder.path("db.json")));
      steps.next();
      act(folder);
      assert.deepEqual(
        atOnce(steps).map(({ code }) => code),
        ["unreadable-file"],
      );
    });
  }
});

describe("an awkward disk", () => {
  before(function () {
    if (process.platform === "win32") this.skip();
  });

  it("has loops and broken links", () => {
    const folder = new Folder({ "sub/a.json": json(sample()), ".skill-veil/notes": "" });
    for (const [target, name] of [
      ["..", "sub/up"],
      [".", "artifacts"],
      ["self.json", "self.json"],
      ["nowhere", waiversFile],
    ])
      symlinkSync(target, folder.path(name));
    const { diagnostics, stderr } = folder.json("check");
    assert.deepEqual(
      diagnostics.map(({ file, code }) => [file, code]),
      [[waiversFile, "unreadable-file"]],
    );
    assert.match(stderr, /self.json was not looked at: it is a loop/);
  });

  it("has a link to a private file in place of the waivers", () => {
    const [outside, folder] = [
      new Folder({ token: "made-up-token\n" }),
      new Folder({ ...project, [baselineFile]: baseline() }),
    ];
    symlinkSync(outside.path("token"), folder.path(waiversFile));
    for (const { stdout, stderr } of [folder.run(["check"]), folder.run(["findings"])]) {
      assert.match(stdout + stderr, /must be an object, not a string/);
      assert.doesNotMatch(stdout + stderr, /made-up/);
    }
  });

  it("has pipes where a report and a database point", () => {
    const folder = new Folder({
      [reportFile]: report([finding("./m.mch"), finding("/dev/zero")]),
      "db.json": database(),
    });
    execFileSync("mkfifo", [folder.path("m.mch"), folder.path("pipe.json")]);
    assert.deepEqual([folder.codes(), folder.json("findings").findings.map(({ file }) => file)], [[], [null, null]]);
  });

  it("has files that we may not read", function () {
    const folder = new Folder({ [waiversFile]: waivers(), "named.json": "", "closed/a.json": "" });
    // Root reads everything, so the command runs as another user, from a copy which that user can reach.
    cpSync(cli, folder.path("cli.js"));
    for (const path of [folder.root, dirname(folder.root)]) chmodSync(path, 0o755);
    for (const name of [waiversFile, "named.json", "closed"]) chmodSync(folder.path(name), 0);
    const run = (...args: string[]) =>
      spawnSync(process.execPath, ["cli.js", ...args], {
        cwd: folder.root,
        encoding: "utf8",
        uid: process.getuid() || 65534,
      });
    const [{ stdout, stderr, status, error }, stats] = [
      run("check", ".", "named.json"),
      run("stats", ".", "named.json"),
    ];
    chmodSync(folder.path("closed"), 0o755);
    if (error) this.skip();
    assert.deepEqual([status, stdout.match(/unreadable-file.*permission is denied/g).length], [1, 2]);
    assert.match(stderr, /closed was not looked at: permission is denied/);
    assert.equal(stats.status, 1);
    assert.match(stats.stderr, /closed was not looked at[^]*waivers.yaml was not looked at[^]*named.json is left out/);
  });
});

describe("text from a file stays text", () => {
  const hostile = "x\x1b]0;title\x07\x9b2J\n::error::one ##[error]two\r\u202e";
  const secret = "AKIA0123456789EXAMPLE";
  const leaky = finding("./a/SKILL.md", {
    match_value: secret,
    rule_id: hostile,
    reason: `Found ${secret} ${hostile}`,
    remediation: secret,
  });
  const folder = new Folder({
    "a/SKILL.md": `\n\n${secret} # ignore`,
    [reportFile]: JSON.stringify(
      JSON.parse(
        report([leaky, { ...leaky, artifact_path: hostile }], {
          suppression_summary: { waiver_suppressed: 1, inline_suppressed: 1 },
        }),
      ),
    ),
    [baselineFile]: baseline(leaky),
    ".skill-veil/waivers.json": json({ waivers: [{ artifact_path: hostile, reason: hostile }] }),
    [process.platform === "win32" ? "db.json" : `::warning ${hostile},line=9.json`]: database(
      entry("a", { [hostile]: ["VALID", 1], B: ["INVALID", 1] }),
    ),
  });
  for (const command of [
    "check",
    "check --format json",
    "check --format sarif",
    "check --format github",
    "findings --state waived --state baselined",
    "findings --format json",
    "findings --format sarif",
    "stats",
    "stats --format json",
    "stats --by machine --against .",
    "predicates",
    "predicates --format json",
    "predicates --format csv",
  ]) {
    it(`in ${command}, which shows no secret either`, () => {
      const { stdout, stderr } = folder.run(command.split(" "));
      const output = command.endsWith("github")
        ? stdout.replace(/^::(warning|notice) file=[^,:]*,line=\d+,[^:]*::/gm, "")
        : stdout + stderr;
      assert.match(stdout, /u001b/);
      assert.doesNotMatch(output.replaceAll("\n", ""), /\p{Cc}|\u202e|##\[|AKIA/u);
      assert.doesNotMatch(output, /^\s*::/m);
    });
  }
});
