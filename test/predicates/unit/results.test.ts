import fc from "fast-check";
import assert from "node:assert/strict";
import { seriesStyles } from "../../../client/views/solvers/series";
import { groupsOf, matchSets, selectEntries, statisticsViewOf } from "../../../server/src/predicates";
import {
  answerOrder,
  changeKinds,
  duelOutcomes,
  groupings,
  isKnown,
  missingAnswer,
  percentage,
  type Criterion,
} from "../../../server/src/predicates/view-data";
import { median } from "../../../server/src/predicates/results/median";
import { atOnce, root, Workspace } from "../../support/fixture";
import { setOf, statisticsOf } from "../../support/predicates";
import { database, entry, json, machine } from "../../support/samples";

const penalty = 5e9;

describe("statistics", () => {
  it("count what each backend solved, alone and fastest, and the virtual best", () => {
    const { backends, virtualBest, distinctPredicates } = statisticsOf(
      database(
        entry("a", { A: ["VALID", 5], B: ["VALID", 5] }),
        entry("b", { A: ["UNKNOWN", 1], B: ["INVALID", 9] }),
        entry("b", { A: ["ERROR", 2], B: ["TIMEOUT", null] }),
      ),
    );
    assert.deepEqual(backends, [
      {
        name: "A",
        answers: { VALID: 1, UNKNOWN: 1, ERROR: 1 },
        attempted: 3,
        notRun: 0,
        solved: 1,
        outvoted: 0,
        late: 0,
        unique: 0,
        fastest: 1,
        medianNs: 2,
        par2Ns: (5 + 2 * penalty) / 3,
      },
      {
        name: "B",
        answers: { VALID: 1, INVALID: 1, TIMEOUT: 1 },
        attempted: 3,
        notRun: 0,
        solved: 2,
        outvoted: 0,
        late: 0,
        unique: 1,
        fastest: 2,
        medianNs: 9,
        par2Ns: (14 + penalty) / 3,
      },
    ]);
    assert.deepEqual([virtualBest, distinctPredicates], [{ attempted: 3, solved: 2, par2Ns: (14 + penalty) / 3 }, 2]);
  });

  it("give no PAR-2 where a timeout is unknown", () => {
    const { backends, virtualBest } = statisticsOf(
      database({ ...entry("a"), results: { A: { answer: "UNKNOWN", "time-in-ns": 1 } } }),
    );
    assert.deepEqual([backends[0].par2Ns, virtualBest.par2Ns], [null, null]);
  });

  it("say once that NeuroB throws on null times, which are no omission", () => {
    const { notes, omissions } = statisticsOf(
      ...[..."abc"].map((text) => database(entry(text, { A: ["TIMEOUT", null] }))),
    );
    assert.deepEqual([notes.length, omissions], [1, []]);
    assert.match(notes[0], /3 timeouts in 3 files.*throws.*check --fix/);
  });

  it("leave out a solved result without a time, and say so", () => {
    const { backends, omissions } = statisticsOf(database(entry("a", { A: ["VALID", null] })));
    assert.deepEqual([backends, omissions.length], [[], 1]);
  });

  it("call a fault an omission only where it leaves something out", () => {
    const sound = database(entry("a"));
    const outcome = (old: string, text: string) => {
      assert.ok(sound.includes(old), old);
      const { backends, omissions } = statisticsOf(sound.replace(old, text));
      return { isCounted: backends.length > 0, omissions: omissions.length };
    };
    for (const old of ["1.9.0", "CLASSICALB", "formalism", "sha512", entry("a").sha512, "timeout-in-ns"])
      assert.deepEqual(outcome(old, "1.8"), { isCounted: true, omissions: 0 }, old);
    for (const old of ["gathered-predicates", "predicate", "results", "answer", "VALID", "time-in-ns"])
      assert.deepEqual(outcome(`"${old}"`, '"other"'), { isCounted: false, omissions: 1 }, old);
  });

  it("name the versions and timeouts that they pool, and can part them", () => {
    const one = database(entry("a"));
    const other = one.replace("1.9.0", "1.10.0").replace("2500000000", "2500000001");
    assert.deepEqual(statisticsOf(one, database(entry("b"))).notes, []);
    assert.match(
      statisticsOf(one, other).notes.join(),
      /2 probcli versions: 1.10.0-final \(abc\) and 1.9.0.*2 timeouts: 2.5 s and 2.500000001 s/,
    );
    for (const by of ["probcli", "timeout"] as const)
      assert.equal(atOnce(groupsOf(setOf({ "a.json": one, "b.json": other }), by)).length, 2);
  });

  it("have the median that sorting gives", () => {
    const property = fc.property(
      fc.array(fc.nat(20), { minLength: 1, size: "large" }),
      fc.nat(20),
      fc.nat(30),
      (times, value, count) => {
        const sorted = [...times, ...Array(count).fill(value)].sort((a, b) => a - b);
        assert.equal(
          median(new Float64Array(times), { value, count }),
          (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2,
        );
      },
    );
    fc.assert(property, { seed: 1, numRuns: 300 });
  });

  it("never round a leak away", () =>
    assert.deepEqual([percentage(1, 1e5), percentage(12, 100), percentage(0, 0)], ["<0.1%", "12%", "0%"]));
});

describe("two sets", () => {
  const compare = (now: string, before: string) =>
    atOnce(matchSets(setOf({ "a.json": now }), setOf({ "b.json": before }))).comparison;
  const of = (results: Record<string, [string, number]>, backend = "A") =>
    database(...Object.entries(results).map(([text, result]) => entry(text, { [backend]: result })));

  it("are matched by text, and each backend's changes counted", () => {
    const { shared, onlyThere, backends, notes } = compare(
      of({
        g: ["VALID", 1],
        l: ["UNKNOWN", 1],
        c: ["INVALID", 1],
        s: ["VALID", 21],
        q: ["VALID", 4],
        same: ["SOLVABLE", 20],
        new: ["VALID", 1],
      }),
      of({
        g: ["TIMEOUT", null],
        l: ["VALID", 1],
        c: ["VALID", 1],
        s: ["VALID", 10],
        q: ["VALID", 10],
        same: ["VALID", 10],
        old: ["VALID", 1],
      }),
    );
    assert.deepEqual([shared, onlyThere, notes], [6, 1, []]);
    assert.deepEqual(backends, [
      {
        name: "A",
        compared: 6,
        crossChecked: 3,
        notRunHere: 0,
        notRunThere: 0,
        gained: 1,
        lost: 1,
        contradicted: 1,
        slowed: 1,
        quickened: 1,
      },
    ]);
  });

  const inMachines = (results: Record<string, Record<string, [string, number]>>) =>
    json(Object.fromEntries(Object.entries(results).map(([name, own]) => [name, machine([entry("x = 1", own)])])));
  const changes = (now: string, before: string) =>
    compare(now, before).backends.map((each) =>
      [each.name, ...changeKinds.filter((kind) => each[kind] > 0).map((kind) => `${kind} ${each[kind]}`)].join(", "),
    );
  const slow = { A: ["VALID", 230e6] as [string, number] };
  const quick = { A: ["VALID", 60e6] as [string, number] };

  it("do not call a text slowed because its quicker result, in another machine, is gone", () => {
    const whole = inMachines({ m: slow, n: quick });
    assert.deepEqual(changes(inMachines({ m: slow, n: {} }), whole), ["A, compared 1, notRunHere 1"]);
    assert.deepEqual(changes(whole, inMachines({ m: slow, n: {} })), ["A, compared 1, notRunThere 1"]);
    assert.deepEqual(changes(inMachines({ m: slow }), whole), ["A, compared 1"]);
  });

  it("show a loss in one machine, though another still solves the text", () =>
    assert.deepEqual(changes(inMachines({ m: quick, n: { A: ["TIMEOUT", 9] } }), inMachines({ m: quick, n: quick })), [
      "A, compared 1, lost 1",
    ]));

  it("are paired by text alone where the machine has another name", () =>
    assert.deepEqual(changes(inMachines({ m: quick, new: slow }), inMachines({ m: quick, old: quick })), [
      "A, compared 1, slowed 1",
    ]));

  it("count a backend that only one of them has as not run, and say so", () => {
    const now = of({ a: ["VALID", 1] }, "New");
    const before = of({ a: ["VALID", 1] }, "Old");
    assert.deepEqual(changes(now, before), ["New, notRunThere 1", "Old, notRunHere 1"]);
    const { notes, backends } = compare(now, before);
    assert.match(notes.join(), /^Not run.*"New" on 1 text in the other set and "Old" on 1 text here/);
    assert.deepEqual(
      changeKinds.filter((kind) => isKnown(backends[0], kind)),
      ["compared", "notRunHere", "notRunThere"],
    );
  });

  it("say where their versions, timeouts or a backend's settings differ", () => {
    const before = of({ a: ["TIMEOUT", null] }, "Z3[TIME_OUT=1]")
      .replace("1.9.0", "1.8.0")
      .replace("2500000000", "1000000");
    const { backends, notes } = compare(of({ a: ["VALID", 1] }, "Z3[TIME_OUT=2500]"), before);
    assert.equal(backends[0].gained, 1);
    assert.match(
      notes.join("\n"),
      /probcli version: 1.9.0.*1.8.0.*\n.*timeout: 2.5 s here, and 0.001 s.*\n.*is compared with "Z3\[TIME_OUT=1\]"/,
    );
  });
});

describe("a comparison's list", () => {
  const runs = (backend: string, ...results: [string, number][]) =>
    database(...results.map((result) => entry("a", { [backend]: result })));
  const sides = (now: string, old: string, criterion: Criterion) => {
    const { snapshot } = new Workspace({ "now.json": now, "old.json": old });
    const query = { paths: [`${root}/now.json`], against: [`${root}/old.json`] };
    return statisticsViewOf(snapshot, { ...query, list: { title: "", criteria: [criterion] } }).list.entries.map(
      (own) =>
        [own, own.other].map(
          ({ file, key, results: [{ backend, timeNs }] }) => `${file} ${key.index} ${backend} ${timeNs}`,
        ),
    );
  };

  it("gives the occurrence that counted in each set", () =>
    assert.deepEqual(
      sides(
        runs("A[2]", ["TIMEOUT", 9], ["VALID", 50], ["VALID", 70]),
        runs("A[1]", ["VALID", 40], ["VALID", 5], ["ERROR", 1]),
        {
          kind: "change",
          backend: "A[2]",
          change: "slowed",
        },
      ),
      [["now.json 1 A[2] 50", "old.json 1 A[2] 5"]],
    ));

  it("gives the answers that contradict, although others were quicker", () =>
    assert.deepEqual(
      sides(runs("A", ["SOLVABLE", 1], ["VALID", 8]), runs("A", ["INVALID", 7], ["SOLVABLE", 1]), {
        kind: "change",
        backend: "A",
        change: "contradicted",
      }),
      [["now.json 1 A 8", "old.json 0 A 7"]],
    ));

  it("gives the other set's entry for a shared text", () =>
    assert.deepEqual(sides(runs("A", ["VALID", 1]), runs("B", ["VALID", 2]), { kind: "shared" }), [
      ["now.json 0 A 1", "old.json 0 B 2"],
    ]));
});

describe("the view", () => {
  const { snapshot } = new Workspace({ "run/a.json": database(entry("a")), "docs/a.json": "{}" });
  const run = `${root}/run`;

  for (const [name, omissions, notes] of [
    ["old", ["old is gone."], []],
    ["run/old.pdump", ["run/old.pdump is gone."], []],
    ["docs", [], ["docs holds no predicate database."]],
    ["docs/a.json", [], ["docs/a.json holds no predicate database."]],
  ] as const)
    it(`says why ${name} gives nothing, alone, among others and as the other set`, () => {
      const path = `${root}/${name}`;
      const caveats = [
        statisticsViewOf(snapshot, { paths: [path] }),
        statisticsViewOf(snapshot, { paths: [run, path] }),
        statisticsViewOf(snapshot, { paths: [run], against: [path] }).against,
      ].map((figures) => [figures.predicates, figures.omissions, figures.notes]);
      assert.deepEqual(
        caveats,
        [0, 1, 0].map((predicates) => [predicates, omissions, notes]),
      );
    });

  it("tells folders of the same name apart", () => {
    const files = ["a/results", "b/results", "x/b/results", "a/a"].map((folder) => [
      `${folder}/db.json`,
      database(entry("a")),
    ]);
    const workspace = new Workspace(Object.fromEntries(files));
    const names = (roots: string[], ...paths: string[]) => {
      workspace.snapshot.setRoots(roots.map((each) => `${root}/${each}`));
      return statisticsViewOf(workspace.snapshot, { paths: paths.map((each) => `${root}/${each}`) }).covers;
    };
    assert.deepEqual(names(["a", "b"], "a/results", "b/results"), ["a/results", "b/results"]);
    assert.deepEqual(names(["b", "x/b"], "b/results", "x/b/results"), [`${root}/b/results`, `${root}/x/b/results`]);
    assert.deepEqual(names(["a"], "a", "a/a", "a/results"), [`${root}/a`, "a", "results"]);
  });

  it("gives each curve the shortest and the longest timeout of its backend", () => {
    const timed = (text: string, timeout?: number) => ({
      ...entry(text),
      results: {
        A: { answer: "VALID", "time-in-ns": 1, "timeout-in-ns": timeout },
        B: { answer: "VALID", "time-in-ns": 1 },
      },
    });
    const workspace = new Workspace({ "a.json": database(timed("a", 20), timed("b", 100), timed("c", 3), timed("d")) });
    const { cactus } = statisticsViewOf(workspace.snapshot, { paths: [root] });
    assert.deepEqual(
      cactus.map(({ timeoutsNs }) => timeoutsNs),
      [[3, 100], [], []],
    );
  });

  it("does not call a folder outside the workspace empty", () =>
    assert.match(
      statisticsViewOf(snapshot, { paths: [run], against: ["/"] }).against.omissions.join(),
      /not searched/,
    ));
});

describe("on random results", () => {
  const result = fc.tuple(
    fc.constantFrom("VALID", "INVALID", "SOLVABLE", "UNKNOWN", "TIMEOUT"),
    fc.constantFrom(0, 1, 10, 1000, 1e6, 3e9),
  );
  const anEntry = fc
    .tuple(fc.constantFrom(..."abcdef"), fc.dictionary(fc.constantFrom(..."ABC"), result))
    .map(([text, results]) => entry(text, results));
  const aFile = fc
    .tuple(fc.array(anEntry, { maxLength: 8 }), fc.array(anEntry, { maxLength: 3 }))
    .map(([m, n]) => json({ m: machine(m), n: machine(n) }));

  it("every count and point of the view leads to a list of that length", () => {
    const property = fc.property(aFile, aFile, aFile, fc.constantFrom(...groupings), (a, b, old, by) => {
      const { snapshot } = new Workspace({ "now/a.json": a, "now/sub/b.json": b, "old.json": old });
      const query = { paths: [`${root}/now`], against: [`${root}/old.json`], by };
      const view = statisticsViewOf(snapshot, query);
      const leads = (count: number, ...criteria: Criterion[]) =>
        assert.equal(
          statisticsViewOf(snapshot, { ...query, list: { title: "", criteria } }).list.total,
          count,
          json(criteria),
        );
      leads(view.predicates);
      leads(view.distinctPredicates, { kind: "distinct" });
      leads(view.contradictions, { kind: "contradiction" });
      leads(view.virtualBest.attempted - view.virtualBest.solved, { kind: "unsolved" });
      leads(view.predicates - view.virtualBest.attempted, { kind: "notRun" });
      leads(view.against.shared, { kind: "shared" });
      for (const { name: backend, answers, solved, ...rest } of view.backends) {
        leads(solved, { kind: "solved", backend });
        leads(rest.attempted, { kind: "answer", backend, answers: answerOrder });
        leads(rest.notRun, { kind: "answer", backend, answers: [missingAnswer] });
        for (const kind of ["unique", "fastest", "late", "outvoted"] as const) leads(rest[kind], { kind, backend });
        for (const answer in answers) leads(answers[answer], { kind: "answer", backend, answers: [answer] });
        assert.equal(view.cactus.find((line) => line.backend === backend).points.at(-1)?.solved ?? 0, solved);
      }
      for (const { backend, points } of view.cactus)
        for (const { solved, ns } of points) leads(solved, { kind: "solved", backend, withinNs: ns });
      for (const { name, virtualBest } of view.groups.largest)
        leads(virtualBest.solved, { kind: "group", by, name }, { kind: "solved" });
      for (const { name: backend, ...counts } of view.against.backends)
        for (const change of changeKinds) leads(counts[change], { kind: "change", backend, change });
      if (!view.scatter) return;
      const { x, y, cellsPerDecade, points, outcomes } = view.scatter;
      for (const outcome of duelOutcomes) leads(outcomes[outcome], { kind: "duel", x, y, outcome });
      const drawn = points.reduce((sum, { count }) => sum + count, 0);
      const ranBoth = [x, y].map((backend): Criterion => ({ kind: "answer", backend, answers: answerOrder }));
      leads(drawn, ...ranBoth);
      assert.equal(drawn + outcomes["not run"], view.predicates);
      for (const point of points)
        leads(
          point.count,
          { kind: "cell", backend: x, cell: point.x, cellsPerDecade },
          { kind: "cell", backend: y, cell: point.y, cellsPerDecade },
        );
    });
    fc.assert(property, { seed: 1, numRuns: 40 });
  });

  it("a set has not changed against itself", () => {
    const property = fc.property(aFile, (text) => {
      const set = setOf({ "a.json": text });
      const { shared, predicates, backends } = atOnce(matchSets(set, set)).comparison;
      assert.equal(shared, predicates);
      for (const backend of backends)
        for (const kind of changeKinds) assert.ok(kind === "compared" || backend[kind] === 0, kind);
    });
    fc.assert(property, { seed: 2, numRuns: 100 });
  });

  it("two sets that change places mirror each count", () => {
    const mirrors = {
      gained: "lost",
      slowed: "quickened",
      notRunHere: "notRunThere",
      compared: "compared",
      contradicted: "contradicted",
    };
    const property = fc.property(aFile, aFile, (a, b) => {
      const sets = [setOf({ "a.json": a }), setOf({ "b.json": b })];
      const forth = atOnce(matchSets(sets[0], sets[1])).comparison.backends;
      const back = atOnce(matchSets(sets[1], sets[0])).comparison.backends;
      assert.deepEqual(
        forth.map((each) => Object.keys(mirrors).map((kind) => each[kind])),
        back.map((each) => Object.values(mirrors).map((kind) => each[kind])),
      );
    });
    fc.assert(property, { seed: 3, numRuns: 200 });
  });
});

describe("a list", () => {
  it("is filtered by plain text, in the unescaped predicate", () => {
    const set = setOf({ "db.json": database(entry("A \\/ (b"), entry("c")) });
    const found = (text) =>
      atOnce(selectEntries(set.snapshot, set, { criteria: [], text })).flatMap(({ indexes }) => indexes);
    assert.deepEqual([found("a \\/ ("), found("m.mch"), found(".*")], [[0], [0, 1], []]);
  });

  it("comes in pages that run on across files", () => {
    const many = (prefix) => database(...Array.from({ length: 30 }, (_, index) => entry(`${prefix}${index}`)));
    const { snapshot } = new Workspace({ "a.json": many("a"), "b.json": many("b") });
    const { page, entries } = statisticsViewOf(snapshot, {
      paths: [root],
      list: { title: "", criteria: [], page: 9 },
    }).list;
    assert.deepEqual([page, entries.length, entries[0].label], [1, 10, "b20"]);
  });
});

describe("a backend in a plot", () => {
  it("keeps its colour when others are added, and shares its look with none", () => {
    const name = fc.oneof(fc.constantFrom("ProB", "Z3[TIME_OUT=2500]", "Z3[TIME_OUT=1]"), fc.string());
    const property = fc.property(fc.uniqueArray(name, { maxLength: 7 }), (names) => {
      const styles = seriesStyles(names);
      for (const each of names) assert.equal(styles.get(each).colour, seriesStyles([each]).get(each).colour);
      assert.equal(new Set([...styles.values()].map(({ colour, symbol }) => `${colour} ${symbol}`)).size, names.length);
    });
    fc.assert(property, { seed: 1, numRuns: 200 });
  });
});
