import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, existsSync, lstatSync, readdirSync, utimesSync, rmSync, symlinkSync } from "node:fs";
import { delimiter } from "node:path";
import { setTimeout } from "node:timers/promises";
import { cli, eventually, Folder } from "../../support/folder";
import { needs } from "../../support/needs";
import { json, target } from "../../support/samples";

describe("running the scanner", () => {
  function withScanner(script: string, version = "0.3.0", files = {}) {
    const folder = new Folder({
      scanner: `#!/bin/sh\n[ "$1" = --version ] && exec echo skill-veil ${version}\n${script}\n`,
      ...files,
    });
    chmodSync(folder.path("scanner"), 0o755);
    return { folder, ...folder.run(["scan", "--scanner", "./scanner"]) };
  }

  before(function () {
    if (process.platform === "win32") this.skip();
  });

  it("says how to install one that is missing, and does not look in the project", () => {
    const folder = new Folder({ "skill-veil": "#!/bin/sh\n: > ran\n" });
    chmodSync(folder.path("skill-veil"), 0o755);
    const { status, stderr } = folder.run(["findings", "--scan"], { env: { PATH: "." } });
    assert.deepEqual([status, existsSync(folder.path("ran"))], [2, false]);
    assert.match(stderr, /not found.*cargo install skill-veil --version 0.3.0 --locked.*--scanner/);
  });

  it("runs neither a scanner nor a git that the repository has put on the PATH", () => {
    const folder = new Folder({ ".git/HEAD": "", "app/plumbline.json": "{}" });
    const elsewhere = new Folder();
    for (const name of ["git", "skill-veil"]) {
      folder.write(`node_modules/.bin/${name}`, `#!/bin/sh\n: > ${folder.path("ran")}\n`);
      chmodSync(folder.path(`node_modules/.bin/${name}`), 0o755);
    }
    symlinkSync(folder.path("node_modules/.bin"), elsewhere.path("bin"));
    const env = { PATH: [folder.path("node_modules/.bin"), elsewhere.path("bin")].join(delimiter) };
    for (const args of [["scan"], ["diff", "--base", "main"]])
      assert.match(
        folder.run(args, { env, cwd: folder.path("app") }).stderr,
        /not found on the PATH outside the project/,
      );
    assert.equal(existsSync(folder.path("ran")), false);
  });

  it("names what is wrong with a path", () => {
    const folder = new Folder({ "CLAUDE.md": "", "bin/plain": "", "bin/orphan": "#!/no/such/shell\n" });
    chmodSync(folder.path("bin/orphan"), 0o755);
    for (const [name, cause] of Object.entries({
      "bin/none": "does not exist",
      bin: "is a folder",
      "bin/plain": "is not executable",
      "bin/orphan": "cannot be started: the interpreter that it names does not exist",
    })) {
      const { status, stderr } = folder.run(["scan", "--scanner", folder.path(name)]);
      assert.deepEqual([status, stderr.includes(`${folder.path(name)} ${cause}.`)], [2, true], stderr);
    }
  });

  it("refuses an older one by name", () =>
    assert.match(withScanner("", "0.2.0").stderr, /is skill-veil 0.2.0, and scanning needs 0.3.0/));

  it("keeps the whole cause of a failure, and the last report", () => {
    const { folder, status, stderr } = withScanner(
      'printf "Error: outer\\n\\nCaused by:\\n  0: middle\\n  1: inner\\n" >&2; exit 2',
      "0.3.0",
      { ".skill-veil/scan/report.json": "[]" },
    );
    assert.deepEqual([status, folder.read(".skill-veil/scan/report.json")], [2, "[]"]);
    assert.match(stderr, /status 2. Error: outer Caused by: 0: middle 1: inner/);
  });

  it("keeps it offline, and gives it no text of the project as an argument", () => {
    const [scanPath, elsewhere] = ["--rules-dir=x; touch made", new Folder()];
    const { folder } = withScanner(
      `printf "%s\\n" "$SKILL_VEIL_OSV_OFFLINE$SKILL_VEIL_ABANDONED_OFFLINE" "$@" > ${elsewhere.path("arguments")}`,
      "0.3.0",
      { "plumbline.json": json({ scanPath }), [`${scanPath}/SKILL.md`]: "" },
    );
    assert.match(
      elsewhere.read("arguments").trim().split("\n").toSpliced(5, 1).join(" "),
      /^11 scan --format json --output --no-update-check --no-vt-enrich --no-llm-enrich --no-promptintel-enrich --no-nova --no-yara -- [\da-f-]+$/,
    );
    assert.equal(existsSync(folder.path("made")), false);
  });

  it("does not keep its report behind a link that leads out of the project", () => {
    const [outside, { folder }] = [
      new Folder(),
      withScanner('[ -e "${0%/*}/go" ] && echo "[]" > "$5"', "0.3.0", { ".skill-veil/x": "" }),
    ];
    symlinkSync(outside.root, folder.path(".skill-veil/scan"));
    folder.write("go", "");
    assert.match(folder.run(["scan", "--scanner", "./scanner", "--no-cache"]).stderr, /leads out of the project/);
    assert.deepEqual(readdirSync(outside.root), []);
  });

  for (const [link, target] of [
    [".skill-veil/scan", "../docs/scan"],
    [".skill-veil", "docs"],
  ]) {
    it(`writes nothing into a folder of the project that a link at ${link} leads to`, () => {
      const own = { "docs/scan/.gitignore": "build\n", "docs/scan/report.json": "{}" };
      const { folder } = withScanner('[ -e "${0%/*}/go" ] && echo "[]" > "$5"', "0.3.0", own);
      folder.write(link === ".skill-veil" ? "x" : ".skill-veil/x", "");
      symlinkSync(target, folder.path(link));
      folder.write("go", "");
      const { status, stderr } = folder.run(["scan", "--scanner", "./scanner", "--no-cache"]);
      assert.deepEqual([status, ...Object.keys(own).map((name) => folder.read(name))], [2, ...Object.values(own)]);
      assert.match(stderr, /could not be written: .*link/);
    });
  }

  it("makes its report private, also where the last one was not, or was a link", () => {
    const kept = ".skill-veil/scan/report.json";
    const { folder } = withScanner('echo "[]" > "$5"', "0.3.0", { "notes.txt": "mine" });
    const rescan = () => (folder.run(["scan", "--scanner", "./scanner"]), lstatSync(folder.path(kept)).mode & 0o777);
    chmodSync(folder.path(kept), 0o644);
    assert.equal(rescan(), 0o600);
    rmSync(folder.path(kept));
    symlinkSync("../../notes.txt", folder.path(kept));
    assert.deepEqual([rescan(), folder.read("notes.txt")], [0o600, "mine"]);
  });
});

