// Compares two sets: which predicate texts they share, and what changed from the other set to this one.

import { asPart, type Steps } from "../../base/steps";
import { addTo, byText, groupBy, oncePer, remembered } from "../../base/groups";
import { count, quote, someOf } from "../../base/quote";
import {
  changeKinds,
  notableFactor,
  shortName,
  type BackendChanges,
  type ChangeKind,
  type Criterion,
  type SetComparison,
} from "../view-data";
import { eachRow, rowAt, type CountedResult, type EntryRow, type ResultSet } from "./rows";
import { Conditions, omissionsOf } from "./statistics";

/** An entry. Its row is made when it is needed, since a million rows would not fit in memory. */
type Occurrence = Pick<EntryRow, "table" | "index" | "machine" | "textKey">;

interface TextIndex {
  readonly byText: Map<number, Occurrence[]>;
  readonly backends: Set<string>;
  readonly conditions: Conditions;
  entries: number;
}

export interface MatchedSets {
  readonly comparison: SetComparison;
  readonly otherBackends: readonly string[];
  isShared(textKey: number): boolean;
  /** Whether the row's text has that change, and the row is the occurrence of the text that counted. */
  standsFor(row: EntryRow, backend: string, change: ChangeKind): boolean;
  /** The other set's entry for a row that meets the criteria: the one that counted for a change, or else the last, of the same machine if possible. */
  counterpartOf(row: EntryRow, criteria: readonly Criterion[]): EntryRow | undefined;
  /** What this set calls a backend of the other. */
  ownNameOf(backend: string): string;
}

interface PlacedResult {
  readonly result: CountedResult;
  readonly place: Occurrence;
}

/** What became of a text for one backend, and the two occurrences that show it. */
type Outcome = [kind: ChangeKind | "crossChecked", now: Occurrence, before: Occurrence];

/** The occurrences that show one kind of outcome, one of each set for a text. A million pairs would be slow to make. */
type Witnesses = Record<"now" | "before", Occurrence[]>;
const placesByText = oncePer(({ now }: Witnesses) => new Map(now.map(({ textKey }, at) => [textKey, at])));

/** A text counts once for each kind of change, however many machines have it. */
export function* matchSets(set: ResultSet, other: ResultSet): Steps<MatchedSets> {
  const ours = yield* asPart(indexOf(set), 0, 3);
  const theirs = yield* asPart(indexOf(other), 1, 3);
  const ownNames = ownNamesOf(ours.backends, theirs.backends);
  const ownNameOf = (backend: string): string => ownNames.get(backend) ?? backend;
  /** By backend and kind. */
  const outcomes = new Map<string, Map<Outcome[0], Witnesses>>();
  const note = (backend: string, [kind, now, before]: Outcome): void => {
    const byKind = remembered(outcomes, backend, () => new Map());
    const known = remembered(byKind, kind, () => ({ now: [], before: [] }));
    const at = known.now.length - Number(known.now.at(-1)?.textKey === now.textKey);
    [known.now[at], known.before[at]] = [now, before];
  };
  const witness = (side: keyof Witnesses, backend: string, kind: ChangeKind, text: number): Occurrence | undefined => {
    const known = outcomes.get(backend)?.get(kind);
    return known?.[side][placesByText(known).get(text) ?? -1];
  };
  let shared = 0;
  let onlyThere = theirs.entries;
  let seen = 0;
  for (const [textKey, here] of ours.byText) {
    if (++seen % 500 === 0) yield (2 + seen / ours.byText.size) / 3;
    const there = theirs.byText.get(textKey);
    if (!there) continue;
    shared += here.length;
    onlyThere -= there.length;
    for (const [now, before] of pairsOf(here, there)) noteOutcomes(now, before, ownNameOf, note);
  }
  const backends = [...outcomes].map(([name, byKind]) => {
    const counts = [...changeKinds, "crossChecked" as const].map((kind) => [kind, byKind.get(kind)?.now.length ?? 0]);
    return { name, ...Object.fromEntries(counts) } as BackendChanges;
  });
  backends.sort((a, b) => byText(a.name, b.name));
  const notes = [...notesOnSets(set, other, backends), ...notesOnConditions(ours, theirs, ownNames)];
  const lastByMachine = oncePer((all: Occurrence[]) => new Map(all.map((each) => [each.machine, each])));
  const lastThere = ({ textKey, machine }: EntryRow): Occurrence | undefined => {
    const all = theirs.byText.get(textKey) ?? [];
    return (all.length > 1 && lastByMachine(all).get(machine)) || all.at(-1);
  };
  return {
    comparison: { predicates: theirs.entries, shared, onlyThere, backends, omissions: omissionsOf(other), notes },
    otherBackends: [...theirs.backends].sort(),
    isShared: (textKey) => theirs.byText.has(textKey),
    standsFor({ table, index, textKey }, backend, change) {
      const now = witness("now", backend, change, textKey);
      return now?.table === table && now.index === index;
    },
    counterpartOf(row, criteria) {
      const wanted = criteria.find((criterion) => criterion.kind === "change");
      const found = wanted ? witness("before", wanted.backend, wanted.change, row.textKey) : lastThere(row);
      return found && rowAt(found.table, found.index);
    },
    ownNameOf,
  };
}

