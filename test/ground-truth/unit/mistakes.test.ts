import fc from "fast-check";
import assert from "node:assert/strict";
import { claimed, hashed, id, richGraph, sampleOf } from "../../support/call-graphs";
import { Workspace } from "../../support/fixture";
import { goSymbol } from "../../support/go-call-graph";
import { sample } from "../../support/samples";

const name = "ground-truth.json";
const others = Array.from({ length: 40 }, (_, index) => `other${index}`);
const graph = hashed(richGraph(`main>parse>resolve>lookup main>log boot>unused ${others.join(" ")}`));
const { expectedGateDecisions } = sample();
const targets = [claimed("main>parse>resolve>lookup"), claimed("unused"), ...others.map((each) => claimed(each))];
const good = hashed(sampleOf(targets, { expectedGateDecisions }));
const nameless = good.replace(/ *"display": .*\n/g, "");
const beside = (text: string, calls = graph) => new Workspace({ [name]: text, "richgraph-v1.json": calls });
const cut = (symbol: string) => goSymbol(symbol).slice(0, 20) + goSymbol(symbol).slice(21);

/** Changes one occurrence of a text, counted from 0. */
function changed(text: string, old: string, by: string, occurrence = 0) {
  const parts = text.split(old);
  assert.ok(parts.length > occurrence + 1, old);
  const head = parts.slice(0, occurrence + 1).join(old);
  return { text: head + by + parts.slice(occurrence + 1).join(old), at: head.length };
}

/** Returns the message, and the text after the first fix. */
function mistake(text: string, at?: number, calls = graph) {
  const workspace = beside(text, calls);
  const [diagnostic, ...more] = workspace.diagnostics(name);
  assert.deepEqual(
    more.map(({ message }) => message),
    [],
    diagnostic?.message,
  );
  assert.ok(diagnostic, "there is a diagnostic");
  const { message } = diagnostic;
  const { start, end } = diagnostic.span();
  if (at !== undefined) assert.ok(start <= at + 1 && at <= end, `${message} is on ${text.slice(start, end)}`);
  assert.doesNotMatch(message, /[\w-]{30}/);
  assert.ok(diagnostic.fixes()[0], `${message} has a fix`);
  const after = workspace.after(diagnostic.fixes()[0].edit());
  assert.deepEqual(after.codes(), [], diagnostic.fixes()[0].title);
  return { message, title: diagnostic.fixes()[0].title, fixed: after.files[name] };
}

