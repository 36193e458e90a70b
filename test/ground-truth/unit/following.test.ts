import fc from "fast-check";
import assert from "node:assert/strict";
import { scoreOf } from "../../../server/src/ground-truth";
import { accepted } from "../../support/accept";
import { claimed, hashed, id, inFormat, richGraph, sampleOf } from "../../support/call-graphs";
import { atOnce, root, source, today, withCursor, Workspace } from "../../support/fixture";
import { goSymbol } from "../../support/go-call-graph";
import { json, sample } from "../../support/samples";

const name = "ground-truth.json";
const beside = (chains: string, targets: object[], more = {}) =>
  new Workspace({ [name]: hashed(sampleOf(targets, more)), "richgraph-v1.json": hashed(richGraph(chains)) });
const messages = (workspace: Workspace) => workspace.diagnostics(name).map(({ message }) => message);
const titles = (actions: { title: string }[]) => actions.map(({ title }) => title);
const targetsOf = (workspace: Workspace) => JSON.parse(workspace.files[name]).targets;
const actionsAt = (workspace: Workspace, start = 0, end = Infinity) =>
  workspace.format(name).actions(workspace.subject(name), workspace.snapshot, { start, end });
const scored = (workspace: Workspace) => atOnce(scoreOf(workspace.snapshot, [`${root}/${name}`], root));
const afterFirstFix = (workspace: Workspace) => workspace.after(workspace.fixes(name)[0].edit());
const runtime = (latticeState: string) => ({ latticeState, bucket: "runtime" });

/** Applies the first fix of one problem after another. `choose` says of which. */
function settled(start: Workspace, choose: (round: number) => number) {
  const applied: string[] = [];
  for (let workspace = start; ;) {
    const diagnostics = workspace.diagnostics(name);
    if (diagnostics.length === 0) return workspace;
    const diagnostic = diagnostics[choose(applied.length) % diagnostics.length];
    const [fix] = diagnostic.fixes();
    applied.push(`${diagnostic.message} → ${fix?.title}`);
    assert.ok(fix && applied.length < 60, applied.join("\n"));
    workspace = workspace.after(fix.edit());
  }
}

