import fc from "fast-check";
import assert from "node:assert/strict";
import { scoreOf } from "../../../server/src/ground-truth";
import { graphAt } from "../../../server/src/ground-truth/graph/files";
import { nameIn } from "../../../server/src/ground-truth/graph/graph";
import { accepted } from "../../support/accept";
import { claimed, id, inFormat, richGraph, sampleOf } from "../../support/call-graphs";
import { atOnce, root, withCursor, Workspace } from "../../support/fixture";
import { json } from "../../support/samples";

const name = "ground-truth.json";
const messages = (workspace: Workspace) => workspace.diagnostics(name).map(({ message }) => message);
const scored = (workspace: Workspace, graphs?: string) =>
  atOnce(scoreOf(workspace.snapshot, [`${root}/${name}`], root, graphs && `${root}/${graphs}`));

/** The certain calls as "a>b" and the guessed as "a~b", or why the graph cannot be read. */
function callsIn(file: string, text: string) {
  const graph = graphAt(new Workspace({ [file]: text }).snapshot, `${root}/${file}`);
  if ("failure" in graph) return graph.failure;
  const listed = (calls: typeof graph.calls, sign: string) =>
    graph.nodes.flatMap((_, node) => [...calls.from(node)].map((to) => nameIn(graph, node) + sign + nameIn(graph, to)));
  return [...listed(graph.calls, ">"), ...listed(graph.possibleCalls, "~")].sort();
}

