// Compares two sets by predicate text: what they share, and what changed from the other set to this one.

import { asPart, type Steps } from "../../core/steps";
import { addTo, groupBy, remembered } from "../../base/groups";
import { count, quote, someOf } from "../../base/quote";
import {
  changeKinds,
  notableFactor,
  shortName,
  type ChangeKind,
  type Criterion,
  type SetComparison,
} from "../view-data";
import { eachRow, rowAt, type CountedResult, type EntryRow, type ResultSet } from "./rows";
import { Conditions, omissionsOf } from "./statistics";
import type { ResultTable } from "./table";
import { byName } from "./tally";

/** Where each text of a set occurs. */
class TextIndex {
  readonly backends = new Set<string>();
  readonly conditions = new Conditions();
  /** The latest occurrence of a text. Each occurrence names the one before it, or -1. */
  readonly latest = new Map<number, number>();
  readonly tables: ResultTable[] = [];
  private readonly indexes: number[] = [];
  private readonly earlier: number[] = [];

  add(row: EntryRow): void {
    for (const { backend } of row.results) this.backends.add(backend);
    this.conditions.add(row);
    this.earlier.push(this.latest.get(row.textKey) ?? -1);
    this.indexes.push(row.index);
    this.latest.set(row.textKey, this.tables.push(row.table) - 1);
  }

  /** In the order of the set. */
  placesOf(textKey: number): number[] {
    const places: number[] = [];
    for (let at = this.latest.get(textKey) ?? -1; at >= 0; at = this.earlier[at] ?? -1) places.push(at);
    return places.reverse();
  }

  rowAt(place: number): EntryRow {
    return rowAt(this.tables[place] as ResultTable, this.indexes[place] ?? 0);
  }

  isAt(place: number, { table, index }: EntryRow): boolean {
    return this.tables[place] === table && this.indexes[place] === index;
  }

  resultsByBackend(places: readonly number[]): Map<string, PlacedResult[]> {
    const results = new Map<string, PlacedResult[]>();
    for (const place of places)
      for (const result of this.rowAt(place).results) addTo(results, result.backend, { place, result });
    return results;
  }
}

export interface MatchedSets {
  readonly comparison: SetComparison;
  readonly otherBackends: readonly string[];
  isShared(textKey: number): boolean;
  /** Whether the row's text has that change, and the row is the occurrence of the text that counted. */
  standsFor(row: EntryRow, backend: string, change: ChangeKind | "compared"): boolean;
  /** The other set's entry for a row that meets the criteria: the one that counted for a change, or else the last. */
  counterpartOf(row: EntryRow, criteria: readonly Criterion[]): EntryRow | undefined;
  /** What this set calls a backend of the other. */
  ownNameOf(backend: string): string;
}

/** What a backend made of one text in both sets. The occurrences that counted are given by their place in a `TextIndex`. */
interface Outcome {
  readonly change: ChangeKind | undefined;
  readonly now: number;
  readonly before: number;
}

interface PlacedResult {
  readonly result: CountedResult;
  readonly place: number;
}

/** A text may occur several times in a set. It is judged once, by a backend's best result on it. */
export function* matchSets(set: ResultSet, other: ResultSet): Steps<MatchedSets> {
  const [ours, theirs] = [new TextIndex(), new TextIndex()];
  yield* asPart(
    eachRow(set, (row) => ours.add(row)),
    0,
    3,
  );
  yield* asPart(
    eachRow(other, (row) => theirs.add(row)),
    1,
    3,
  );
  const partners = partnersOf(ours.backends, theirs.backends);
  const outcomes = new Map<string, Map<number, Outcome>>();
  let [shared, seen] = [0, 0];
  for (const textKey of ours.latest.keys()) {
    if (++seen % 500 === 0) yield (2 + seen / ours.latest.size) / 3;
    if (!theirs.latest.has(textKey)) continue;
    const places = ours.placesOf(textKey);
    shared += places.length;
    const earlier = theirs.resultsByBackend(theirs.placesOf(textKey));
    for (const [backend, now] of ours.resultsByBackend(places)) {
      const before = earlier.get(partners.get(backend) ?? backend);
      if (before) remembered(outcomes, backend, () => new Map()).set(textKey, outcomeOf(before, now));
    }
  }
  const backends = [...outcomes].map(([name, byText]) => {
    const counts = Object.fromEntries(changeKinds.map((kind) => [kind, 0])) as Record<ChangeKind, number>;
    for (const { change } of byText.values()) if (change) counts[change]++;
    return { name, compared: byText.size, ...counts };
  });
  const notes = [
    ...noteOnOverlap(set, other),
    ...differencesBetween(ours, theirs),
    ...notesOnBackends(ours, theirs, partners),
  ];
  const comparison = {
    predicates: theirs.tables.length,
    shared,
    backends: backends.sort(byName),
    omissions: omissionsOf(other),
    notes,
  };
  const ownNames = new Map([...partners].map(([own, partner]) => [partner, own]));
  return {
    comparison,
    otherBackends: [...theirs.backends].sort(),
    isShared: (textKey) => theirs.latest.has(textKey),
    standsFor(row, backend, change) {
      const outcome = outcomes.get(backend)?.get(row.textKey);
      return !!outcome && (change === "compared" || change === outcome.change) && ours.isAt(outcome.now, row);
    },
    counterpartOf({ textKey }, criteria) {
      const change = criteria.find((criterion) => criterion.kind === "change");
      const place = change ? outcomes.get(change.backend)?.get(textKey)?.before : theirs.latest.get(textKey);
      return place === undefined ? undefined : theirs.rowAt(place);
    },
    ownNameOf: (backend) => ownNames.get(backend) ?? backend,
  };
}

