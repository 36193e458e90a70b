import Ajv from "ajv";
import fc from "fast-check";
import assert from "node:assert/strict";
import { readdirSync, readFileSync, truncateSync } from "node:fs";
import schema from "../../../schemas/predicates.schema.json";
import { createSnapshot } from "../../../server/src/analysis";
import { diagnose } from "../../../server/src/core/diagnostics";
import { readAs } from "../../../server/src/core/read";
import { nodeHost } from "../../../server/src/host/node";
import { OpenDocument } from "../../../server/src/lsp/open-document";
import { databaseFormat } from "../../../server/src/predicates";
import { sortDatabase } from "../../../server/src/predicates/layout";
import { factsOf, validateEntry } from "../../../server/src/predicates/records";
import { usualEntryAt, type UsualEntry } from "../../../server/src/predicates/usual-entry";
import { parseValidJson } from "../../../server/src/syntax/json";
import { applyEdits } from "../../../server/src/syntax/text";
import { TextDocument } from "vscode-languageserver-textdocument";
import { diagnosticsOf, readFile, root, source, Workspace } from "../../support/fixture";
import { Folder } from "../../support/folder";
import { mutationsOf, resolveSplice, splices } from "../../support/mutations";
import { statisticsOf } from "../../support/predicates";
import { database, entry, json, machine, shared } from "../../support/samples";

const check = (text) => readFile(source(text), "predicates");
const verdictOn = (subject) =>
  diagnosticsOf(subject).map((each) => [each.code, each.message, each.span(), each.related().map(({ span }) => span)]);
const codesOf = (text) => verdictOn(check(text)).map(([code]) => code);

describe("what NeuroB throws on", () => {
  const codes = (old: string | RegExp, text: string) =>
    new Workspace({ "db.json": database(entry("a")).replace(old, text) }).codes();

  it("includes a machine's key that is no path", () => {
    for (const key of ["m\\u0000.mch", "m\\ud800.mch"]) assert.deepEqual(codes("m.mch", key), ["invalid-machine-path"]);
    assert.deepEqual(codes("m.mch", "m\\ud83d\\ude00.mch"), []);
  });

  it("includes a probcli without a version", () =>
    assert.deepEqual(codes(/"version":".*?",/, ""), ["schema-violation"]));
});

describe("NeuroB's own databases", () => {
  const read = (test, name) => readFileSync(shared(test, `data/neurob/${name}`), "utf8");

  it("only the two corrupt ones have a syntax error, and none a schema violation", function () {
    const names = readdirSync(shared(this, "data/neurob"), { recursive: true, encoding: "utf8" }).filter((name) =>
      name.endsWith(".json"),
    );
    const faults = names.flatMap((name) =>
      codesOf(read(this, name)).flatMap((code) =>
        code === "syntax-error" || code === "schema-violation" ? `${name} ${code}` : [],
      ),
    );
    assert.deepEqual(
      [names.length, faults.sort()],
      [11, ["corrupt.json syntax-error", "features_check_corrupt.json syntax-error"]],
    );
    assert.deepEqual(codesOf(read(this, "formulae_generation.json")), []);
  });

  it("give NeuroB's totals", function () {
    const { machines, predicates, contradictions, omissions } = statisticsOf(
      ...["formulae_generation", "first", "contradiction", "subdir/second", "corrupt"].map((name) =>
        read(this, `${name}.json`),
      ),
    );
    assert.deepEqual([machines, predicates, contradictions, omissions.length], [4, 154, 2, 1]);
  });

  it("lose no entry to a repeated machine key", function () {
    const { machines, predicates } = statisticsOf(read(this, "formulae_generation_shuffled.json"));
    assert.deepEqual([machines, predicates], [1, 149]);
  });
});