describe("the formats of public analysers", () => {
  const dot = {
    'digraph callgraph {\n  "(*a.T).M" -> "b.f$1"\n}\n': ["(*a.T).M>b.f$1"],
    "strict DiGraph { a->b->c; a -> {d e} }": ["a>b", "a>d", "a>e", "b>c"],
    '/* x -> y */ digraph "g" { // p -> q\n# 3 "f.c"\n rankdir=LR; node [shape=box] a:n -> b:p:s }': ["a>b"],
    'digraph { "a\\"b" -> "c" + "d"; "node" -> "x // y"; é -> 1.5 }': ['a"b>cd', "node>x // y", "é>1.5"],
    "digraph { subgraph s { a; b } -> c subgraph { edge [style=dashed] c -> d } d -> e }": ["a>c", "b>c", "c~d", "d>e"],
    'digraph { a -> b [style="dotted"]; a -> c [style=invis]; a -> d [dir=back][x=1] }': ["a~b", "d>a"],
    'digraph { Node0x1f [shape=record,label="{f}"]; Node0x1f:s0 -> Node0x2; Node0x2 [label="{a\\<b\\>|{<s0>x}}"] }': [
      "f>a<b>",
    ],
    'digraph { lib___p [label="_p", tooltip="lib._p\\nlib.py:1"]; lib__q [label="q"]; lib___p -> lib__q }': [
      "lib._p>lib__q",
    ],
    'digraph { 1 [label="main\\n20%"]; 2 [label=<<b>run</b><br/>x>]; 3 [label="\\N"]; 1 -> 2 -> 3 }': [
      "main>run",
      "run>3",
    ],
  };
  for (const [text, calls] of Object.entries(dot))
    it(`DOT: ${JSON.stringify(text)}`, () => {
      for (const file of ["calls.dot", "calls.gv", "callgraph.txt"]) assert.deepEqual(callsIn(file, text), calls, file);
    });

  it("pairs, quoted or bare, with any line end", () =>
    assert.deepEqual(
      callsIn("callgraph.txt", '# calls\r\n"a b" "c\\"d"\r\n\r\ne  f\ng(int, int)\th\ni -> j\nk\t--static-3:1-->\tl'),
      ['a b>c"d', "e>f", "g(int, int)>h", "i>j", "k>l"],
    ));

  it("callees by caller, whatever the functions are called", () =>
    assert.deepEqual(callsIn("callgraph.json", '{"nodes": [], "schema": ["edges"], "edges": ["__proto__"]}'), [
      "edges>__proto__",
      "schema>edges",
    ]));

  it("all give the same graph, of any names, wherever the reader's window ends", () => {
    const named = fc.string({ unit: fc.constantFrom(...'ab_.é "\\/*#{}<>-;'), minLength: 1, maxLength: 6 });
    const property = fc.property(fc.array(fc.tuple(named, named), { minLength: 1 }), fc.nat(60), (calls, shift) => {
      const padding = " ".repeat((1 << 18) + 60 - shift);
      for (const file of ["calls.dot", "callgraph.txt", "callgraph.json"]) {
        const text = inFormat(file, calls).replace(/^(digraph \{|\{|"[^]*?\n)/, (head) => head + padding);
        assert.deepEqual(callsIn(file, text), calls.map((call) => call.join(">")).sort(), file);
      }
    });
    fc.assert(property, { seed: 31, numRuns: 40 });
  });

  it("know nothing from DOT that is cut off anywhere", () => {
    const text = 'digraph g { /* c */ "main" [label="{main}"]; subgraph s { b } main -> b }';
    for (let length = 0; length < text.length; length++)
      assert.equal(typeof callsIn("a.dot", text.slice(0, length)), "string", text.slice(0, length));
  });

  for (const [file, text, cause] of [
    ["calls.dot", "graph { a -- b }", 'it has "graph" where a directed graph in DOT cannot'],
    ["calls.dot", "digraph { a -> b", "it is cut off"],
    ["calls.dot", `digraph ${"{".repeat(200)}`, "it nests deeper than the limit of 128 levels"],
    ["callgraph.txt", "a b\npanic: no packages given\n", "its line 2 is not a pair of names"],
    ["callgraph.json", '{"files": ["a.js"], "functions": {"0": "0:1:1"}}', 'it has no "edges"'],
  ])
    it(`name a file that is none of them, and the formats: ${cause}`, () => {
      const workspace = new Workspace({ [name]: sampleOf([claimed("b")]), [file]: text, [`out/${file}`]: text });
      for (const said of [...messages(workspace), ...scored(workspace, "out").omissions]) {
        assert.ok(said.includes(file) && said.includes(`cannot be read: ${cause}.`), said);
        assert.match(said, /richgraph-v1.*DOT.*callees by caller.*pair of names/);
      }
      assert.deepEqual([workspace.codes(), scored(workspace, "out").omissions.length], [["unreadable-graph"], 1]);
    });

  it("name the files of an analyser's folder that has no graph", () => {
    const { notes } = scored(new Workspace({ [name]: sampleOf([claimed("b")]), "out/calls.xml": "<a/>" }), "out");
    assert.match(notes.join(), /Not read: out\/calls.xml\. Plumbline reads .*DOT/);
  });

  it("come after StellaOps', and two of one rank are both named", () => {
    const files = { [name]: sampleOf([claimed("b")]), "a.dot": "digraph { main -> b }", "callgraph.txt": "main b" };
    assert.match(messages(new Workspace(files)).join(), /"a.dot" and "callgraph.txt" lie in one folder/);
    const stella = json(richGraph("main b"));
    assert.deepEqual(new Workspace({ ...files, "z.json": stella }).codes(), []);
    assert.match(
      messages(new Workspace({ ...files, "y.json": stella, "z.json": stella })).join(),
      /"y.json" and "z.json"/,
    );
  });

  for (const file of ["calls.dot", "callgraph.json", "callgraph.txt"])
    it(`${file} is scored, and checks the sample beside it`, () => {
      const graph = inFormat(
        file,
        ["main a", "a b", "c d"].map((call) => call.split(" ")),
      );
      const text = sampleOf(["main>a", "b", "main>c", "d"].map((chain) => claimed(chain)));
      const { total } = scored(new Workspace({ [name]: text, [`out/${file}`]: graph }), "out");
      assert.deepEqual(Object.values(total), [1, 1, 1, 1, 0, 0.5, 0.5]);
      assert.deepEqual(new Workspace({ [name]: text, [file]: graph }).codes(), [
        "path-not-in-graph",
        "reachable-in-graph",
      ]);
    });
});

describe("a name in a graph without ids", () => {
  const beside = (callees: string[], ...written: string[]) => {
    const graph = inFormat(
      "callgraph.txt",
      callees.map((each) => ["main", each]),
    );
    const targets = written.map((each) => ({ ...claimed(`main>${each}`), display: undefined }));
    return new Workspace({ [name]: sampleOf(targets), "callgraph.txt": graph, "out/callgraph.txt": graph });
  };

  it("matches by its words", () => {
    for (const spelled of ["lib::load", "lib__load", "(*lib).load", "lib/load()"])
      assert.deepEqual(messages(beside([spelled], "lib.load")), [], spelled);
  });

  it("matches no other function: not in another case, with an underscore before it, or by its ending", () => {
    for (const other of ["lib.Load", "lib._load", "lib___load", "load", "my.lib.load", "libload"])
      assert.deepEqual(beside([other], "lib.load").codes(), ["symbol-not-in-graph"], other);
  });

  it("matches by its display name, where its id is a hash", () => {
    const text = sampleOf([{ ...claimed("x"), symbolId: id("A".repeat(43)), display: "lib.load" }]);
    assert.deepEqual(new Workspace({ [name]: text, "a.dot": "digraph { main -> lib__load }" }).codes(), [
      "reachable-in-graph",
    ]);
  });

  it("is unknown where it is ambiguous, says so, and offers each", () => {
    const workspace = beside(["(*T).m", "(T).m"], "T.m");
    assert.deepEqual(messages(workspace), [
      '"sym:java:T.m" is ambiguous, so it is unknown: the call graph has "(*T).m" and "(T).m".',
    ]);
    assert.deepEqual(
      scored(workspace, "out").unknowns.map(({ reason }) => reason),
      ["its name is ambiguous in the graph"],
    );
    for (const fix of workspace.fixes(name).slice(0, 2)) assert.deepEqual(workspace.after(fix.edit()).codes(), []);
    assert.deepEqual(messages(beside(["(*T).m", "(T).m"], "(T).m")), []);
  });

  it("is not lent to a second target", () => {
    const { total } = scored(beside(["(T).m"], "(T).m", "(*T).m"), "out");
    assert.deepEqual([total.truePositives, total.unknown], [1, 1]);
  });

  it("that two nodes have is neither of them, and a path through one is written by its id", () => {
    const dot = "digraph { n1 [label=helper]; n2 [label=helper]; main -> n1 -> a; n2 -> b }";
    const workspace = new Workspace({
      [name]: sampleOf(["helper", "a", "b"].map((each) => claimed(each))),
      "a.dot": dot,
    });
    assert.deepEqual(workspace.codes(), ["reachable-in-graph", "symbol-not-in-graph"]);
    const after = workspace.after(workspace.fixes(name)[0].edit());
    assert.deepEqual(JSON.parse(after.files[name]).targets[1].expected.path, ["main", "n1", "a"].map(id));
    assert.match(messages(after).join("\n"), /^"sym:java:helper" is ambiguous[^\n]*$/);
  });

  it("is offered as an entry point first if nobody calls it, and is no root", async () => {
    const graph = "app.main a\nloop loop\nloop a\na b\n";
    const { text, offset } = withCursor(sampleOf([claimed("b")], { entryPoints: [{ symbolId: "¦" }] }));
    const workspace = new Workspace({ [name]: text, "callgraph.txt": graph });
    const items = await workspace.format(name).complete(workspace.subject(name), workspace.snapshot, offset);
    assert.deepEqual(
      items.map(({ label }) => label),
      ["app.main", "loop"],
    );
    const after = workspace.with({ [name]: accepted(text, items[0]) });
    assert.deepEqual(messages(after), [
      "The call graph reaches this target: sym:java:app.main → sym:java:a → sym:java:b.",
    ]);
    assert.equal(scored(workspace).total.unknown, 1);
  });
});