function outcomeOf(before: readonly PlacedResult[], now: readonly PlacedResult[]): Outcome {
  const [verdictBefore, verdictNow] = [verdictOf(before), verdictOf(now)];
  if (verdictBefore && verdictNow && verdictBefore.result.answer !== verdictNow.result.answer)
    return { change: "contradicted", before: verdictBefore.place, now: verdictNow.place };
  const [bestBefore, bestNow] = [bestOf(before), bestOf(now)];
  const change = changeBetween(solvingTime(bestBefore), solvingTime(bestNow));
  return { change, before: bestBefore.place, now: bestNow.place };
}

function changeBetween(timeBefore: number, timeNow: number): ChangeKind | undefined {
  if (timeBefore === Infinity) return timeNow < Infinity ? "gained" : undefined;
  if (timeNow === Infinity) return "lost";
  if (timeNow > notableFactor * timeBefore) return "slowed";
  return timeBefore > notableFactor * timeNow ? "quickened" : undefined;
}

function solvingTime({ result }: PlacedResult): number {
  return result.solved ? result.timeNs : Infinity;
}

function bestOf(results: readonly PlacedResult[]): PlacedResult {
  return results.reduce((best, each) => (solvingTime(each) < solvingTime(best) ? each : best));
}

/** The best result that says VALID or INVALID. Undefined where none does, or they disagree. */
function verdictOf(results: readonly PlacedResult[]): PlacedResult | undefined {
  const definite = results.filter(({ result }) => result.answer === "VALID" || result.answer === "INVALID");
  const answer = definite[0]?.result.answer;
  return answer && definite.every(({ result }) => result.answer === answer) ? bestOf(definite) : undefined;
}

/** A backend whose settings changed has another key. It is the same one where each set has just one of that name. */
function partnersOf(ours: ReadonlySet<string>, theirs: ReadonlySet<string>): Map<string, string> {
  const others = groupBy(theirs, shortName);
  const partners = new Map<string, string>();
  for (const [name, [own = "", ...more]] of groupBy(ours, shortName)) {
    const [other, ...rivals] = others.get(name) ?? [];
    if (other !== undefined && other !== own && more.length + rivals.length === 0) partners.set(own, other);
  }
  return partners;
}

/** A folder compared with one within it would seem to leak. */
function noteOnOverlap(set: ResultSet, other: ResultSet): string[] {
  const paths = new Set(other.tables.map(({ path }) => path));
  const both = set.tables.filter(({ path }) => paths.has(path)).length;
  return both > 0 ? [`${count(both, "file is", "files are")} in both sets, and so shared as a matter of course.`] : [];
}

function differencesBetween(ours: TextIndex, theirs: TextIndex): string[] {
  const others = theirs.conditions.named();
  return ours.conditions.named().flatMap(({ noun, names }, index) => {
    const other = others[index]?.names ?? [];
    if (names.length === 0 || other.length === 0 || names.join() === other.join()) return [];
    return `The sets differ in their ${noun}: ${someOf(names)} here, and ${someOf(other)} in the other.`;
  });
}

function notesOnBackends(ours: TextIndex, theirs: TextIndex, partners: ReadonlyMap<string, string>): string[] {
  if (ours.tables.length === 0 || theirs.tables.length === 0) return [];
  const paired = new Set([...partners].flat());
  const lone = [...ours.backends, ...theirs.backends].filter(
    (name) => !paired.has(name) && ours.backends.has(name) !== theirs.backends.has(name),
  );
  return [
    ...[...partners].map(([own, other]) => `${quote(own)} is compared with ${quote(other)}.`),
    ...(lone.length > 0 ? [`Not compared, being in one set only: ${someOf(lone, quote)}.`] : []),
  ];
}