describe("a sample whose graph has changed", () => {
  const targets = [
    claimed("main>old>a"),
    claimed("main>old>b", runtime("CR")),
    claimed("main>long>c"),
    claimed("main>d"),
    claimed("e"),
  ];
  const changed = beside("main>new>a new>b main>long>c main>c d main>e", targets);

  it("has one action for every path whose verdict stands, which turns nothing and keeps a sound path", () => {
    const at = changed.files[name].indexOf(goSymbol("a"));
    for (const [update] of [actionsAt(changed), actionsAt(changed, at, at)]) {
      assert.equal(update.title, "Update 2 paths from the call graph, and keep every verdict");
      const updated = [claimed("main>new>a"), claimed("main>new>b", runtime("CR")), ...targets.slice(2)];
      assert.equal(changed.after(update.edit()).files[name], hashed(sampleOf(updated)));
    }
  });

  it("says how many verdicts a fill turns, and marks their reasoning for review", () => {
    const [, fill] = actionsAt(changed);
    assert.equal(fill.title, "Fill 5 targets from the call graph, and turn 2 verdicts");
    const after = changed.after(fill.edit());
    assert.deepEqual(
      targetsOf(after).map(({ reasoning }) => reasoning.replace("Called by main", "…")),
      ["…", "…", "…", "TO REVIEW. Written for SR: …", "TO REVIEW. Written for SU: …"],
    );
    assert.deepEqual(
      messages(after),
      ["d", "e"].map((each) => `The verdict on "${each}()" has turned since this was written.`),
    );
    const back = after.with({ "richgraph-v1.json": hashed(richGraph("main>new>a new>b main>c main>d e")) });
    assert.deepEqual(targetsOf(back.after(actionsAt(back)[0].edit())).slice(3), JSON.parse(hashed(targets.slice(3))));
  });

  const disputes = {
    "a target that it does not reach": beside("main a", [claimed("main>a")]),
    "a target that it reaches": beside("main>a", [claimed("a")]),
    "a lost target": beside("main", [claimed("main>a")]),
    "a lost step": beside("main>a", [claimed("main>lost>a")]),
    "a lost step of a contested target": beside("main a", [claimed("main>lost>a", runtime("X"))]),
    "a step that is no call": beside("main>a b", [claimed("main>b>a")]),
  };
  for (const [what, workspace] of Object.entries(disputes))
    it(`names the target and offers a choice for ${what}, and the author can stand by it`, () => {
      const [diagnostic] = workspace.diagnostics(name);
      assert.match(diagnostic.message, /\ba\(\)/);
      assert.doesNotMatch(diagnostic.message, /sym:/);
      assert.ok(diagnostic.fixes().length > 1);
      const stand = diagnostic.fixes().find(({ title }) => title === "Say that the sample is right");
      const after = workspace.after(stand.edit());
      assert.deepEqual([after.codes(), actionsAt(after), scored(after).total], [[], [], scored(workspace).total]);
    });

  it("is told when it no longer differs, but not by a graph that cannot tell", () => {
    const differing = [{ ...claimed("main>a"), differsFromGraph: "Called by reflection" }];
    assert.equal(scored(beside("main a", differing)).total.falseNegatives, 1);
    assert.deepEqual(messages(beside("main>a", differing)), ['"a()" no longer differs from the call graph.']);
    assert.deepEqual(
      [beside("main~a", differing).codes(), new Workspace({ [name]: sampleOf(differing) }).codes()],
      [[], []],
    );
  });

  it("is not quieted without a reason, nor on another target", () => {
    const codes = (differsFromGraph: string) =>
      beside("main a b", [{ ...claimed("main>a"), differsFromGraph }, claimed("main>b")])
        .codes()
        .sort();
    assert.deepEqual(
      [codes("Reflection"), codes(" ")],
      [["path-not-in-graph"], ["path-not-in-graph", "path-not-in-graph", "schema-violation"]],
    );
  });

  it("does not hand a lost target's review to a function with a similar name", () => {
    const workspace = new Workspace({
      [name]: sampleOf([claimed("main>handler1")]),
      "richgraph-v1.json": json(richGraph("main>handler2")),
    });
    assert.deepEqual(titles(workspace.fixes(name)), [
      "Say that the sample is right",
      "Remove the target",
      'Change to "handler2()"',
    ]);
  });

  it("can lose a lost target with its gate decisions", () => {
    const workspace = beside("main", [claimed("main>lookup")], {
      expectedGateDecisions: sample().expectedGateDecisions,
    });
    const removal = workspace.fixes(name).find(({ title }) => title === "Remove the target and its gate decisions");
    assert.deepEqual(workspace.after(removal.edit()).codes(), []);
  });

  it("settles where an unreachable target lies on another's path", () => {
    for (const owner of [{}, runtime("CR"), runtime("RO"), runtime("X")])
      for (const choice of [0, 1])
        settled(beside("main a>b", [claimed("a"), claimed("main>a>b", owner)]), () => choice);
  });

  it("always settles, with a clean file and every word of reasoning", () => {
    const names = ["main", "boot", "parse1", "parse2", "load", "store", "log", "exit"];
    const some = fc.constantFrom(...names);
    const call = fc.tuple(some, fc.constantFrom(">", ">", ">", ">", "~", "^"), some);
    const target = fc.record({
      state: fc.constantFrom("S", "S", "S", "C", "R", "X"),
      differs: fc.constantFrom(false, false, false, true),
      hasDisplay: fc.boolean(),
      isCopied: fc.constantFrom(false, false, false, false, false, true),
      hasGate: fc.boolean(),
    });
    const history = fc.record({
      format: fc.constantFrom("hashed", "richgraph-v1.json", "calls.dot", "callgraph.json", "callgraph.txt"),
      calls: fc.array(fc.tuple(some, some), { minLength: 3, maxLength: 14 }),
      targets: fc.array(target, { minLength: names.length, maxLength: names.length }),
      keeps: fc.array(fc.constantFrom(true, true, false), { minLength: 14, maxLength: 14 }),
      added: fc.array(call, { maxLength: 4 }),
      lost: fc.subarray(names, { maxLength: 2 }),
      entries: fc.constantFrom(["main"], ["main", "boot"]),
      startsInBulk: fc.boolean(),
      choices: fc.array(fc.nat(9)),
    });
    let unclean = 0;
    const property = fc.property(
      history,
      ({ format, calls, targets, keeps, added, lost, entries, startsInBulk, choices }) => {
        const paths = new Map(entries.map((each) => [each, each]));
        for (const [from, path] of paths)
          for (const [caller, to] of calls) if (caller === from && !paths.has(to)) paths.set(to, `${path}>${to}`);
        const written = names.flatMap((each, index) => {
          const { state, differs, hasDisplay, isCopied } = targets[index];
          const path = paths.get(each);
          if (path === each) return [];
          const latticeState = state === "X" ? "X" : state + (!path ? "U" : state === "R" ? "O" : "R");
          const one = (copy: string) => ({
            ...claimed(path ?? each, path && state !== "S" ? runtime(latticeState) : { latticeState }),
            display: hasDisplay ? `${each}()` : undefined,
            reasoning: `Why-${each}${copy} holds.`,
            differsFromGraph: differs ? "Checked" : undefined,
          });
          return isCopied ? [one(""), one("-again")] : [one("")];
        });
        const text = sampleOf(written, {
          entryPoints: entries.map((each) => ({ symbolId: id(each), phase: "main", source: "main" })),
          expectedGateDecisions: written
            .filter((_, index) => targets[index]?.hasGate)
            .map(({ symbolId }) => ({
              vulnId: "CVE-2021-44228",
              targetSymbol: symbolId,
              requestedStatus: "not_affected",
              expectedDecision: "warn",
            })),
        });
        const isLeft = (each: string) => !lost.includes(each);
        const now = [...calls.filter((_, index) => keeps[index]).map(([from, to]) => [from, ">", to]), ...added].filter(
          (each) => each.every(isLeft),
        );
        const rich = richGraph(
          [...names.filter(isLeft), ...now.map((each) => each.join(""))].join(" "),
          ["main"].filter(isLeft),
        );
        const plain = () => inFormat(format, [["other", "another"], ...now.map(([from, , to]) => [from, to])]);
        let workspace = new Workspace(
          format === "hashed"
            ? { [name]: hashed(text), "richgraph-v1.json": hashed(rich) }
            : { [name]: text, [format]: format.startsWith("rich") ? json(rich) : plain() },
        );
        unclean += Number(workspace.codes().length > 0);
        const bulk = startsInBulk && actionsAt(workspace).at(-1);
        if (bulk) workspace = workspace.after(bulk.edit());
        const left = targetsOf(settled(workspace, (round) => choices[round] ?? 0));
        for (const { reasoning } of written)
          assert.ok(
            left.some((each) => each.reasoning.includes(reasoning)),
            reasoning,
          );
      },
    );
    const numRuns = Number(process.env.RUNS ?? 150);
    fc.assert(property, { seed: 31, numRuns });
    assert.ok(unclean > numRuns * 0.8, String(unclean));
  });
});