/** Skills, and a scanner that finds nothing in them, counts its scans, and hangs on a file that says so. */
class StandIn {
  readonly folder: Folder;
  readonly outside = new Folder({ scans: "" });

  constructor(texts: Record<string, string>) {
    this.folder = new Folder(texts);
    const line = JSON.stringify(target("%s", []));
    const script = [
      "#!/bin/sh",
      '[ "$1" = --version ] && exec echo 0.3.0',
      `printf . >> ${this.outside.path("scans")}`,
      "for last; do :; done",
      'grep -rq hang "$last" && sleep 100',
      `echo "[$(find "$last" -name SKILL.md -exec printf '${line}\\n' {} + | paste -sd, -)]" > "$5"`,
    ];
    this.outside.write("scanner", `${script.join("\n")}\n`);
    chmodSync(this.outside.path("scanner"), 0o755);
  }

  /** `scans` is how often the scanner was started. */
  gate(variables = {}, ...more: string[]) {
    const before = this.outside.read("scans").length;
    const args = [
      "findings",
      "--scan",
      "--fail-on",
      "high",
      "--format",
      "json",
      "--scanner",
      this.outside.path("scanner"),
    ];
    const env = { ...process.env, PLUMBLINE_CACHE_DIR: this.outside.path("cache"), ...variables };
    const { status, stdout, stderr } = this.folder.run([...args, ...more], { env });
    return { ...JSON.parse(stdout || "{}"), status, stderr, scans: this.outside.read("scans").length - before };
  }
}

