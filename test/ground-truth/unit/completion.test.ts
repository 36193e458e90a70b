import fc from "fast-check";
import assert from "node:assert/strict";
import type { Completion } from "../../../server/src/schema/offers";
import { accepted } from "../../support/accept";
import { claimed, hashed, id, richGraph, sampleOf } from "../../support/call-graphs";
import { withCursor, Workspace } from "../../support/fixture";
import { asRichGraph, goSymbol, type Call } from "../../support/go-call-graph";
import { json, sample } from "../../support/samples";

const name = "ground-truth.json";
let answeredEarly = 0;

async function completions(graph: string, text: string, offset: number): Promise<Completion[]> {
  const workspace = new Workspace({ [name]: text, "richgraph-v1.json": graph });
  const { complete, completeUnread } = workspace.format(name);
  const found = await complete(workspace.subject(name), workspace.snapshot, offset);
  const early = await completeUnread(workspace.file(name), workspace.snapshot, offset);
  assert.deepEqual(early ?? found, found, "the text alone gives the same");
  answeredEarly += Number(early !== undefined);
  return found;
}

async function offeredBeside(graph: string, members: string) {
  const { text, offset } = withCursor(`{ "schema": "ground-truth-v1",\n  ${members}\n}`);
  const items = await completions(graph, text, offset);
  return items.map((item) => ({ label: item.label, value: () => JSON.parse(accepted(text, item)) }));
}

