import fc from "fast-check";
import assert from "node:assert/strict";
import { groupsOf, statisticsOf as statisticsOfSet } from "../../../server/src/predicates";
import { atOnce, Workspace } from "../../support/fixture";
import { setOf, statisticsOf } from "../../support/predicates";
import { database, entry, json, machine } from "../../support/samples";

const second = 1e9;
const withResults = (text: string, results: object) => ({ ...entry(text), results });
const result = (answer: string, time: number, timeout?: number) => ({
  answer,
  "time-in-ns": time,
  "timeout-in-ns": timeout,
});

describe("scoring", () => {
  it("counts a missing result as unsolved, so a backend that was added late does not win", () => {
    const { backends, virtualBest, notes } = statisticsOf(
      database(
        entry("a", { Old: ["VALID", second], New: ["VALID", 0] }),
        ...[..."bcd"].map((text) => entry(text, { Old: ["VALID", second] })),
        withResults("never run", {}),
      ),
    );
    assert.deepEqual(
      backends.map(({ name, attempted, par2Ns, medianNs }) => [name, attempted, par2Ns / second, medianNs / second]),
      [
        ["New", 1, 3.75, 2.5],
        ["Old", 4, 1, 1],
      ],
    );
    assert.deepEqual(virtualBest, { attempted: 4, solved: 4, par2Ns: 0.75 * second });
    assert.match(notes.join(), /all 4 predicates: "New" has 1\. A missing result counts as unsolved/);
  });

  it("keeps a late answer solved at its full time, and gives the virtual best the lower score", () => {
    const { backends, virtualBest, notes } = statisticsOf(
      database(entry("a", { Late: ["VALID", 30 * second], Never: ["TIMEOUT", 3 * second] })),
    );
    assert.deepEqual(
      backends.map(({ solved, late, par2Ns }) => [solved, late, par2Ns / second]),
      [
        [1, 1, 30],
        [0, 0, 5],
      ],
    );
    assert.deepEqual([virtualBest.solved, virtualBest.par2Ns], [1, 5 * second]);
    assert.match(notes.join(), /^1 answer came after the timeout.*counts as solved/);
  });

  it("warns where one backend's failures are cheaper", () =>
    assert.match(
      statisticsOf(database(withResults("a", { A: result("VALID", 9, 10), B: result("TIMEOUT", 1, 1) }))).notes.join(),
      /different timeouts on 1 predicate/,
    ));

  it("makes no failure free under a timeout of zero", () =>
    assert.equal(statisticsOf(database(withResults("a", { A: result("ERROR", 1, 0) }))).backends[0].par2Ns, null));

  for (const [field, faulty] of Object.entries({ time: result("VALID", -1, 5), timeout: result("ERROR", 1, -5) }))
    it(`reports a negative ${field} as an error, and lets it win nothing`, () => {
      const text = database(withResults("a", { A: faulty, B: result("VALID", 3, 5) }));
      const [{ severity, message }, ...more] = new Workspace({ "db.json": text }).diagnostics("db.json");
      assert.deepEqual([severity, more], ["error", []]);
      assert.match(message, /from 0 to/);
      const { backends, virtualBest, omissions } = statisticsOf(text);
      assert.deepEqual(
        [backends.at(-1).fastest, virtualBest.par2Ns, omissions.length],
        [1, 3, Number(field === "time")],
      );
    });

  for (const field of ["time-in-ns", "timeout-in-ns"])
    it(`takes a ${field} up to the largest Java long, and none past it`, () => {
      const text = (value: string) =>
        database(entry("a", { A: ["VALID", 1] })).replace(new RegExp(`(?<="${field}":)\\d+`), value);
      const codes = (value: string) => new Workspace({ "db.json": text(value) }).codes();
      assert.deepEqual(codes("9223372036854775807"), []);
      for (const value of ["9223372036854777000", "1e19"]) assert.deepEqual(codes(value), ["schema-violation"]);
      assert.equal(statisticsOf(text("1e19")).omissions.length, Number(field === "time-in-ns"));
    });

  it("says who is outvoted, where a backend wins by answers that it is alone with", () => {
    const lone = (text: string) => entry(text, { A: ["INVALID", 1], B: ["VALID", 9], C: ["VALID", 9] });
    const tied = entry("e", { A: ["INVALID", 1], B: ["VALID", 9], C: ["SOLVABLE", 9] });
    const { backends, notes, contradictions } = statisticsOf(database(...[..."abcd"].map(lone), tied));
    assert.deepEqual([contradictions, backends.map(({ outvoted }) => outvoted)], [5, [4, 0, 0]]);
    assert.match(notes.join(), /contradict each other on 5 predicates: "A" is outvoted on 4\./);
    assert.match(statisticsOf(database(tied)).notes.join(), /on 1 predicate: each vote is tied/);
  });

  it("tells no contradiction from none that could be found", () => {
    const crossChecked = (a: string, b: string) =>
      statisticsOf(database(entry("a", { A: [a, 1], B: [b, 1] }))).crossChecked;
    assert.deepEqual(
      [crossChecked("SOLVABLE", "SOLVABLE"), crossChecked("VALID", "SOLVABLE"), crossChecked("VALID", "VALID")],
      [0, 0, 1],
    );
  });

  describe("of random results", () => {
    const aResult = fc
      .tuple(
        fc.constantFrom("VALID", "SOLVABLE", "UNKNOWN", "TIMEOUT"),
        fc.constantFrom(0, 7, second, 3 * second, 30 * second),
        fc.constantFrom(10, 2.5 * second, 2.5 * second, 60 * second, undefined),
      )
      .map((parts) => result(...parts));
    const entries = fc.array(fc.dictionary(fc.constantFrom(..."ABC"), aResult), { minLength: 1, maxLength: 6 });
    const machineOf = (all: object[]) => machine(all.map((results, index) => withResults(`${index}`, results)));

    it("never puts a backend before the virtual best, in the whole or in a group", () => {
      const property = fc.property(entries, entries, (m, n) => {
        const set = setOf({ "db.json": json({ m: machineOf(m), n: machineOf(n) }) });
        for (const { backends, virtualBest } of [atOnce(statisticsOfSet(set)), ...atOnce(groupsOf(set, "machine"))]) {
          for (const { par2Ns, solved } of backends) {
            assert.ok(solved <= virtualBest.solved);
            assert.ok(par2Ns === null || (virtualBest.par2Ns ?? Infinity) <= par2Ns);
          }
        }
      });
      fc.assert(property, { seed: 1, numRuns: 500 });
    });

    it("gives a missing result the figures of a timeout at the longest limit", () => {
      const longest = result("TIMEOUT", 60 * second, 60 * second);
      const timedOut = { A: longest, B: longest, C: longest };
      const figures = (all: object[]) => {
        const { backends, virtualBest } = statisticsOf(json({ m: machineOf([timedOut, ...all]) }));
        return [virtualBest, backends.map(({ solved, par2Ns, medianNs }) => [solved, par2Ns, medianNs])];
      };
      const property = fc.property(entries, (all) => {
        const run = all.filter((results) => Object.keys(results).length > 0);
        assert.deepEqual(figures(run), figures(run.map((results) => ({ ...timedOut, ...results }))));
      });
      fc.assert(property, { seed: 2, numRuns: 300 });
    });
  });
});

