// Sums up a set of files, whole or by group, and says what the sums leave out or pool.

import { relativeTo } from "../../core/paths";
import type { Steps } from "../../base/steps";
import { byText, remembered } from "../../base/groups";
import { count, oneLine, quote, someOf } from "../../base/quote";
import type { Figures, GroupFigures, EntryGrouping, Statistics } from "../view-data";
import { Copies } from "./copies";
import { FirstSeen } from "../first-seen";
import { eachRow, grouperOf, recordCount, timeoutName, type EntryRow, type ResultSet } from "./rows";
import { Tally } from "./tally";

/** Under what the results were measured. */
export class Conditions {
  private readonly versions = new Set<string>();
  private readonly timeouts = new Set<number>();
  private latestTimeout = -1;
  /** Entries on which the backends were not all allowed the same time. */
  unequalEntries = 0;

  add({ version, results }: EntryRow): void {
    if (results.length > 0) this.versions.add(version);
    for (const { timeoutNs } of results)
      if (timeoutNs !== this.latestTimeout) this.timeouts.add((this.latestTimeout = timeoutNs));
    if (results.some(({ timeoutNs }) => timeoutNs < this.latestTimeout || timeoutNs > this.latestTimeout))
      this.unequalEntries++;
  }

  /** By what they are called in a sentence. */
  named(): { noun: string; by: EntryGrouping; names: string[] }[] {
    return [
      {
        noun: "probcli version",
        by: "probcli",
        names: [...this.versions].map((name) => oneLine(name) || "unknown").sort(),
      },
      { noun: "timeout", by: "timeout", names: [...new Float64Array([...this.timeouts]).sort()].map(timeoutName) },
    ];
  }
}

export function* statisticsOf(set: ResultSet): Steps<Statistics> {
  const [tally, conditions, copies] = [new Tally(), new Conditions(), new Copies(set)];
  const texts = new FirstSeen(recordCount(set));
  yield* eachRow(set, (row) => {
    tally.add(row);
    conditions.add(row);
    copies.add(row);
    texts.note(row.textKey);
  });
  const figures = tally.figures();
  return {
    files: set.tables.length,
    machines: new Set(set.tables.flatMap(({ machines }) => machines)).size,
    distinctPredicates: texts.size,
    ...figures,
    omissions: omissionsOf(set),
    notes: [
      ...copies.notes(),
      ...notesOnResults(figures),
      ...notesOnConditions(conditions),
      ...notesOnTimes(figures, set),
    ],
  };
}

export function* groupsOf(set: ResultSet, by: EntryGrouping): Steps<GroupFigures[]> {
  const tallies = new Map<string, Tally>();
  const groupOf = grouperOf(set, by);
  yield* eachRow(set, (row) => remembered(tallies, groupOf(row), () => new Tally()).add(row));
  const groups: GroupFigures[] = [];
  for (const [name, tally] of tallies) {
    groups.push({ name, ...tally.figures() });
    yield 1;
  }
  return groups.sort((a, b) => byText(a.name, b.name));
}

export function omissionsOf({ tables, base }: ResultSet): string[] {
  return tables.flatMap(({ path, failure, incomplete }) => {
    if (failure) return `${relativeTo(base, path)} is left out. ${failure}`;
    if (incomplete === 0) return [];
    return `${relativeTo(base, path)} has ${count(incomplete, "incomplete record")}. What lacks a predicate, a known answer or a time is left out.`;
  });
}

function* notesOnResults({ backends, virtualBest, contradictions }: Figures): Generator<string> {
  const shares = backends
    .filter(({ attempted }) => attempted < virtualBest.attempted)
    .map(({ name, attempted }) => `${quote(name)} has ${attempted.toLocaleString("en-US")}`);
  if (shares.length > 0)
    yield (
      `Not every backend has a result for all ${count(virtualBest.attempted, "predicate")}: ${someOf(shares)}. ` +
      "A missing result counts as unsolved, under the longest timeout."
    );
  const votes = backends
    .filter(({ outvoted }) => outvoted > 0)
    .map(({ name, outvoted }) => `${quote(name)} is outvoted on ${outvoted.toLocaleString("en-US")}`);
  if (contradictions > 0)
    yield (
      `The backends contradict each other on ${count(contradictions, "predicate")}: ${someOf(votes) || "each vote is tied"}. ` +
      "A wrong answer counts as solved, and can improve a rank."
    );
}

function* notesOnConditions(conditions: Conditions): Generator<string> {
  for (const { noun, by, names } of conditions.named())
    if (names.length > 1)
      yield `The figures pool ${count(names.length, noun)}: ${someOf(names)}. Group by ${by} to part them.`;
  if (conditions.unequalEntries > 0)
    yield (
      `The backends had different timeouts on ${count(conditions.unequalEntries, "predicate")}. ` +
      "A shorter timeout makes a failure cheaper, so do not rank them by PAR-2."
    );
}

function* notesOnTimes({ backends }: Figures, { tables }: ResultSet): Generator<string> {
  const lateAnswers = backends.reduce((sum, { late }) => sum + late, 0);
  if (lateAnswers > 0)
    yield `${count(lateAnswers, "answer")} came after the timeout. A late answer counts as solved, and scores its full time.`;
  const affected = tables.filter(({ nullTimes }) => nullTimes > 0);
  const total = affected.reduce((sum, { nullTimes }) => sum + nullTimes, 0);
  if (total > 0)
    yield (
      `${count(total, "timeout")} in ${count(affected.length, "file")} ${total === 1 ? "has" : "have"} a null time, counted here as the time allowed. ` +
      `NeuroB's reader throws on the null. Repair it with "plumbline check --fix", or "Apply Safe Fixes to Folder" in the editor.`
    );
}
