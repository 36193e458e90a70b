// Compares two sets by predicate text: what they share, and what changed from the other set to this one.

import { asPart, type Steps } from "../../core/steps";
import { groupBy, remembered } from "../../syntax/groups";
import { count, quote } from "../../syntax/quote";
import { changeKinds, shortName, type ChangeKind, type SetComparison } from "../view-data";
import { eachRow, rowAt, type CountedResult, type EntryRow, type ResultSet } from "./rows";
import { Conditions, omissionsOf, someOf } from "./statistics";
import type { ResultTable } from "./table";
import { byName } from "./tally";

/** Solver times vary between runs, so only this factor counts as a change. */
const notableFactor = 2;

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

  rowsOf(textKey: number): EntryRow[] {
    const rows: EntryRow[] = [];
    for (let at = this.latest.get(textKey) ?? -1; at >= 0; at = this.earlier[at] ?? -1)
      rows.push(rowAt(this.tables[at] as ResultTable, this.indexes[at] ?? 0));
    return rows;
  }
}

export interface MatchedSets {
  readonly comparison: SetComparison;
  isShared(textKey: number): boolean;
  /** The texts that the backend was compared on, each with its change if it has one. */
  readonly changes: ReadonlyMap<string, ReadonlyMap<number, ChangeKind | undefined>>;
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
  const changes = new Map<string, Map<number, ChangeKind | undefined>>();
  let [shared, seen] = [0, 0];
  for (const textKey of ours.latest.keys()) {
    if (++seen % 500 === 0) yield (2 + seen / ours.latest.size) / 3;
    if (!theirs.latest.has(textKey)) continue;
    const rows = ours.rowsOf(textKey);
    shared += rows.length;
    const earlier = resultsByBackend(theirs.rowsOf(textKey));
    for (const [backend, now] of resultsByBackend(rows)) {
      const before = earlier.get(partners.get(backend) ?? backend);
      if (before) remembered(changes, backend, () => new Map()).set(textKey, changeBetween(before, now));
    }
  }
  const backends = [...changes].map(([name, byText]) => {
    const counts = Object.fromEntries(changeKinds.map((kind) => [kind, 0])) as Record<ChangeKind, number>;
    for (const change of byText.values()) if (change) counts[change]++;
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
  const { latest } = theirs;
  return { comparison, changes, isShared: (textKey) => latest.has(textKey) };
}

function resultsByBackend(rows: readonly EntryRow[]): Map<string, CountedResult[]> {
  return groupBy(
    rows.flatMap(({ results }) => results),
    ({ backend }) => backend,
  );
}

function changeBetween(before: readonly CountedResult[], now: readonly CountedResult[]): ChangeKind | undefined {
  const [timeBefore, timeNow] = [bestTime(before), bestTime(now)];
  if (timeBefore === Infinity) return timeNow < Infinity ? "gained" : undefined;
  if (timeNow === Infinity) return "lost";
  if (verdictOf(before) * verdictOf(now) < 0) return "contradicted";
  if (timeNow > notableFactor * timeBefore) return "slowed";
  return timeBefore > notableFactor * timeNow ? "quickened" : undefined;
}

function bestTime(results: readonly CountedResult[]): number {
  return results.reduce((best, { solved, timeNs }) => (solved ? Math.min(best, timeNs) : best), Infinity);
}

/** 1 for VALID, -1 for INVALID, and 0 for neither or both. */
function verdictOf(results: readonly CountedResult[]): number {
  const says = (wanted: string): number => Number(results.some(({ answer }) => answer === wanted));
  return says("VALID") - says("INVALID");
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
    ...(lone.length > 0 ? [`Not compared, being in one set only: ${someOf(lone.map(quote))}.`] : []),
  ];
}
