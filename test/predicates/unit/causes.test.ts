import fc from "fast-check";
import assert from "node:assert/strict";
import { safeEditOf } from "../../../server/src/core/actions";
import { Workspace } from "../../support/fixture";
import { database, entry, json, machine } from "../../support/samples";

const many = <T>(length: number, make: (index: number) => T) => Array.from({ length }, (_, index) => make(index));
const open = (text: string) => new Workspace({ "db.json": text });
const counts = (workspace: Workspace) => workspace.diagnostics("db.json").map(({ code, count }) => [code, count]);
const fixed = (workspace: Workspace, code: string) => workspace.after(workspace.fixes("db.json", code)[0].edit());
const member = (name, value) => JSON.stringify({ [name]: value }).slice(1, -1);

describe("one cause in a database", () => {
  const migrated = (time) =>
    database(
      ...many(3, (index) => entry(`${index}`, { A: ["SOLVABLE", 1], B: ["TIMEOUT", time], C: ["TIMEOUT", time] })),
    );

  it("gets one diagnostic with a count, and one fix for all", () => {
    const workspace = open(migrated(null));
    assert.deepEqual(counts(workspace), [
      ["legacy-answer", 3],
      ["null-time", 6],
    ]);
    assert.match(workspace.diagnostics("db.json")[1].message, /NeuroB's reader throws.* 6 such places/);
    assert.equal(fixed(workspace, "null-time").files["db.json"], migrated(2_500_000_000));
    const { edits } = safeEditOf(workspace.subject("db.json").file, workspace.diagnostics("db.json"));
    assert.equal(workspace.after({ file: workspace.file("db.json"), edits }).files["db.json"], migrated(2_500_000_000));
  });

  it("invents no time for an answer that is not a timeout", () => {
    const workspace = open(database(entry("a", { A: ["TIMEOUT", null], B: ["VALID", null] })));
    const left = fixed(workspace, "null-time");
    assert.deepEqual([left.codes(), left.fixes("db.json")], [["null-time"], []]);
  });

  it("marks a few slips each where it is, and many as one", () => {
    const lowered = (length) =>
      open(database(...many(length, (index) => entry(`${index}`, { A: [index % 2 ? "valid" : "invalid", 1] }))));
    assert.equal(lowered(10).codes().length, 10);
    assert.deepEqual(counts(lowered(11)), [["schema-violation", 11]]);
    assert.equal(lowered(11).diagnostics("db.json")[0].related().length, 10);
    assert.deepEqual(fixed(lowered(11), "schema-violation").codes(), []);
  });

  it("never recomputes hashes unasked", () => {
    const workspace = open(database(...many(12, (index) => ({ ...entry("a"), predicate: `${index}` }))));
    assert.equal(safeEditOf(workspace.subject("db.json").file, workspace.diagnostics("db.json")), undefined);
    assert.deepEqual(fixed(workspace, "predicate-hash-mismatch").codes(), []);
  });

  it("removes every repeat and nothing else, also from a shuffled file", () => {
    const parts = fc.array(fc.array(fc.constantFrom("a", "b", "c", "d"), { maxLength: 4 }), { minLength: 1 });
    const property = fc.property(parts, (lists) => {
      const workspace = open(`{${lists.map((list) => member("m", machine(list.map((each) => entry(each)))))}}`);
      const distinct = [...new Set(lists.flat())];
      fc.pre(distinct.length < lists.flat().length);
      assert.deepEqual(counts(workspace), [["duplicate-predicate", lists.flat().length - distinct.length]]);
      const after = fixed(workspace, "duplicate-predicate");
      assert.deepEqual([after.codes(), after.files["db.json"].match(/(?<="predicate":")\w/g)], [[], distinct]);
    });
    fc.assert(property, { seed: 1, numRuns: 150 });
  });

  it("reports late fields as one error, and moves them in every machine", () => {
    const sound = machine([entry("a")]);
    const { sha512, formalism, ...list } = sound;
    const workspace = open(json({ a: { ...list, sha512, formalism }, b: sound, c: { sha512, ...list, formalism } }));
    assert.deepEqual(counts(workspace), [["late-machine-field", 2]]);
    assert.equal(workspace.diagnostics("db.json")[0].severity, "error");
    assert.equal(fixed(workspace, "late-machine-field").files["db.json"], json({ a: sound, b: sound, c: sound }));
  });
});

describe("the raw tab that NeuroB writes", () => {
  const raw = (text: string) => text.replaceAll("\\t", "\t");

  it("is read as a tab, so the hash is right", () => {
    const text = raw(JSON.stringify({ "m.mch": machine([entry('x = "\t" &\ty')]) }, null, "\t"));
    assert.deepEqual(open(text).codes(), []);
  });

  it("leaves hover and completion working", async () => {
    const text = raw(database(entry("x\t& y")));
    const workspace = open(text);
    assert.match(workspace.hover("db.json", text.indexOf("& y")).markdown, /x\n& y/);
    const offers = await workspace
      .format("db.json")
      .complete(workspace.subject("db.json"), workspace.snapshot, text.indexOf("VALID"));
    assert.ok(offers.some(({ label }) => label === '"TIMEOUT"'));
  });

  it("hides no other fault, and moves no mark", () => {
    const text = raw(database(entry("x\t= 1", { A: ["valid", 1] })));
    const { start, end } = open(text).diagnostics("db.json")[0].span();
    assert.equal(text.slice(start, end), '"valid"');
    const [fault] = open(text.replace('"valid",', '"valid"')).diagnostics("db.json");
    assert.match(fault.message, /Expected a comma/);
  });
});