describe("a copied target", () => {
  const graph = "main>a>b main>c a>d dead";

  it("is removed if it is an exact copy, and otherwise leaves its reasoning", () => {
    const twice = (copy: object) => afterFirstFix(beside(graph, [claimed("main>a"), copy]));
    assert.equal(twice(claimed("main>a")).files[name], hashed(sampleOf([claimed("main>a")])));
    assert.deepEqual(
      targetsOf(twice({ ...claimed("a"), reasoning: "Dead" })).map(({ reasoning }) => reasoning),
      ["Called by main Written for SU: Dead"],
    );
  });

  for (const state of ["SR", "CR", "RO"])
    for (const other of ["a", "c", "d", "dead"])
      it(`in the state ${state} is clean after ${other} is completed into it, at the latest by the first fix`, async () => {
        const original = claimed("main>a>b", state === "SR" ? {} : runtime(state));
        const { text, offset } = withCursor(hashed(sampleOf([original, { ...original, symbolId: `${other}¦` }])));
        const pasted = beside(graph, []).with({ [name]: text });
        const [item] = await pasted.format(name).complete(pasted.subject(name), pasted.snapshot, offset);
        const completed = pasted.with({ [name]: accepted(text, item) });
        const typed = beside(graph, [original, { ...original, symbolId: id(other), display: `${other}()` }]);
        if (state === "SR") assert.deepEqual(completed.codes(), []);
        for (const workspace of [completed, typed].filter((each) => each.codes().length > 0))
          assert.deepEqual(messages(afterFirstFix(workspace)), [], workspace.fixes(name)[0].title);
      });

  it("is reported if its display name is another node's", () => {
    const named = (display: string) => beside(graph, [{ ...claimed("main>c"), display }]);
    assert.deepEqual(messages(named("a()")), ['The id is that of "c()", but "a()" is another function.']);
    assert.deepEqual([afterFirstFix(named("a()")).files, named("My name for c").codes()], [named("c()").files, []]);
  });
});

describe("a score while its sample is edited", () => {
  it("has one version of the sample throughout, whenever the edit comes", () => {
    const targets = ["main>a", "main>b", "main>c"].map((chain) => claimed(chain));
    const files = { [name]: sampleOf(targets), "richgraph-v1.json": json(richGraph("main>a main>b main>c")) };
    const totals = new Set<number>();
    for (let pauses = 0, isLate = false; !isLate; pauses++) {
      const { snapshot } = new Workspace(files, today, true);
      const steps = scoreOf(snapshot, [`${root}/${name}`], root);
      for (let done = 0; done < pauses; done++) isLate ||= steps.next().done;
      snapshot.setBuffer(`${root}/${name}`, source(sampleOf(targets.slice(0, 1)), name));
      if (!isLate) totals.add(atOnce(steps).total.truePositives);
    }
    assert.deepEqual([...totals], [1, 3]);
  });

  it("gives the line and the cause of a syntax error", () => {
    const { omissions } = scored(new Workspace({ [name]: sampleOf([]).replace('"tests"', '"tests",') }));
    assert.match(omissions.join(), /^ground-truth.json:8: .*comma/);
  });
});