describe("the command's scans", () => {
  const skill = { "skills/a/SKILL.md": "Hello" };

  beforeEach(function () {
    needs(this, "signals");
  });

  it("start the scanner only for other text, for another program, or with --no-cache", () => {
    const standIn = new StandIn(skill);
    assert.deepEqual([standIn.gate({}, "--no-cache").scans, existsSync(standIn.outside.path("cache"))], [1, false]);
    assert.deepEqual([standIn.gate().scans, standIn.gate().scans, standIn.gate({}, "--no-cache").scans], [1, 0, 1]);
    standIn.folder.write("skills/a/SKILL.md", "Hallo");
    assert.equal(standIn.gate().scans, 1);
    const program = standIn.outside.read("scanner");
    standIn.outside.write("scanner", program);
    assert.equal(standIn.gate().scans, 0);
    standIn.outside.write("scanner", `${program}# Another build\n`);
    assert.equal(standIn.gate().scans, 1);
  });

  it("use no cache in the project, whichever way a link leads", () => {
    const standIn = new StandIn({ ...skill, "inner/keep": "" });
    const { folder, outside } = standIn;
    outside.write("outer/keep", "");
    symlinkSync(folder.path("inner"), outside.path("in"));
    symlinkSync(outside.path("outer"), folder.path("out"));
    for (const place of ["inner/cache", outside.path("in/cache"), folder.path("out")]) {
      const { status, stderr } = standIn.gate({ PLUMBLINE_CACHE_DIR: place });
      assert.deepEqual([status, /cache is not used, because it lies in the project/.test(stderr)], [0, true]);
    }
    assert.deepEqual([readdirSync(folder.path("inner")), readdirSync(outside.path("outer"))], [["keep"], ["keep"]]);
  });

  it("stop a scanner that hangs, and keep the results of the files that it does not hang on", () => {
    const standIn = new StandIn({ ...skill, "skills/b/SKILL.md": "hang", "skills/c/SKILL.md": "Bye" });
    const { status, stderr, unscanned, files } = standIn.gate({ PLUMBLINE_SCAN_TIMEOUT: "2" });
    assert.deepEqual([status, unscanned, files.scanned], [1, ["skills/b/SKILL.md"], 2]);
    assert.match(stderr, /skills.b.SKILL.md was not scanned: the scanner gave no answer, and was stopped after 2 s/);
    rmSync(standIn.folder.path("skills/b"), { recursive: true });
    assert.equal(standIn.gate().scans, 0);
  });

  it("do not pass where it hangs on a target that is no agent file", () => {
    const standIn = new StandIn({ ...skill, "app/Dockerfile": "hang" });
    const { status, stderr } = standIn.gate({ PLUMBLINE_SCAN_TIMEOUT: "2" });
    assert.equal(status, 2, stderr);
  });
});

describe("a scan that is interrupted", () => {
  before(function () {
    if (process.platform === "win32") this.skip();
  });

  for (const signal of ["SIGINT", "SIGTERM", "SIGQUIT", "SIGUSR2"] as const)
    it(`by ${signal} leaves neither the scanner nor the private copy`, async () => {
      const temporary = new Folder();
      const folder = new Folder({ "skills/a/SKILL.md": "", "skills/a/prod.env": "TOKEN=1", beats: "" });
      // A wrapper, whose own child must end too.
      const script = `(while sleep 0.05; do echo >> ${folder.path("beats")}; done) &\nwait`;
      folder.write("scanner", `#!/bin/sh\n[ "$1" = --version ] && exec echo 0.3.0\n${script}\n`);
      chmodSync(folder.path("scanner"), 0o755);
      const env = { ...process.env, TMPDIR: temporary.root };
      const command = spawn(process.execPath, [cli, "scan", "--scanner", "./scanner"], { cwd: folder.root, env });
      await eventually(() => assert.notEqual(folder.read("beats"), ""));
      assert.equal(readdirSync(temporary.root).length, 1);
      command.kill(signal);
      assert.deepEqual([await once(command, "exit"), readdirSync(temporary.root)], [[null, signal], []]);
      await setTimeout(100);
      const beats = folder.read("beats");
      await setTimeout(300);
      assert.equal(folder.read("beats"), beats);
    });

  it("by SIGKILL has its private copy removed by a later scan, which leaves those that may be in use", () => {
    const names = ["other", "plumbline-scan-abandoned", "plumbline-scan-running"];
    const temporary = new Folder(Object.fromEntries(names.map((name) => [`${name}/prod.env`, "TOKEN=1"])));
    for (const name of names.slice(0, 2)) utimesSync(temporary.path(name), 0, 0);
    const folder = new Folder({ "skills/a/SKILL.md": "" });
    folder.run(["scan", "--scanner", "./none"], { env: { ...process.env, TMPDIR: temporary.root } });
    assert.deepEqual(readdirSync(temporary.root).sort(), [names[0], names[2]]);
  });
});
