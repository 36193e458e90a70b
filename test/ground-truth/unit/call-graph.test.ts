import fc from "fast-check";
import assert from "node:assert/strict";
import { Names, shorterForms } from "../../../client/views/graph/names";
import { callPathsOf, formatsRead, scoreOf } from "../../../server/src/ground-truth";
import { GraphBuilder } from "../../../server/src/ground-truth/graph/builder";
import { NameQuery, searchNodes } from "../../../server/src/ground-truth/graph/search";
import { claimed, hashed, id, richGraph, sampleOf } from "../../support/call-graphs";
import { atOnce, root, Workspace } from "../../support/fixture";
import { goSymbol } from "../../support/go-call-graph";
import { json } from "../../support/samples";

const name = "ground-truth.json";
const beside = (graph: object | string, text: string, file = "richgraph-v1.json") =>
  new Workspace({ [name]: text, [file]: typeof graph === "string" ? graph : json(graph) });
const messages = (workspace: Workspace) => workspace.diagnostics(name).map(({ message }) => message);
const scored = (workspace: Workspace) => atOnce(scoreOf(workspace.snapshot, [`${root}/${name}`], root));
const valueOf = (workspace: Workspace) => JSON.parse(workspace.files[name]);
const actionsAt = (workspace: Workspace, start: number, end = start) =>
  workspace.format(name).actions(workspace.subject(name), workspace.snapshot, { start, end });
const fills = (workspace: Workspace) => actionsAt(workspace, 0, workspace.files[name].length);
const filled = (workspace: Workspace) => workspace.after(fills(workspace).at(-1).edit());

describe("reading a call graph", () => {
  const unreachable = sampleOf([claimed("b")]);
  const reached = ["The call graph reaches this target: sym:java:main → sym:java:a → sym:java:b."];
  const graph = richGraph("main>a>b");

  it("takes keys in any order, either spelling of an edge, and passes over what does not fit", () => {
    const edges = graph.edges.map(({ from, to }) => ({ sourceId: from, targetId: to, candidates: [{}] }));
    const odd = {
      edges: [null, 3, {}, ...edges],
      roots: [[]],
      nodes: [{ id: 1 }, ...graph.nodes],
      schema: graph.schema,
    };
    assert.deepEqual(messages(beside(odd, unreachable)), reached);
  });

  it("reads stella.callgraph.v1 under any name, and matches by a display that only one node has", () => {
    const nodes = ["start", "b"].map((each, index) => ({ id: `n${index}`, name: `${each}()` }));
    const stella = {
      schema: "stella.callgraph.v1",
      nodes,
      edges: [{ sourceId: "n0", targetId: "n1", kind: "static" }],
      entrypoints: [{ nodeId: "n0" }],
    };
    const fromStart = unreachable.replace('"main()"', '"start()"');
    const said = (more = {}) => messages(beside({ ...stella, ...more }, fromStart, "out.json"));
    assert.deepEqual(said(), ["The call graph reaches this target: sym:java:main → sym:java:b."]);
    assert.deepEqual(said({ nodes: [...nodes, { id: "n2", name: "b()" }] }), [
      'The call graph has no symbol "sym:java:b".',
    ]);
    assert.deepEqual(said({ edges: [{ sourceId: "n0", targetId: "n1", isResolved: false }] }), []);
  });

  it("is found with sorted keys at any size, and without a schema, but no other kind of graph is", () => {
    const sorted = (calls: number, schema?: string) => {
      const { edges, nodes, roots } = graph;
      return { edges: Array(calls).fill(edges).flat(), nodes, roots, schema };
    };
    for (const calls of [1, 50, 5000])
      for (const schema of [graph.schema, undefined])
        for (const file of ["callgraph.json", "out.json"])
          assert.deepEqual(messages(beside(sorted(calls, schema), unreachable, file)), reached, `${calls} ${file}`);
    const packages = { nodes: [{ id: "left-pad" }], edges: [{ from: "app", to: "left-pad" }] };
    assert.deepEqual(messages(beside(packages, unreachable, "dependencies.json")), []);
  });

  it("prefers a symbol id to a node id, and joins the nodes that share one", () => {
    const nodes = [
      { id: id("b"), symbol_id: id("other") },
      { id: "first", symbol_id: id("b") },
      { id: "second", symbol_id: id("b") },
      { id: id("main") },
    ];
    const codes = (to: string) => beside({ ...graph, nodes, edges: [{ from: id("main"), to }] }, unreachable).codes();
    assert.deepEqual([id("b"), "first", "second"].map(codes), [[], ["reachable-in-graph"], ["reachable-in-graph"]]);
  });

  it("knows nothing from a graph that is cut off, of another schema, or without an edge that it understands", () => {
    const text = json(graph);
    const cuts = Array.from({ length: text.length }, (_, length) => text.slice(0, length)).filter(
      (_, at) => at % 7 === 0,
    );
    for (const bad of [...cuts, `${text}}`, text.replace("-v1", "-v2"), text.replaceAll('"from"', '"caller"')]) {
      const workspace = beside(bad, sampleOf([claimed("main>b")]));
      const { total, omissions } = scored(workspace);
      assert.deepEqual(
        [workspace.codes(), total.unknown, omissions.length, fills(workspace)],
        [["unreadable-graph"], 1, 1, []],
        bad,
      );
      assert.match(workspace.hover(name, workspace.files[name].indexOf(id("b"))).markdown, /cannot be read/);
    }
  });

  it("tells the sample why its graph cannot be read", () => {
    const causes = {
      " \n": "it is empty",
      "{}": "it is empty",
      '{ "nodes": [], "links": [] }': 'it has no "edges"',
      '{ "nodes": [': "it is not a whole, valid JSON object",
    };
    for (const [bad, cause] of Object.entries(causes))
      assert.deepEqual(messages(beside(bad, unreachable)), [
        `The call graph "richgraph-v1.json" cannot be read: ${cause}. No target is checked against it. ${formatsRead}`,
      ]);
    assert.deepEqual(beside("", "").codes(), ["empty-sample"]);
  });
});