describe("results that count twice", () => {
  const notesOf = (files: Record<string, string>) => atOnce(statisticsOfSet(setOf(files))).notes.join("\n");
  const dump = "#source:m.mch\n1.5,2,-1.0,4:a\n-1,-1,-1,-1:b\n";
  const names = ["ProB", "Kodkod", "Z3", "SMT_SUPPORTED_INTERPRETER"].map((name) => `${name}[TIME_OUT=2500]`);
  const migrated = (text: string, times: number[]) =>
    entry(
      text,
      Object.fromEntries(
        times.map((ns, at) => [names[at], ns < 0 ? ["TIMEOUT", 2.5 * second] : ["SOLVABLE", ns]]).reverse(),
      ),
    );

  it("are named, where a dump lies beside its migrated and repaired JSON", () =>
    assert.match(
      notesOf({ "a.json": database(migrated("a", [1, 2, -1, 4]), migrated("b", [-1, -1, -1, -1])), "a.pdump": dump }),
      /^The same results are counted twice: 1 solved entry is a copy of another, such as in a.json and in a.pdump/,
    ));

  it("are named within one file", () =>
    assert.match(notesOf({ "a.pdump": dump + dump }), /1 solved entry .* within a.pdump/));

  it("are not a second run, another machine, or two timeouts of a repeated predicate", () =>
    assert.equal(
      notesOf({
        "a.pdump": `${dump}-1,-1,-1,-1:b\n`,
        "b.pdump": "#source:m.mch\n2,1,-1.0,4:a\n1,2,-1.0,5:a\n",
        "c.pdump": dump.replace("m.mch", "n.mch"),
      }),
      "",
    ));
});
