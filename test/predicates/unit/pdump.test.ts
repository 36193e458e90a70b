import fc from "fast-check";
import assert from "node:assert/strict";
import { TextDocument } from "vscode-languageserver-textdocument";
import { safeEditOf } from "../../../server/src/core/actions";
import { readAs } from "../../../server/src/core/read";
import { OpenDocument } from "../../../server/src/lsp/open-document";
import { dumpFormat, statisticsOf } from "../../../server/src/predicates";
import { applyEdits } from "../../../server/src/syntax/text";
import { atOnce, checkDiagnostics, diagnosticsOf, readFile, root, source, Workspace } from "../../support/fixture";
import { resolveSplice, splices } from "../../support/mutations";
import { setOf } from "../../support/predicates";

const lines = [
  "# Times",
  "#source:a.mch",
  "4.5E2,-1.0,1.9,2.0E9:x : NAT & y = 1",
  "1,2,3,4:b",
  "#source:b.bcm",
  "1,2,3,4:b",
  "#source:a.mch",
  "-1.0,-1.0,-1.0,-1.0:c",
  "",
];
const text = lines.join("\n");

describe("a .pdump file", () => {
  it("is counted as NeuroB would migrate it, with any line ends", () => {
    for (const lineBreak of ["\n", "\r\n", "\r"]) {
      const { machines, predicates, distinctPredicates, backends, notes } = atOnce(
        statisticsOf(setOf({ "a.pdump": lines.join(lineBreak) })),
      );
      assert.deepEqual([machines, predicates, distinctPredicates, notes], [2, 4, 3, []]);
      const z3 = backends.find(({ name }) => name === "Z3[TIME_OUT=2500]");
      assert.deepEqual([z3.answers, z3.par2Ns], [{ SOLVABLE: 3, TIMEOUT: 1 }, (1 + 3 + 3 + 5e9) / 4]);
    }
  });

  it("has each bad line marked, and the others counted", () => {
    const { files } = checkDiagnostics(`
--- a.pdump
#source:a.mch
1,2,3:x
^^^^^ malformed-dump-line
1,2,3,4:
       ^ malformed-dump-line
1,2,1e999,4:x
    ^^^^^ malformed-dump-line
1,2,3,4:x
4,3,2,1:x
^^^^^^^^^ duplicate-predicate`);
    const { predicates, omissions } = atOnce(statisticsOf(setOf(files)));
    assert.deepEqual([predicates, omissions.length], [2, 1]);
  });

  it("keeps the results beside a null, and says once that NeuroB throws on it", () => {
    const files = { "a.pdump": "#source:a.mch\n1.0E7,null,2.0E7,null:x>0\nnull,1,2,3:y\n" };
    const workspace = new Workspace(files);
    const [{ code, count, span }, ...more] = workspace
      .diagnostics("a.pdump")
      .map((each) => ({ ...each, span: each.span() }));
    assert.deepEqual([code, count, span, more], ["null-time", 3, { start: 20, end: 24 }, []]);
    const { predicates, backends, omissions } = atOnce(statisticsOf(setOf(files)));
    assert.deepEqual([predicates, backends.map(({ attempted }) => attempted), omissions], [2, [1, 1, 1, 2], []]);
    assert.deepEqual(
      dumpFormat.hints(workspace.subject("a.pdump"), { start: 0, end: 36 }, workspace.snapshot).map(({ text }) => text),
      ["ProB 10 ms", "Kodkod no result", "Z3 20 ms", "SMT no result"],
    );
  });

  it("counts many malformed lines in one diagnostic, and none as a predicate", () => {
    const workspace = new Workspace({ "a.pdump": `${"x\n".repeat(20)}1,2,3,4:a\r\n# note\ry\n1,2,3,4:b\nz` });
    const [one, ...more] = workspace.diagnostics("a.pdump");
    assert.deepEqual([one.count, one.span(), one.related().length, more], [22, { start: 0, end: 1 }, 10, []]);
    assert.equal(dumpFormat.outline(workspace.subject("a.pdump"))[0].detail, "2 predicates");
  });

  it("has exactly its blank lines counted and removed, with any line ends", () => {
    const line = fc.constantFrom("", " \t", "# note", "#source:a.mch", "1,2,3,4:x ", "bad");
    const property = fc.property(fc.array(fc.tuple(line, fc.constantFrom("\n", "\r\n", "\r"))), line, (ended, last) => {
      const written = ended.flat().join("") + last;
      // As Java splits a file: the last line break begins no line.
      const all = written.match(/[^\r\n]*(\r\n?|\n)|[^\r\n]+/g) ?? [];
      const kept = all.filter((each) => each.trim() !== "");
      const workspace = new Workspace({ "a.pdump": written });
      const diagnostics = workspace.diagnostics("a.pdump");
      assert.equal(diagnostics.find(({ code }) => code === "stray-dump-text")?.count ?? 0, all.length - kept.length);
      const edit = safeEditOf(workspace.subject("a.pdump").file, diagnostics);
      assert.equal(applyEdits(written, edit?.edits ?? []), kept.join(""));
    });
    fc.assert(property, { seed: 1, numRuns: 500 });
  });

  it("is neither clean nor counted with a line past the limit", () => {
    const files = { "a.pdump": `1,2,3,4:a\n1,2,3,4:${"x".repeat(33 << 20)}\n` };
    const [{ severity, message }] = new Workspace(files).diagnostics("a.pdump");
    assert.equal(severity, "error");
    for (const said of [message, ...atOnce(statisticsOf(setOf(files))).omissions]) assert.match(said, /limit of 32 MB/);
    assert.equal(atOnce(statisticsOf(setOf(files))).predicates, 0);
  });

  it("leaves nothing out of the figures for a blank line", () =>
    assert.deepEqual(atOnce(statisticsOf(setOf({ "a.pdump": `\n${text}\n` }))).omissions, []));

  it("is not clean with a NUL in its source, or with space beside a time that Java does not skip", () => {
    assert.deepEqual(new Workspace({ "a.pdump": "#source:a\0.mch\n" }).codes(), ["invalid-machine-path"]);
    for (const space of ["\u00a0", "\u2028", "\ufeff"])
      assert.deepEqual(new Workspace({ "a.pdump": `#\n${space}1,2,3,4:x\n` }).codes(), ["malformed-dump-line"]);
    assert.deepEqual(new Workspace({ "a.pdump": " 1,\t2,3,4 :x\n" }).codes(), []);
  });

  it("loses its repeats with their line breaks", () => {
    const workspace = new Workspace({ "a.pdump": "#source:a\r\n1,2,3,4:x\r\n# kept\r\n1,2,3,4:x\r\n1,2,3,4:x" });
    assert.equal(
      workspace.after(workspace.fixes("a.pdump")[0].edit()).files["a.pdump"],
      "#source:a\r\n1,2,3,4:x\r\n# kept",
    );
  });

  it("has a hover, hints, links and an outline", () => {
    const workspace = new Workspace({ "a.pdump": text, "b.bcm": "" });
    const { snapshot } = workspace;
    const dump = workspace.subject("a.pdump");
    assert.deepEqual(workspace.codes(), []);
    assert.match(
      workspace.hover("a.pdump", text.indexOf("NAT")).markdown,
      /classical-b\n {2}x : NAT\n& y = 1[^]*TIMEOUT +Kodkod/,
    );
    assert.match(workspace.hover("a.pdump", text.lastIndexOf("4:b")).markdown, /neurob-event-b/);
    assert.deepEqual(
      dumpFormat
        .hints(dump, { start: 0, end: text.indexOf("NAT") }, snapshot)
        .map((hint) => `${text[hint.offset]}${hint.text}`),
      [",ProB 450 ns", ",Kodkod undecided", ",Z3 1 ns", ":SMT 2 s"],
    );
    const [{ target, span }] = dumpFormat.links(dump, snapshot);
    assert.deepEqual([target, text.slice(span.start, span.end)], [`${root}/b.bcm`, "b.bcm"]);
    assert.deepEqual(
      dumpFormat.outline(dump).map(({ name, children }) => [name, children.length]),
      [
        ["a.mch", 2],
        ["b.bcm", 1],
        ["a.mch", 1],
      ],
    );
  });

  it("after random edits gives what a fresh reading gives", () => {
    const verdictOn = (dump) => [
      diagnosticsOf(dump).map((each) => [each.message, each.span()]),
      dumpFormat.outline(dump),
    ];
    const edits = fc.array(splices("\n", "\r\n", "#", "#source:a.mch\n", "1,2,3,4:b\n", ":"), {
      minLength: 1,
      maxLength: 8,
    });
    const property = fc.property(edits, (steps) => {
      const buffer = new OpenDocument({ uri: "untitled:a.pdump", languageId: "", version: 0, text: text + text });
      const { snapshot } = new Workspace({});
      const current = () => (snapshot.setBuffer(buffer.path, buffer.file), readAs(snapshot, "pdump", buffer.path));
      current();
      for (const splice of steps) {
        const before = buffer.file.text.slice(0);
        const { start, end, inserted } = resolveSplice(before, splice);
        const document = TextDocument.create("", "", 0, before);
        buffer.update(
          [{ range: { start: document.positionAt(start), end: document.positionAt(end) }, text: inserted }],
          buffer.version + 1,
        );
        assert.deepEqual(
          verdictOn(current()),
          verdictOn(readFile(source(buffer.file.text.slice(0), "a.pdump"), "pdump")),
        );
      }
    });
    fc.assert(property, { seed: 1, numRuns: 500 });
  });
});