describe("a sample against its graph", () => {
  const graph = richGraph("main>a>b main~guess dead>deader");
  const codes = (target: object) => beside(graph, sampleOf([target])).codes();

  it("marks the very step that is no call", () => {
    const workspace = beside(graph, sampleOf([claimed("main>dead>deader")]));
    const [{ message }, ...others] = workspace.diagnostics(name);
    const { start, end } = workspace.diagnostics(name)[0].span();
    assert.deepEqual([workspace.files[name].slice(start, end), others], ['"sym:java:dead"', []]);
    assert.match(message, /no call from "sym:java:main" to "sym:java:dead"\. It has no other path/);
    assert.deepEqual(codes(claimed("main>dead", { path: null, pathLength: null })), ["path-not-in-graph"]);
  });

  it("reports a symbol that the graph lacks once, and warns only where it is said to run", () => {
    const levels = (chain: string) =>
      beside(graph, sampleOf([claimed(chain)]))
        .diagnostics(name)
        .map(({ severity, code }) => `${severity} ${code}`);
    assert.deepEqual(["main>absent", "main>absent>b", "absent"].map(levels), [
      ["warning symbol-not-in-graph"],
      ["warning symbol-not-in-graph"],
      ["info symbol-not-in-graph"],
    ]);
  });

  it("takes a runtime edge for a call on a path, and for no static evidence", () => {
    const observed = richGraph("main^a main>b>c main^c");
    const workspace = beside(observed, sampleOf([claimed("a"), claimed("main>c")]));
    const { total, misses } = scored(workspace);
    assert.deepEqual([workspace.codes(), total.trueNegatives, total.truePositives, misses], [[], 1, 1, []]);
    assert.deepEqual(beside(richGraph("main^a"), sampleOf([claimed("main>a")])).codes(), ["path-not-in-graph"]);
  });

  it("says nothing of a guessed call, or evidence that is not static", () => {
    const silent = ["guess", "main>guess"].map((chain) => claimed(chain));
    silent.push(claimed("main>b", { latticeState: "RO", bucket: "runtime" }));
    silent.push(...["RU", "X", "U"].map((latticeState) => claimed("b", { latticeState })));
    for (const target of silent) assert.deepEqual(codes(target), [], json(target));
    const candidates = { ...graph, edges: [{ from: id("main"), candidates: [id("b")] }] };
    assert.match(scored(beside(candidates, sampleOf([claimed("b")]))).unknowns[0].reason, /unresolved/);
  });

  it("knows nothing without an entry point", () =>
    assert.match(scored(beside(richGraph("a>b", []), sampleOf([claimed("b")]))).unknowns[0].reason, /no entry point/));

  it("takes not being reached for no verdict while the graph lacks an entry point", () => {
    const entryPoints = ["main", "lost"].map((each) => ({ symbolId: id(each), phase: "main", source: "main" }));
    const withLost = (...targets: object[]) => beside(graph, sampleOf(targets, { entryPoints }));
    for (const target of [
      claimed("lost>dead>deader"),
      claimed("lost>dead", { path: null, pathLength: null }),
      claimed("dead"),
    ]) {
      const workspace = withLost(target);
      assert.deepEqual([workspace.codes(), fills(workspace)], [["symbol-not-in-graph"], []]);
      assert.match(scored(workspace).unknowns[0].reason, /lacks one of the sample's entry points/);
      const { markdown } = workspace.hover(name, workspace.files[name].indexOf(id("dead")));
      assert.match(markdown, /is unknown: the graph lacks one of the sample's entry points/);
    }
    const reached = withLost(claimed("main>a"), claimed("b"));
    const { truePositives, falsePositives } = scored(reached).total;
    assert.deepEqual(
      [reached.codes(), truePositives, falsePositives],
      [["reachable-in-graph", "symbol-not-in-graph"], 1, 1],
    );
  });

  it("reports a false negative of the score even where no step can be blamed", () => {
    const workspace = beside(graph, sampleOf([claimed("main>absent>dead")]));
    assert.deepEqual(
      [messages(workspace), scored(workspace).total.falseNegatives],
      [
        [
          'The call graph has no path from an entry point to "sym:java:dead".',
          'The call graph has no symbol "sym:java:absent". It is step 2 of the path to "sym:java:dead".',
        ],
        1,
      ],
    );
  });

  it("begins at a root too, but prefers a declared entry point", () => {
    const rooted = richGraph("main>a>b boot>b boot>c", ["boot"]);
    const { targets } = valueOf(filled(beside(rooted, sampleOf([claimed("b"), claimed("c")]))));
    assert.deepEqual(
      targets.map(({ expected }) => expected.path),
      [["main", "a", "b"].map(id), ["boot", "c"].map(id)],
    );
  });

  it("names hashed symbols in messages, hovers, hints and the drawing", () => {
    const workspace = beside(hashed(graph), hashed(sampleOf([claimed("main>a>b"), claimed("a")])));
    assert.ok(messages(workspace).includes("The call graph reaches this target: main() → a()."));
    const inner = beside(hashed(graph), hashed(sampleOf([claimed("main>a>b")])));
    const [subject, text] = [inner.subject(name), inner.files[name]];
    assert.match(inner.hover(name, text.indexOf(goSymbol("a"))).markdown, /a\\\(\\\) is reached from/);
    const hints = inner.format(name).hints(subject, { start: 0, end: text.length }, inner.snapshot);
    assert.deepEqual(
      hints.map((hint) => hint.text),
      ["main()", "a()", "b()"],
    );
    assert.equal(callPathsOf(subject, inner.snapshot).nodes[2].label, "a()");
  });

  it("fills any target to a shortest path, after which nothing is reported or missed", () => {
    const names = ["main", "a", "b", "c", "d", "e", "f"];
    const some = fc.constantFrom(...names);
    fc.assert(
      fc.property(fc.array(fc.tuple(some, some), { maxLength: 14 }), fc.array(fc.boolean()), (calls, claims) => {
        const distances = { main: 1 };
        for (let round = 0; round < names.length; round++)
          for (const [from, to] of calls)
            if (distances[from]) distances[to] = Math.min(distances[to] ?? Infinity, distances[from] + 1);
        const targets = names.map((each, index) => ({
          ...claimed(claims[index] ? `main>f>${each}` : each),
          reasoning: "",
        }));
        const after = filled(
          beside(richGraph([...names, ...calls.map((call) => call.join(">"))].join(" ")), sampleOf(targets)),
        );
        assert.deepEqual(
          valueOf(after).targets.map(({ expected }) => expected.pathLength),
          names.map((each) => distances[each] ?? null),
        );
        const { total } = scored(after);
        assert.deepEqual([after.codes(), fills(after), total.truePositives + total.trueNegatives], [[], [], 7]);
      }),
      { seed: 13 },
    );
  });

  it("leaves alone a path that is as short as any, and mends a longer one", () => {
    const offers = (chain: string) =>
      fills(beside(richGraph("main>a>b main>c>b c>a"), sampleOf([claimed(chain)]))).length;
    assert.deepEqual(["main>a>b", "main>c>b", "main>c>a>b"].map(offers), [0, 0, 1]);
  });

  it("completes a bare target, and declares the root that its path begins at", () => {
    const after = filled(beside(richGraph("main boot>a>b", ["boot"]), sampleOf([{ symbolId: id("b") }])));
    const { targets, entryPoints } = valueOf(after);
    assert.deepEqual(Object.keys(targets[0]), ["symbolId", "display", "purl", "expected", "reasoning"]);
    assert.deepEqual(targets[0].expected.path, ["boot", "a", "b"].map(id));
    assert.deepEqual(entryPoints[1], { symbolId: id("boot"), display: "boot()", phase: "init", source: "ctor" });
    assert.deepEqual(after.codes(), []);
  });

  it("corrects its own sentence when the verdict turns, and keeps the author's words", () => {
    const refilled = (chains: string, text: string) => filled(beside(richGraph(chains), text)).files[name];
    const reasoningIn = (text: string) => JSON.parse(text).targets[0].reasoning;
    const [has, lacks] = ["a", "no"].map((word) => `The call graph has ${word} path to it from an entry point.`);
    const first = refilled("main>b", sampleOf([{ symbolId: id("b") }]));
    const second = refilled("main b", first);
    const third = refilled("main>b", second.replace(lacks, `${lacks} See the advisory.`));
    assert.deepEqual([first, second, third].map(reasoningIn), [has, lacks, `${has} Written for SU: See the advisory.`]);
    assert.equal(reasoningIn(refilled("main>b", first.replace(has, lacks))), has);
    assert.equal(
      reasoningIn(refilled("main b", first.replace(has, "It has a path."))),
      "Written for SR: It has a path.",
    );
  });

  it("never fills over runtime evidence, confidence or reasoning", () => {
    const confirmed = claimed("main>b", { latticeState: "CR", bucket: "runtime" });
    const path = ["main", "a", "b"].map(id);
    assert.deepEqual(valueOf(filled(beside(graph, sampleOf([confirmed])))).targets, [
      { ...confirmed, expected: { ...confirmed.expected, path, pathLength: 3 } },
    ]);
    const kept = [
      ...["CU", "RU", "X", "cu"].map((latticeState) => claimed("b", { latticeState })),
      ...["CR", "RO", "SR"].map((latticeState) => claimed("main>dead", { latticeState, bucket: "runtime" })),
      claimed("main>b", { latticeState: "RO", bucket: "runtime" }),
      claimed("guess", { latticeState: "U" }),
      claimed("main>absent"),
    ];
    for (const target of kept) assert.deepEqual(fills(beside(graph, sampleOf([target]))), [], json(target));
    const conflict = beside(graph, sampleOf([claimed("b", { latticeState: "CU" })]));
    assert.deepEqual(
      conflict.fixes(name).map(({ title }) => title),
      ["Mark the target as contested (X)", "Say that the sample is right"],
    );
  });

  it("holds the manifest's category to the targets", () => {
    const withCategory = (category: string, ...targets: object[]) =>
      new Workspace({
        [name]: sampleOf(targets),
        "manifest.json": json({ sampleId: "sample:java:shop:001", category }),
      });
    for (const category of ["positive", "negative", "other"])
      assert.deepEqual(withCategory(category, claimed("main>a"), claimed("b")).codes(), []);
    for (const category of ["positive", "contested"])
      assert.deepEqual(withCategory(category, claimed("b")).codes(), ["manifest-mismatch"]);
  });
});

describe("a search for a name", () => {
  it("finds exactly the names that have some letters in order", () => {
    const word = fc.string({ unit: fc.constantFrom(..."abq1é"), minLength: 1, maxLength: 8 });
    const property = fc.property(fc.uniqueArray(word), word, (names, letters) => {
      const builder = new GraphBuilder(true);
      for (const each of names) builder.numberOf(each);
      const pattern = new RegExp([...letters].join(".*"));
      assert.deepEqual(
        searchNodes(atOnce(builder.finish()), new NameQuery(letters)).sort((a, b) => a - b),
        names.flatMap((each, node) => (pattern.test(each) ? node : [])),
      );
    });
    fc.assert(property, { seed: 22 });
  });
});

describe("an analyser that does less", () => {
  it("never gains recall, whether it drops nodes, edges, roots or a whole graph", () => {
    const chains = "main>a>b main>c>d a>e f>g".split(" ");
    const text = sampleOf([..."main>a>b main>c>d main>c main>a>e g".split(" ").map((chain) => claimed(chain))]);
    const whole = richGraph(chains.join(" "));
    const parts = fc.record({
      nodes: fc.subarray(whole.nodes),
      edges: fc.subarray(whole.edges),
      roots: fc.subarray(whole.roots),
    });
    const recallOf = (graph?: object) => {
      const { snapshot } = new Workspace({
        "set/hard/ground-truth.json": text,
        "set/easy/ground-truth.json": text,
        "out/easy/richgraph-v1.json": json(whole),
        ...(graph && { "out/hard/richgraph-v1.json": json(graph) }),
      });
      const paths = ["easy", "hard"].map((each) => `${root}/set/${each}/${name}`);
      return atOnce(scoreOf(snapshot, paths, root, `${root}/out`)).total.recall;
    };
    fc.assert(
      fc.property(parts, parts, (first, second) => {
        const shared = (key: string) => first[key].filter((each) => second[key].includes(each));
        const less = { nodes: shared("nodes"), edges: shared("edges"), roots: shared("roots") };
        const [most, some, least] = [first, less, undefined].map(recallOf);
        assert.ok(most >= some && some >= least, `${most} ${some} ${least}`);
      }),
      { seed: 22 },
    );
    assert.deepEqual([recallOf(whole), recallOf()], [1, 0.5]);
  });
});

describe("a score of a folder that is gone", () => {
  it("says so, for the samples and for the graphs", () => {
    const { snapshot } = beside(richGraph("main>b"), sampleOf([claimed("main>b")]));
    const omissions = (path: string, graphs?: string) => atOnce(scoreOf(snapshot, [path], root, graphs)).omissions;
    assert.deepEqual(omissions(`${root}/${name}`, `${root}/out`), ["out: It has been renamed, moved or deleted."]);
    assert.deepEqual(omissions(`${root}/samples`), ["samples: It has been renamed, moved or deleted."]);
  });
});

describe("a name that is too long to draw", () => {
  const cases = {
    "a.B.run(a.C, int)": ["a.B.run(…)", "a.B.run", "…B.run", "…run", "…B.run(a.C, int)", "…run(a.C, int)"],
    "(*net/http.Server).Serve$1": ["…http.Server.Serve$1", "…Server.Serve$1", "…Serve$1"],
    "std::vec::Vec<a::B>": ["std::vec::Vec<…>", "std::vec::Vec", "…vec::Vec", "…Vec", "…vec::Vec<a::B>", "…Vec<a::B>"],
  };
  for (const [label, forms] of Object.entries(cases))
    it(`${label} is cut at its separators`, () => assert.deepEqual(shorterForms(label), [label, ...forms]));

  const labels = (names: string[], room: number) => new Names(names).labels(names, ({ length }) => length <= room);

  it("keeps the part that sets it apart", () => {
    const names = [
      "web.Controller0.handleRequest(R)",
      "web.Controller1.handleRequest(R)",
      "org.example.Library.load()",
    ];
    assert.deepEqual(labels(names, 16), ["Controller0.han…", "Controller1.han…", "…Library.load"]);
    assert.deepEqual(labels(["a.b.C.run(int)", "a.b.C.run(long)"], 10), ["…run(int)", "…run(long)"]);
    assert.deepEqual(labels(["run()", "run()"], 10), ["run() #1", "run() #2"]);
  });

  it("fits, and never reads like another", () => {
    const part = fc.constantFrom("a", "b", "run", "AVeryLongClassName1", "AVeryLongClassName2");
    const some = fc.tuple(fc.array(part, { minLength: 1, maxLength: 4 }), fc.constantFrom("", "()", "(int)"));
    fc.assert(
      fc.property(fc.array(some), fc.integer({ min: 8, max: 40 }), (parts, room) => {
        const names = parts.map(([qualified, parameters]) => qualified.join(".") + parameters);
        assert.equal(new Set(labels(names, room).filter(({ length }) => length <= room)).size, names.length);
      }),
      { seed: 13 },
    );
  });
});