describe("completion from the graph", () => {
  const graph = hashed(richGraph("main>parse>lookup main>log main~hook lookupAll boot", ["main", "boot"]));
  const entry = `"entryPoints": [{ "symbolId": "${goSymbol("main")}" }]`;
  const offered = (members: string) => offeredBeside(graph, members);
  const labels = async (members: string) => (await offered(members)).map(({ label }) => label);
  const lookup = { symbolId: goSymbol("lookup"), display: "lookup()", purl: "pkg:maven/org.example/shop@1.0.0" };

  it("finds a target by any part of its name, and not by its hash", async () => {
    for (const typed of ["OOKu", "sym:go:look"])
      assert.deepEqual(await labels(`"targets": [{ "symbolId": "${typed}¦" }]`), ["lookup()", "lookupAll()"]);
    assert.deepEqual(await labels(`"targets": [{ "symbolId": "${goSymbol("log").slice(9, 15)}¦" }]`), []);
    assert.deepEqual(await labels(`"targets": [{ "symbolId": "${lookup.symbolId}" }, { "symbolId": "look¦" }]`), [
      "lookupAll()",
    ]);
  });

  for (const written of [
    '{ "symbolId": "look¦" }',
    '{\n    "symbolId": "look¦\n  }',
    '{ "symbolId": look¦ }',
    '{ "symbolId": "look¦", "display": "old", "purl": "old" }',
    '{ "purl": "old",\n "symbolId": look¦\n "display": "" }',
  ]) {
    it(`writes the id, display, purl, verdict and entry point for ${JSON.stringify(written)}`, async () => {
      const { targets, entryPoints } = (await offered(`"targets": [${written}]`))[0].value();
      const path = ["main", "parse", "lookup"].map(goSymbol);
      const expected = {
        latticeState: "SR",
        bucket: "unknown",
        reachable: true,
        confidence: 0.75,
        pathLength: 3,
        path,
      };
      assert.deepEqual(
        [targets, entryPoints.map(({ display }) => display)],
        [[{ ...lookup, expected, reasoning: "The call graph has a path to it from an entry point." }], ["main()"]],
      );
    });
  }

  it("gives a target two stops, and leaves a clean file whatever the graph knows of the symbol", async () => {
    const { text, offset } = withCursor(hashed(sampleOf([])).replace('"targets": [', "$&¦"));
    const [snippet] = await completions(graph, text, offset);
    assert.deepEqual(snippet.text.match(/"\w+": "\$\{?\d|\$\{?[3-9]/g), ['"symbolId": "$1', '"reasoning": "${2']);
    const inserted = accepted(text, snippet);
    const items = await completions(graph, inserted, inserted.indexOf('""') + 1);
    const states = items.map((item) => {
      const after = accepted(inserted, item);
      const stop = inserted.indexOf('"reasoning"');
      const isUntouched = item.otherEdits.every(({ start, end }) => end < stop || start > inserted.indexOf("\n", stop));
      const codes = new Workspace({ [name]: after, "richgraph-v1.json": graph }).codes();
      assert.deepEqual([isUntouched, codes, after], [true, [], json(JSON.parse(after))], item.label);
      return `${item.label} ${JSON.parse(after).targets[0].expected.latticeState}`;
    });
    for (const state of ["lookup() SR", "main() SR", "lookupAll() SU", "hook() U"])
      assert.ok(states.includes(state), state);
  });

  it("takes the file template's id from the folder", async () => {
    const file = "samples/go/gofmt/ground-truth.json";
    const workspace = new Workspace({ [file]: "" });
    const [template] = await workspace.format(file).complete(workspace.subject(file), workspace.snapshot, 0);
    assert.equal(JSON.parse(accepted("", template)).sampleId, "sample:go:gofmt:001");
  });

  it("offers the roots that are not yet entry points", async () =>
    assert.deepEqual(
      (await offered(entry.replace("}]", '}, { "symbolId": "¦" }]'))).map((item) => item.value().entryPoints[1]),
      [{ symbolId: goSymbol("boot"), display: "boot()", phase: "init", source: "ctor" }],
    ));

  it("offers a path's start, and then the callees of the step before, towards the target first", async () => {
    const inPath = (steps: string) =>
      labels(`${entry}, "targets": [{ "symbolId": "${lookup.symbolId}", "expected": { "path": [${steps}] } }]`);
    assert.deepEqual(await inPath("¦"), ["main()", "boot()"]);
    for (const next of [', "¦"', "\n¦"])
      assert.deepEqual(await inPath(`"${goSymbol("main")}"${next}`), ["parse()", "log()", "hook()"]);
  });

  it("finds a callee among thousands", async () => {
    const hub = json(richGraph(Array.from({ length: 5000 }, (_, index) => `main>f${index}`).join(" ") + " f4999x"));
    const items = await offeredBeside(hub, `"targets": [{ "expected": { "path": ["${id("main")}", "f4999¦"] } }]`);
    assert.deepEqual(
      items.map(({ label }) => label),
      ["f4999()"],
    );
  });

  it("spells a step as the sample declares it, where that is a readable id with its display name", async () => {
    const target = `"symbolId": "${id("Lookup")}", "display": "lookup()"`;
    const [first] = await offered(`"targets": [{ ${target}, "expected": { "path": ["lookup¦"] } }]`);
    assert.deepEqual(first.value().targets[0].expected.path, [id("Lookup")]);
  });
});

describe("a name typed beside hashed ids", () => {
  const [discard, open] = ["(*bufio.Reader).Discard", "os.OpenFile"];
  const crowd = Array.from({ length: 1500 }, (_, index): Call => ["tool.init", `os.Open${index}`]);
  const calls: Call[] = [
    ...crowd,
    ["tool.main", "os.Open"],
    ["tool.main", "os.openFile"],
    ["os.Open", open],
    ["tool.main", discard],
    ["tool.main", "io.Discard"],
  ];
  const graph = json(asRichGraph("tool", calls));
  const places = {
    target: (typed: string) => `"targets": [{ "symbolId": "${typed}¦" }]`,
    "entry point": (typed: string) => `"entryPoints": [{ "symbolId": "${typed}¦" }]`,
    "first step": (typed: string) => `"targets": [{ "expected": { "path": ["${typed}¦"] } }]`,
    step: (typed: string) => `"targets": [{ "expected": { "path": ["${goSymbol("tool.main")}", "${typed}¦"] } }]`,
  };
  const names = {
    [open]: open,
    [`sym:go:${open}`]: open,
    "os.openFile": "os.openFile",
    "s.open": "os.Open",
    [discard]: discard,
    "Reader.Discard": discard,
    "reader discard": discard,
    bufRD: discard,
  };
  for (const [place, members] of Object.entries(places))
    it(`gives the graph's id as a ${place}`, async () => {
      for (const [typed, meant] of Object.entries(names)) {
        const [first] = await offeredBeside(graph, members(typed));
        assert.deepEqual(
          [
            first.label,
            json(first.value())
              .match(/sym:[^"]*/g)
              .at(place === "target" ? 0 : -1),
          ],
          [meant, goSymbol(meant)],
        );
      }
    });

  it("prefers the letter case that was typed", async () => {
    for (const typed of ["OpenFile", "openFile"])
      assert.equal((await offeredBeside(graph, places.target(typed)))[0].label, `os.${typed}`);
  });

  it("gives a gate decision its target", async () => {
    const targets = [open, discard].map((each) => `{ "symbolId": "${goSymbol(each)}" }`);
    const gate = '"expectedGateDecisions": [{ "targetSymbol": "Reader.Discard¦" }]';
    const items = await offeredBeside(graph, `"targets": [${targets.join()}], ${gate}`);
    assert.deepEqual(
      items.map((item) => item.value().expectedGateDecisions[0].targetSymbol),
      [goSymbol(discard)],
    );
  });
});

describe("accepting a completion", () => {
  const names = ["main", "parse", "lookup", "log", "hook", "boot", "dead"];
  const graph = hashed(richGraph("main>parse>lookup main>log main~hook boot>log dead", ["main", "boot"]));
  const ids = new Set(names.map(goSymbol));
  const { expectedGateDecisions } = sample();
  const text = hashed(sampleOf([claimed("main>parse>lookup"), claimed("dead")], { expectedGateDecisions }));
  const symbolsIn = ({ targets, entryPoints, expectedGateDecisions: gates = [] }) =>
    [
      ...[targets, entryPoints].flat().flatMap((each) => [each?.symbolId, each?.expected?.path]),
      ...gates.map((each) => each.targetSymbol),
    ]
      .flat()
      .filter(Boolean);

  async function acceptAll(before: string, offset: number) {
    const items = await completions(graph, before, offset);
    return items.map((item) => {
      const after = accepted(before, item, "null");
      const hint = `${item.label} at ${JSON.stringify(`${before.slice(Math.max(0, offset - 40), offset)}‸${before.slice(offset, offset + 20)}`)}`;
      assert.doesNotThrow(() => JSON.parse(after), hint);
      assert.ok(item.span.start <= offset && offset <= item.span.end, hint);
      for (const symbol of symbolsIn(JSON.parse(after))) assert.ok(ids.has(symbol), `${symbol}: ${hint}`);
      return { item, after, hint };
    });
  }

  it("leaves JSON with only the graph's ids, for every completion at every position", async () => {
    const counts = { key: 0, value: 0, snippet: 0, symbol: 0 };
    for (let offset = 0; offset <= text.length; offset++)
      for (const { item } of await acceptAll(text, offset)) counts[item.kind]++;
    for (const [kind, total] of Object.entries(counts)) assert.ok(total > 5, kind);
    assert.ok(answeredEarly > 100);
  }).timeout(60_000);

  it("gives one of the graph's ids, whatever was typed in place of any symbol", async () => {
    const places = [...text.matchAll(/"sym:go:[^"]*"/g)];
    const typed = fc
      .tuple(
        fc.constantFrom("", "sym:go:", "sym:java:"),
        fc.constantFrom(...names.flatMap((each) => [each, `${each}()`, each.toUpperCase(), goSymbol(each)])),
        fc.option(fc.nat(8), { nil: undefined }),
      )
      .map(([prefix, word, length]) => prefix + word.slice(0, length));
    const quotes = fc.constantFrom(['"', '"'], ["", ""]);
    let total = 0;
    const property = fc.asyncProperty(fc.constantFrom(...places), typed, quotes, async (place, word, [open, close]) => {
      fc.pre(open !== "" || !word.includes(":"));
      const head = text.slice(0, place.index) + open + word;
      total += (await acceptAll(head + close + text.slice(place.index + place[0].length), head.length)).length;
    });
    await fc.assert(property, { seed: 22, numRuns: 500 });
    assert.ok(total > 300, String(total));
  }).timeout(60_000);

  it("changes nothing on a value that is right already, if it is the first in the list", async () => {
    let total = 0;
    for (const { index, 0: value } of text.matchAll(/(?<=: |^ +)("[^"]*"|true|false)(?!:)/gm)) {
      const offered = await acceptAll(text, index + value.replace(/"$/, "").length);
      const [first] = offered.sort((a, b) => (a.item.sortText < b.item.sortText ? -1 : 1));
      if (first) assert.equal(first.after, text, first.hint);
      total += Number(first !== undefined);
    }
    assert.ok(total > 15, String(total));
  });

  it("is not possible in free text, nor after a closing quote", async () => {
    for (const piece of ['"Called by', '"test', '"Reach', '"SR"', `"${goSymbol("dead")}"`])
      assert.deepEqual(await completions(graph, text, text.indexOf(piece) + piece.length), [], piece);
  });
});