function* indexOf(set: ResultSet): Steps<TextIndex> {
  const found: TextIndex = { byText: new Map(), backends: new Set(), conditions: new Conditions(), entries: 0 };
  yield* eachRow(set, (row) => {
    const { table, index, machine, textKey } = row;
    addTo(found.byText, textKey, { table, index, machine, textKey });
    for (const { backend } of row.results) found.backends.add(backend);
    found.conditions.add(row);
    found.entries++;
  });
  return found;
}

/** A text's occurrences meet those of the same machine. What is then left of both sets is paired by its text alone. */
function pairsOf(here: Occurrence[], there: Occurrence[]): [Occurrence[], Occurrence[]][] {
  if (here.length === 1 && there.length === 1) return [[here, there]];
  const ours = groupBy(here, ({ machine }) => machine);
  const theirs = groupBy(there, ({ machine }) => machine);
  const pairs = [...ours].map(([machine, own]): [Occurrence[], Occurrence[]] => [own, theirs.get(machine) ?? []]);
  pairs.push([here.filter(({ machine }) => !theirs.has(machine)), there.filter(({ machine }) => !ours.has(machine))]);
  return pairs.filter(([now, before]) => now.length > 0 && before.length > 0);
}

/** By backend. Where a side has the text several times, its best result counts. */
function noteOutcomes(
  here: readonly Occurrence[],
  there: readonly Occurrence[],
  ownNameOf: (backend: string) => string,
  note: (backend: string, outcome: Outcome) => void,
): void {
  const ours = resultsByBackend(here, String);
  const theirs = resultsByBackend(there, ownNameOf);
  for (const [backend, before] of theirs)
    if (!ours.has(backend)) note(backend, ["notRunHere", here[0] as Occurrence, bestOf(before).place]);
  for (const [backend, now] of ours) {
    const before = theirs.get(backend);
    if (before) for (const outcome of changesBetween(before, now)) note(backend, outcome);
    else note(backend, ["notRunThere", bestOf(now).place, there[0] as Occurrence]);
  }
}

/** It does without `addTo`, whose lists V8 has learned from the index to put into the old heap. */
function resultsByBackend(all: readonly Occurrence[], nameOf: (name: string) => string): Map<string, PlacedResult[]> {
  const results = new Map<string, PlacedResult[]>();
  for (const place of all)
    for (const result of rowAt(place.table, place.index).results)
      remembered(results, nameOf(result.backend), () => []).push({ place, result });
  return results;
}

function* changesBetween(before: readonly PlacedResult[], now: readonly PlacedResult[]): Generator<Outcome> {
  const bestBefore = bestOf(before);
  const bestNow = bestOf(now);
  yield ["compared", bestNow.place, bestBefore.place];
  const verdictBefore = verdictOf(before);
  const verdictNow = verdictOf(now);
  if (verdictBefore && verdictNow) yield ["crossChecked", verdictNow.place, verdictBefore.place];
  const change = changeInTime(solvingTime(bestBefore), solvingTime(bestNow));
  if (verdictBefore && verdictNow && verdictBefore.result.answer !== verdictNow.result.answer)
    yield ["contradicted", verdictNow.place, verdictBefore.place];
  else if (change) yield [change, bestNow.place, bestBefore.place];
}

function changeInTime(timeBefore: number, timeNow: number): ChangeKind | undefined {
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

/**
 * This set's names for the other's backends, where they differ. A backend whose settings changed has another key. It is
 * the same one where each set has just one of that name.
 */
function ownNamesOf(ours: ReadonlySet<string>, theirs: ReadonlySet<string>): Map<string, string> {
  const others = groupBy(theirs, shortName);
  const ownNames = new Map<string, string>();
  for (const [name, [own = "", ...more]] of groupBy(ours, shortName)) {
    const [other, ...rivals] = others.get(name) ?? [];
    if (other !== undefined && other !== own && more.length + rivals.length === 0) ownNames.set(other, own);
  }
  return ownNames;
}

function* notesOnSets(set: ResultSet, other: ResultSet, backends: readonly BackendChanges[]): Generator<string> {
  // A folder compared with one within it would seem to leak.
  const paths = new Set(other.tables.map(({ path }) => path));
  const both = set.tables.filter(({ path }) => paths.has(path)).length;
  if (both > 0) yield `${count(both, "file is", "files are")} in both sets, and so shared as a matter of course.`;
  const gaps = backends.flatMap(({ name, notRunHere, notRunThere }) => [
    ...(notRunHere > 0 ? [`${quote(name)} on ${count(notRunHere, "text")} here`] : []),
    ...(notRunThere > 0 ? [`${quote(name)} on ${count(notRunThere, "text")} in the other set`] : []),
  ]);
  if (gaps.length > 0) yield `Not run, and so neither gained nor lost: ${someOf(gaps)}.`;
}

function* notesOnConditions(ours: TextIndex, theirs: TextIndex, ownNames: Map<string, string>): Generator<string> {
  const others = theirs.conditions.named();
  for (const [index, { noun, names }] of ours.conditions.named().entries()) {
    const other = others[index]?.names ?? [];
    if (names.length > 0 && other.length > 0 && names.join() !== other.join())
      yield `The sets differ in their ${noun}: ${someOf(names)} here, and ${someOf(other)} in the other.`;
  }
  for (const [theirName, own] of ownNames) yield `${quote(own)} is compared with ${quote(theirName)}.`;
}