describe("reading record by record", () => {
  const entries = [
    entry("a"),
    entry('b \\/ "é"', { A: ["VALID", 1], B: ["INVALID", 2] }),
    entry("a"),
    { ...entry("c"), predicate: "d" },
    entry("e"),
  ];
  const member = (name, some) => JSON.stringify({ [name]: machine(some) }).slice(1, -1);
  const layouts = {
    plain: database(...entries),
    indented: json({ "a.mch": machine(entries), "b.mch": machine([]) }),
    shuffled: `{${entries.map((each, index) => member(`${index % 2}.mch`, [each]))}}`,
  };

  for (const [layout, original] of Object.entries(layouts)) {
    it(`after random edits of a ${layout} file gives what a fresh check gives`, async () => {
      const record = JSON.stringify(entry("a"));
      const step = fc.tuple(
        splices(`${record},`, `${member("0.mch", entries)},`),
        fc.constantFrom("as is", "at a boundary", "undo", "in a burst"),
      );
      const property = fc.asyncProperty(fc.array(step, { minLength: 1, maxLength: 8 }), async (steps) => {
        const buffer = new OpenDocument({ uri: "untitled:a", languageId: "json", version: 0, text: original });
        const { snapshot } = new Workspace({});
        const current = () => (
          snapshot.setBuffer(buffer.path, buffer.file),
          readAs(snapshot, "predicates", buffer.path)
        );
        current();
        for (const [splice, mode] of steps) {
          const text = buffer.file.text.slice(0);
          const boundaries = [...text.matchAll(/\{\s*"predicate"|"\w\.mch"/g)].map(({ index }) => index);
          const first = Math.floor(splice.at * boundaries.length);
          const { start, end, inserted } =
            mode === "at a boundary" && boundaries[first]
              ? {
                  start: boundaries[first],
                  end: boundaries[first + (splice.remove % 3)] ?? boundaries[first],
                  inserted: splice.text.length > 9 ? splice.text : "",
                }
              : resolveSplice(text, splice);
          const document = TextDocument.create("", "", 0, text);
          const change =
            mode === "undo"
              ? { text: original }
              : { range: { start: document.positionAt(start), end: document.positionAt(end) }, text: inserted };
          buffer.update([change], buffer.version + 1);
          if (mode !== "in a burst") assert.deepEqual(verdictOn(current()), verdictOn(check(buffer.file.text)));
        }
      });
      await fc.assert(property, { seed: 4, numRuns: 250 });
    });

    it(`finds a syntax error in a ${layout} file exactly where JSON.parse does`, () => {
      const isJsonObject = (text) => {
        try {
          return JSON.parse(text).constructor === Object;
        } catch {
          return false;
        }
      };
      const property = fc.property(splices(), (splice) => {
        const { result } = resolveSplice(original, splice);
        assert.equal(codesOf(result).includes("syntax-error"), !isJsonObject(result));
      });
      fc.assert(property, { seed: 5, numRuns: 600 });
    });
  }

  it("agrees with the schema on the whole file", () => {
    const oracle = new Ajv({ strict: false }).compile(schema);
    const { every, random } = mutationsOf({ "a.mch": machine(entries.slice(0, 2)) }, [
      "VALID",
      "valid",
      "EVENTB",
      "UNKNOWN",
    ]);
    const agree = (value) =>
      assert.equal(codesOf(json(value)).includes("schema-violation"), !oracle(value), json(value));
    for (const value of every()) agree(value);
    fc.assert(fc.property(random, agree), { seed: 6, numRuns: 500 });
  });

  it("finds a repeat across the parts of a shuffled machine, but not across machines", () =>
    assert.deepEqual(
      [
        codesOf(`{${member("a", [entry("x")])},${member("a", [entry("x")])}}`),
        codesOf(`{${member("a", [entry("x")])},${member("b", [entry("x")])}}`),
      ],
      [["duplicate-predicate"], []],
    ));

  it("accepts a hash in upper case", () =>
    assert.deepEqual(codesOf(database({ ...entry("é"), sha512: entry("é").sha512.toUpperCase() })), []));
});

describe("a database in the editor", () => {
  const text = database(
    entry("a \\/ b = ```", { "Z3|[x](y)": ["VALID", 1_234_000], ProB: ["TIMEOUT", 2_600_000_000] }),
  );
  const workspace = new Workspace({ "data/deep/db.json": text, "m.mch": "MACHINE m END" });
  const subject = workspace.subject("data/deep/db.json") as never;

  it("shows a predicate unescaped, with its results", () =>
    assert.match(
      workspace.hover("data/deep/db.json", text.indexOf("b = ")).markdown,
      /````neurob-classical-b\na \\\/ b = ```\n````[^]*```text\nVALID +1.23 ms +Z3\|\[x\]\(y\) \(limit 2.5 s\)/,
    ));

  it("explains a machine's field and an answer", () => {
    assert.match(workspace.hover("data/deep/db.json", text.indexOf("CLASSICALB")).markdown, /^\*\*CLASSICALB\*\*: /);
    assert.match(workspace.hover("data/deep/db.json", text.indexOf("TIMEOUT")).markdown, /^\*\*TIMEOUT\*\*: /);
  });

  it("hints at times after their numbers", () =>
    assert.deepEqual(
      databaseFormat
        .hints(subject, { start: 0, end: text.length })
        .map(({ offset, text: hint }) => `${text.slice(offset - 4, offset)} ${hint}`),
      ["4000 1.23 ms", "0000 2.5 s", "0000 2.6 s", "0000 2.5 s"],
    ));

  it("links and checks the machine file, up to the project root", () => {
    assert.deepEqual(
      [databaseFormat.links(subject, workspace.snapshot), workspace.codes()],
      [[{ target: `${root}/m.mch`, span: { start: 2, end: 7 } }], []],
    );
    assert.deepEqual(workspace.with({ "data/deep/m.mch": "changed" }).codes(), ["machine-hash-mismatch"]);
  });

  it("has an outline", () =>
    assert.deepEqual(
      databaseFormat.outline(subject).map(({ name, children }) => [name, children[0].name]),
      [["m.mch", "a \\/ b = ```"]],
    ));

  it("is formatted without losing a repeated key, and left alone when broken", () => {
    const doubled = `${text.slice(0, -1)},${text.slice(1)}`;
    const options = { tabSize: 2, insertSpaces: true };
    const tidy = applyEdits(doubled, databaseFormat.format(check(doubled), options) as never);
    assert.equal(statisticsOf(tidy).predicates, 2);
    assert.match(
      databaseFormat.format(check(text.replace(',"formalism"', ' "formalism"')), options)["refusal"],
      /cannot be formatted until its fault at line 1, column 151 is mended. Expected a comma/,
    );
  });
});

describe("the quick reading of an entry as NeuroB writes it", () => {
  const usual = entry('a \\/ "é"\n', { A: ["VALID", 10], B: ["TIMEOUT", null] });
  const assertRead = (text: string, { predicate, predicateJson, sha512, version, results }: UsualEntry) => {
    assert.deepEqual({ predicate, sha512, version, results }, factsOf(JSON.parse(text)));
    assert.equal(predicateJson, JSON.stringify(predicate));
  };

  for (const [layout, original] of Object.entries({ plain: JSON.stringify(usual), indented: json(usual) })) {
    it(`accepts only what the schema does, and reads the same, in ${layout} text`, () => {
      assert.ok(usualEntryAt(original, 0));
      const property = fc.property(splices("0", "-", ".5", "\\", "\t", '"A"', "null", ","), (splice) => {
        const { result } = resolveSplice(original, splice);
        const read = usualEntryAt(result, 0);
        if (!read) return;
        const document = parseValidJson(result.slice(0, read.end));
        assert.deepEqual([validateEntry(document).violations, document.mayRepeatKeys], [[], false]);
        assertRead(document.text, read);
      });
      fc.assert(property, { seed: 7, numRuns: 3000 });
    });
  }

  it("reads entries in a row alike, whether or not their backends and timeouts change", () => {
    const name = fc.constantFrom("A", "A.", "AB", "Z3[T=(1|2)*] é", "");
    const result = fc.record({
      answer: fc.constantFrom("VALID", "INVALID", "SOLVABLE", "UNKNOWN", "TIMEOUT", "ERROR"),
      "time-in-ns": fc.constantFrom(0, 12, null),
      "timeout-in-ns": fc.constantFrom(5, 5, 5, 50),
    });
    const runs = fc.array(fc.tuple(fc.dictionary(name, result, { minKeys: 1, maxKeys: 2 }), fc.nat(3)));
    const property = fc.property(runs, (all) => {
      for (const results of all.flatMap(([results, times]) => Array(times).fill(results))) {
        const text = JSON.stringify({ ...usual, results });
        const read = usualEntryAt(text, 0);
        assertRead(text, read);
        assert.equal(read.end, text.length);
      }
    });
    fc.assert(property, { seed: 8, numRuns: 300 });
  });

  it("leaves a repeated backend to the rules", () =>
    assert.deepEqual(codesOf(database(entry("a", { A: ["VALID", 1], B: ["VALID", 1] })).replace('"B"', '"A"')), [
      "duplicate-key",
    ]));
});

describe("sorting a database", () => {
  const sorted = (text) => applyEdits(text, sortDatabase(check(text)) as never);

  it("sorts every object's keys, but keeps the list last and the entries in order", () => {
    const text = json({ b: machine([entry("z", { Z: ["VALID", 1], a: ["VALID", 2] }), entry("y")]), A: machine([]) });
    const value = JSON.parse(sorted(text));
    const [first] = value.b["gathered-predicates"];
    assert.deepEqual([value, value.b, first, first.results].map(Object.keys), [
      ["A", "b"],
      ["formalism", "sha512", "gathered-predicates"],
      ["predicate", "probcli", "results", "sha512"],
      ["a", "Z"],
    ]);
    assert.deepEqual([value, sorted(text), codesOf(sorted(text))], [JSON.parse(text), json(value), []]);
  });

  it("keeps the order of a shuffled file", () => {
    const text = `{${["b", "a", "b"].map((name, index) => JSON.stringify({ [name]: machine([entry(`${index}`)]) }).slice(1, -1))}}`;
    assert.deepEqual(sorted(text).match(/(?<="predicate":")\d/g), ["0", "1", "2"]);
  });
});

describe("a machine file with other line ends", () => {
  for (const [hashed, found, cause] of [
    ["a\nb\n", "a\r\nb\r\n", /only in its line ends: it has CRLF, and was hashed with LF/],
    ["a\r\nb", "a\nb", /it has LF, and was hashed with CRLF/],
    ["a\nb\n", "a\r\nc\r\n", /has changed since/],
  ] as const) {
    it(`is told from a changed one: ${JSON.stringify(found)}`, () => {
      const workspace = new Workspace({ "db.json": json({ "m.mch": machine([], hashed) }), "m.mch": found });
      assert.match(workspace.diagnostics("db.json")[0].message, cause);
    });
  }
});

describe("a machine file that is too large to hash", () => {
  it("is not taken for unchanged", () => {
    const folder = new Folder({ "db.json": json({ "m.mch": machine([], "MACHINE m END") }), "m.mch": "" });
    truncateSync(folder.path("m.mch"), 129 * 2 ** 20);
    const [{ code, message, fixes }] = diagnose(createSnapshot(nodeHost, [folder.root]), folder.path("db.json"));
    assert.deepEqual(
      [code, message, fixes()],
      ["machine-hash-mismatch", 'The hash of "m.mch" is not checked: it is larger than the limit of 128 MB.', []],
    );
  });
});
