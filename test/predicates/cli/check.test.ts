import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { csvLine } from "../../../server/src/cli/csv";
import { cli, Folder } from "../../support/folder";
import { database, entry } from "../../support/samples";

describe("check on many migrated databases", () => {
  const text = database(...["a", "b"].map((each) => entry(each, { A: ["SOLVABLE", 1], B: ["TIMEOUT", null] })));
  const files = Object.fromEntries(Array.from({ length: 40 }, (_, index) => [`${index}.json`, text]));
  const shown = (stdout: string, code: string) => stdout.split(` ${code}: `).length - 1;

  it("takes the byte-order mark and the blank lines out of a dump, and nothing else", () => {
    const dump = "#source:a.mch\r\n1,2,3,4:x \r\n";
    const marked = `\ufeff${database(entry("a"))}`;
    const folder = new Folder({ "a.pdump": `\ufeff${dump}`, "b.pdump": `\ufeff\r\n${dump}\r\n`, "c.json": marked });
    assert.deepEqual(folder.codes(), Array(3).fill("stray-dump-text"));
    assert.equal(folder.run(["check", "--fix"]).status, 0);
    assert.deepEqual(
      ["a.pdump", "b.pdump", "c.json"].map((name) => readFileSync(folder.path(name), "utf8")),
      [dump, dump, marked],
    );
  });

  it("shows the most severe and one of each rule, and ends in a summary by rule", () => {
    const { stdout, status } = new Folder(files).run(["check"]);
    assert.deepEqual([shown(stdout, "null-time"), shown(stdout, "legacy-answer"), status], [19, 1, 1]);
    assert.deepEqual(stdout.split("\n").slice(-6), [
      "60 more diagnostics are not shown. Add --all to see every one.",
      "",
      "error    null-time      80 places in 40 files",
      "info     legacy-answer  80 places in 40 files",
      "Checked 40 files: 40 errors, 40 infos.",
      "",
    ]);
  });

  it("shows all on request, and in JSON with their counts", () => {
    const folder = new Folder(files);
    assert.equal(shown(folder.run(["check", "--all"]).stdout, "legacy-answer"), 40);
    assert.deepEqual(
      folder.json("check").diagnostics.map(({ count }) => count),
      Array(80).fill(2),
    );
  });

  it("repairs the nulls, which changes no statistic", () => {
    const folder = new Folder(files);
    const { backends, status } = folder.json("stats");
    assert.deepEqual([backends.B.answers, backends.B.medianNs, status], [{ TIMEOUT: 80 }, 2.5e9, 0]);
    assert.equal(folder.run(["check", "--fix"]).status, 0);
    assert.deepEqual(folder.json("stats").backends, backends);
  });
});

describe("check --fix on a database that is read in pages", () => {
  it("changes the nulls and no other byte, in a heap smaller than the file", () => {
    const filler = JSON.stringify(entry(`é😀 ${"x".repeat(50_000)}`));
    const text = (time: number | null) => {
      const timedOut = (name: string) => JSON.stringify(entry(name, { A: ["TIMEOUT", time] }));
      const entries = [timedOut("a"), ...Array(1000).fill(filler), timedOut("b"), ...Array(1000).fill(filler)];
      return `\ufeff${database().replace("[]", () => `[${entries}]`)}`;
    };
    const folder = new Folder({ "db.json": text(null) });
    const args = ["--max-old-space-size=64", cli, "check", "--fix"];
    const { stderr } = spawnSync(process.execPath, args, { cwd: folder.root, encoding: "utf8" });
    assert.match(stderr, /Fixed 1 file/);
    assert.ok(readFileSync(folder.path("db.json")).equals(Buffer.from(text(2.5e9))));
  });
});

describe("a dump of two million malformed lines", () => {
  for (const command of ["check", "stats"])
    it(`goes through ${command} in a small heap`, () => {
      const { root } = new Folder({ "a.pdump": `#source:a.mch\n${"x\n".repeat(2e6)}1,2,3,4:` });
      const args = ["--max-old-space-size=24", cli, command];
      const { status, stdout, stderr } = spawnSync(process.execPath, args, { cwd: root, encoding: "utf8" });
      assert.equal(status, 1);
      assert.match(stdout + stderr, /has 2,000,00[01] /);
    });
});

describe("a line of CSV", () => {
  it("quotes what needs it, and leaves numbers alone", () =>
    assert.equal(csvLine(["a", 'b,"c"', "d\ne", -1, null, "f;g"]), 'a,"b,""c""","d\ne",-1,,"f;g"\n'));

  it("has no cell that runs as a formula, or drives a terminal", () =>
    assert.equal(
      csvLine(["=1", "+1", "-x<1", "@a", " =1", "\t1", "\r=1", "\x1b["]),
      "'=1,'+1,'-x<1,'@a,' =1,\"'\t1\",\\u000d=1,\\u001b[\n",
    ));
});
