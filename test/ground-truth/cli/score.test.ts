import assert from "node:assert/strict";
import { symlinkSync } from "node:fs";
import { claimed, hashed, richGraph, sampleOf } from "../../support/call-graphs";
import { Folder } from "../../support/folder";
import { json } from "../../support/samples";

const counts = ({ truePositives, falsePositives, falseNegatives, trueNegatives, unknown }) => [
  truePositives,
  falsePositives,
  falseNegatives,
  trueNegatives,
  unknown,
];

describe("plumbline score", () => {
  const own = json(richGraph("main>a>b main>c dead"));
  const dataSet = (more = {}) =>
    new Folder({
      "samples/java/shop/ground-truth.json": sampleOf([
        ...["main>a>b", "main>c", "dead", "absent"].map((chain) => claimed(chain)),
        claimed("main>a", { latticeState: "RO", bucket: "runtime" }),
      ]),
      "samples/java/shop/richgraph-v1.json": own,
      "samples/go/tool/ground-truth.json": sampleOf([claimed("main>c")], { sampleId: "sample:go:tool:001" }),
      "samples/go/tool/richgraph-v1.json": Buffer.from(`\ufeff${own}`, "utf16le"),
      ...more,
    });
  const analysed = `\ufeff${json(richGraph("main>a b main>c>dead"))}`;

  it("scores each sample's own graph, by language", () => {
    const score = dataSet().json("score");
    assert.deepEqual([counts(score), score.precision, score.recall, score.status], [[3, 0, 0, 1, 2], 1, 1, 0]);
    assert.deepEqual([score.languages.go, score.languages.java].map(counts), [
      [1, 0, 0, 0, 0],
      [2, 0, 0, 1, 2],
    ]);
    assert.deepEqual([score.states.SR, score.states.X, score.buckets.entrypoint], [3, 0, 0]);
  });

  for (const [mirror, path] of [
    ["out", "samples"],
    ["out", "."],
    ["out/samples", "samples"],
  ]) {
    it(`finds an analyser's graphs in ${mirror} for ${path}, and never falls back on a sample's own`, () => {
      const score = dataSet({ [`${mirror}/java/shop/richgraph-v1.json`]: analysed }).json(
        "score",
        path,
        "--graphs",
        "out",
      );
      assert.deepEqual([counts(score), score.precision, score.recall], [[1, 1, 2, 0, 2], 0.5, 1 / 3]);
    });
  }

  it("gives each miss with its place and proof, and what is never covered", () => {
    const { stdout } = dataSet({ "out/java/shop/richgraph-v1.json": analysed }).run(["score", "--graphs", "out"]);
    assert.match(stdout, /^samples\/java\/shop\/ground-truth.json:12:19: false negative: sym:java:b is SR/m);
    assert.match(stdout, /→ sym:java:a\n {2}→ sym:java:b {2}\(the graph lacks this call\)/);
    assert.match(stdout, /false positive: .*\n +sym:java:main\n {2}→ sym:java:c\n {2}→ sym:java:dead\n/);
    assert.match(stdout, /\ngo +0 +0 +1 +0 +0 +n\/a +0.0%\njava +1 +1 +1 +0 +2 +50.0% +50.0%\n/);
    assert.match(stdout, /No target has the state U, RU, CR, CU or X\./);
  });

  it("fails on a graph or sample that it cannot read, and refuses a folder that is none", () => {
    for (const file of ["richgraph-v1.json", "ground-truth.json"]) {
      const { status, stderr, truePositives } = dataSet({ [`samples/go/tool/${file}`]: "{" }).json("score");
      assert.deepEqual([status, truePositives, stderr.includes(`samples/go/tool/${file}`)], [1, 2, true]);
    }
    assert.equal(dataSet().run(["score", "--graphs", "nowhere"]).status, 2);
  });

  it("takes scoring nothing for an error, and says why", () => {
    const stderrOf = (folder: Folder, ...args: string[]) => {
      const { status, stderr } = folder.run(["score", ...args]);
      assert.equal(status, 2, stderr);
      return stderr;
    };
    assert.match(stderrOf(dataSet({ "out/x": "" }), "--graphs", "out"), /no call graph for .* in out\/java\/shop\./);
    const renamed = own.replaceAll("sym:java:", "n").replaceAll("()", "");
    assert.match(stderrOf(dataSet({ "out/go/tool/richgraph-v1.json": renamed }), "--graphs", "out"), /ids differ/);
    assert.match(stderrOf(new Folder({ "ground-truth.json": sampleOf([claimed("a")]) })), /beside these samples/);
    assert.match(stderrOf(new Folder({ "notes.txt": "" })), /Found no ground truth/);
  });

  it("names the other format that goes by the name ground-truth.json", () => {
    const other = "corpus/ground-truth.json";
    const folder = dataSet({ [other]: json({ paths: [], schema: "reachbench.reachgraph.truth/v1" }) });
    const runs = [["score"], ["score", other], ["check", other]].map((args) => folder.run(args));
    assert.deepEqual(
      runs.map(({ status, stderr }) => [status, /corpus\/ground-truth.json.* format reachbench/.test(stderr)]),
      [
        [0, true],
        [2, true],
        [2, true],
      ],
    );
  });

  it("names the unknown targets", () =>
    assert.match(
      dataSet().run(["score"]).stdout,
      /1 target is unknown: the graph lacks the symbol\.\n {2}samples\/java\/shop\/ground-truth.json:\d+:19: sym:java:absent\n/,
    ));

  it("counts a dropped node as a false negative, named from the sample's own graph", () => {
    const targets = ["main>a>b", "main>c"].map((chain) => ({ ...claimed(chain), display: undefined }));
    const { recall, misses } = new Folder({
      "shop/ground-truth.json": hashed(sampleOf(targets)),
      "shop/richgraph-v1.json": hashed(own),
      "out/richgraph-v1.json": hashed(richGraph("main>c")),
    }).json("score", "shop", "--graphs", "out");
    assert.deepEqual(
      [recall, misses.map(({ kind, name, path }) => [kind, name, path.map((step) => step.name)])],
      [0.5, [["falseNegative", "b()", ["main()", "a()", "b()"]]]],
    );
  });

  it("gates on precision and recall, where a rate without a value passes no threshold", () => {
    const folder = dataSet({
      "out/java/shop/richgraph-v1.json": analysed,
      "idle/java/shop/richgraph-v1.json": json(richGraph("main")),
    });
    const status = (args: string) => folder.run(["score", "samples/java", "--graphs", ...args.split(" ")]).status;
    const expected = {
      "out --min-precision 0.5 --min-recall .5": 0,
      "out --min-precision 0.51": 1,
      "out --min-recall 1": 1,
      "out --min-recall 90": 2,
      "idle --min-precision 0.1": 1,
      "out --graphs idle --min-recall 0.5": 1,
    };
    for (const [args, wanted] of Object.entries(expected)) assert.equal(status(args), wanted, args);
  });

  it("sets analysers side by side, with the targets on which they differ", () => {
    const folder = dataSet({ "old/java/shop/richgraph-v1.json": analysed, "new/java/shop/richgraph-v1.json": own });
    const args = ["score", "samples/java", "--graphs", "old", "--graphs", "new"];
    const { analysers, differences } = folder.json(...args);
    assert.deepEqual(
      [analysers.map((each) => [each.folder, each.recall]), differences.map((each) => [each.name, ...each.outcomes])],
      [
        [
          ["old", 0.5],
          ["new", 1],
        ],
        [
          ["sym:java:b", "falseNegative", "truePositive"],
          ["sym:java:dead", "falsePositive", "trueNegative"],
        ],
      ],
    );
    assert.match(
      folder.run(args).stdout,
      /b is SR\n {2}old: false negative\n {2}new: true positive\n[^]*\nnew +2 +0 +0 +1/,
    );
  });

  it("prints only the ends of a long path, and the step that the graph lacks", () => {
    const names = ["main", ...Array.from({ length: 5000 }, (_, index) => `f${index}`)];
    const detour = claimed([...names.slice(0, 50), "lost", ...names.slice(50, 100), "end"].join(">"));
    const folder = new Folder({
      "ground-truth.json": sampleOf([...names.slice(-300).map((each) => claimed(each)), detour]),
      "richgraph-v1.json": json(richGraph(`${names.join(">")} lost end`)),
    });
    const { misses } = folder.json("score");
    const lengthOf = ({ path }) => path.reduce((sum, { skipped = 0 }) => sum + 1 + skipped, 0);
    assert.deepEqual([misses[299].path.length, lengthOf(misses[299]), lengthOf(misses[300])], [20, 5001, 102]);
    const { stdout } = folder.run(["score"]);
    assert.match(stdout, /f8\n {2}→ \(4,981 more steps\)\n {2}→ sym:java:f4990\n/);
    assert.match(stdout, /f48\n {2}→ sym:java:lost {2}\(the graph lacks this call\)/);
    assert.ok(stdout.length < 200_000);
  });
});

describe("plumbline check", () => {
  it("waits for a graph that takes long to read", () => {
    const large = richGraph("main>b");
    large.edges = Array(300_000).fill(large.edges[0]);
    const folder = new Folder({ "ground-truth.json": sampleOf([claimed("b")]), "richgraph-v1.json": json(large) });
    assert.deepEqual(folder.codes(), ["reachable-in-graph"]);
  });

  it("does not pass a sample for clean when its graph is cut off", () => {
    const cut = json(richGraph("main>b")).slice(0, -9);
    const folder = new Folder({ "ground-truth.json": sampleOf([claimed("b")]), "richgraph-v1.json": cut });
    assert.deepEqual(folder.codes(), ["unreadable-graph"]);
  });

  it("fixes a sample that is named twice, once", () => {
    const folder = new Folder({ "ground-truth.json": sampleOf([claimed("main>b", { pathLength: 9 })]) });
    symlinkSync("ground-truth.json", folder.path("link.json"));
    const { status, stderr } = folder.run(["check", "--fix", "link.json", "ground-truth.json"]);
    assert.deepEqual([status, stderr, folder.codes()], [0, "plumbline: Fixed 1 file.\n", []]);
  });
});