describe("one mistake beside hashed ids gives one message on it, in names, whose first fix undoes it", () => {
  it("starts from clean files", () => assert.deepEqual([beside(good).codes(), beside(nameless).codes()], [[], []]));

  const places: [string, string, number][] = [
    ["a target", "lookup", 0],
    ["the first step", "main", 0],
    ["an inner step", "parse", 0],
    ["the step before the last", "resolve", 0],
    ["the last step", "lookup", 1],
    ["an entry point", "main", 1],
    ["a gate decision", "lookup", 2],
  ];
  for (const [place, symbol, occurrence] of places) {
    const undone = (base: string, by: string) => {
      const { text, at } = changed(base, goSymbol(symbol), by, occurrence);
      // A step that the one before does call shows only at the step after it.
      const { message, title, fixed } = mistake(text, symbol === "parse" && by === goSymbol("log") ? undefined : at);
      assert.equal(fixed, base, message);
      return { message, title };
    };
    it(`a character missing in ${place}`, () => {
      for (const base of [good, nameless]) assert.match(undone(base, cut(symbol)).title, new RegExp(`${symbol}\\(\\)`));
    });
    it(`a made-up id in ${place}`, () => {
      for (const written of [symbol, `${symbol}()`, `${symbol}x`]) undone(nameless, `sym:go:${written}`);
    });
    if (place.includes("step"))
      it(`another symbol as ${place}`, () => {
        for (const other of ["log", "unused", "boot"])
          assert.match(undone(good, goSymbol(other)).message, new RegExp(other));
      });
  }

  it("a target's name in a gate decision, among forty", () => {
    for (const base of [good, nameless]) {
      const { text, at } = changed(base, goSymbol("lookup"), "lookup()", 2);
      const { message, fixed } = mistake(text, at);
      assert.deepEqual([message, fixed], [`"lookup()" is a target's name. Write its id.`, base]);
    }
  });

  it("a path without one of its ends", () => {
    for (const end of [`"${goSymbol("main")}",\n          `, `,\n          "${goSymbol("lookup")}"`])
      assert.equal(mistake(changed(good, end, "").text).fixed, good);
  });

  it("any one step changed, dropped or added, in any graph", () => {
    const chain = ["main", "a", "b", "c", "end"];
    const some = fc.constantFrom(...chain, "d", "e");
    const slip = fc.record({ at: fc.nat(4), drops: fc.nat(1), adds: fc.option(fc.oneof(some, fc.constant("lost"))) });
    let found = 0;
    const property = fc.property(
      fc.array(fc.tuple(some, some), { maxLength: 8 }),
      slip,
      (more, { at, drops, adds }) => {
        const calls = hashed(richGraph([chain, ...more].map((each) => each.join(">")).join(" ") + " d e"));
        const path = chain.toSpliced(at, drops, ...(adds ? [adds] : [])).map(id);
        const text = hashed(sampleOf([claimed(chain.join(">"), { path, pathLength: path.length })]));
        if (beside(text, calls).codes().length === 0) return;
        mistake(text, undefined, calls);
        found++;
      },
    );
    fc.assert(property, { seed: 22, numRuns: 600 });
    assert.ok(found > 300, String(found));
  });

  it("a bare name as a target's id", () => {
    const workspace = beside(good.replace(goSymbol("unused"), "unused"));
    const start = workspace.files[name].indexOf('"unused"');
    const [first] = workspace.format(name).actions(workspace.subject(name), workspace.snapshot, { start, end: start });
    assert.deepEqual([workspace.codes(), workspace.after(first.edit()).files[name]], [["schema-violation"], good]);
  });

  for (const [old, by] of [
    ['"path"', '"pth"'],
    ['"phase"', '"phse"'],
    ['"expected"', '"expect"'],
    ['"reasoning"', '"reason"'],
    ['"bucket"', '"bukit"'],
    ['"purl"', '"prl"'],
    ['"SR"', '"SS"'],
  ])
    it(`${by} for ${old}`, () => {
      const { text, at } = changed(good, old, by);
      assert.equal(mistake(text, at).fixed, good);
    });

  it("a comma too many, or a colon too few", () => {
    for (const old of ['"SR",', `"${goSymbol("parse")}",`]) {
      const { text, at } = changed(good, old, `${old},`);
      assert.equal(mistake(text, at + old.length).fixed, good);
    }
    assert.equal(mistake(changed(good, '"bucket":', '"bucket"').text).fixed, good);
  });

  for (const key of ["latticeState", "bucket", "reachable", "symbolId"])
    it(`no ${key}`, () => {
      for (const { 0: line, index } of [...good.matchAll(new RegExp(` *"${key}": .*\n`, "g"))].slice(
        0,
        key === "symbolId" ? 1 : 2,
      ))
        assert.deepEqual(
          JSON.parse(mistake(good.slice(0, index) + good.slice(index + line.length)).fixed),
          JSON.parse(good),
        );
    });

  for (const key of ["confidence", "phase", "sampleId", "generatedAt", "aggregateTier", "expectedDecision"])
    it(`no ${key}, where the file cannot tell what it was`, () =>
      void mistake(good.replace(new RegExp(` *"${key}": .*\n`), "")));

  it("leaves keys of the author's own alone", () => {
    for (const key of ["url", "id", "note", "notes", "owner", "tags"])
      assert.deepEqual(beside(good.replace('"purl"', `"${key}"`)).codes(), [], key);
  });
});
