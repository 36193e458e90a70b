import type { Place } from "../../syntax/region";
import type { SourceFile } from "../../syntax/source";
import type { Problem, Rule } from "../../core/rule";
import { groupBy } from "../../base/groups";
import { count } from "../../base/quote";
import { lastAtOrBefore, type TextEdit } from "../../syntax/text";
import { entrySpan, type Database, type Machine, type PlacedMachine } from "../database";
import { FirstSeen } from "../first-seen";
import { regionOf } from "../regions";
import { databaseWith, hashOfTrue } from "./examples";

export const duplicatePredicate: Rule = {
  code: "duplicate-predicate",
  severity: "info",
  what: "Reports a predicate that occurs twice in one machine.",
  why: "It counts twice in statistics, and can end up in both the training and the test set.",
  example: databaseWith(`
  { "predicate": "true", "results": {}, "sha512": "${hashOfTrue}" },
  { "predicate": "true", "results": {}, "sha512": "${hashOfTrue}" }
                 ^^^^^^ duplicate-predicate`),
  check: { predicates: repeatsIn, pdump: repeatsIn },
};

function* repeatsIn(database: Database): Generator<Problem> {
  const { file, format } = database;
  const repeats = repeatedEntries(database);
  if (!repeats[0]) return;
  const placeOf = (entry: PlacedEntry): Place =>
    format === "pdump"
      ? { at: entrySpan(entry, entry.index) }
      : { region: regionOf(file, entry, entry.index), at: ["predicate"] };
  const size = repeats.length;
  const title =
    size > 1 ? `Remove all ${count(size, "repeat")}, with their results` : "Remove this repeat, with its results";
  const entries = repeats.map(({ repeat }) => repeat);
  const edits = (): TextEdit[] =>
    format === "pdump" ? entries.map((each) => removalOfLine(file, each)) : removalOf(entries);
  yield {
    ...placeOf(repeats[0].repeat),
    message: `This machine has the same predicate earlier.${size > 1 ? ` This file has ${count(size, "such repeat")}.` : ""}`,
    related: [{ ...placeOf(repeats[0].first), message: "Its first occurrence." }],
    count: size,
    rewrites: () => [{ title, size, edits }],
  };
}

/** With the line break before it, which a repeat always has. */
function removalOfLine({ text }: SourceFile, entry: PlacedEntry): TextEdit {
  const { start, end } = entrySpan(entry, entry.index);
  return { start: start - (text.slice(start - 2, start) === "\r\n" ? 2 : 1), end, text: "" };
}

/** An entry leaves with the comma before it. Those that begin their list have none, and take the one after. */
function removalOf(entries: readonly PlacedEntry[]): TextEdit[] {
  return [...groupBy(entries, ({ start }) => start).values()].flatMap((own) =>
    own.map((entry, removedBefore) => {
      const { index, machine } = entry;
      const { start, end } = entrySpan(entry, index);
      if (removedBefore < index) return { start: entrySpan(entry, index - 1).end, end, text: "" };
      return { start, end: index + 1 < machine.entries.length ? entrySpan(entry, index + 1).start : end, text: "" };
    }),
  );
}

interface PlacedEntry extends PlacedMachine {
  readonly index: number;
}

function repeatedEntries({ machines, machineStarts }: Database): { first: PlacedEntry; repeat: PlacedEntry }[] {
  const repeats: { first: PlacedEntry; repeat: PlacedEntry }[] = [];
  const seen = new FirstSeen(machines.reduce((sum, { entries }) => sum + entries.length, 0));
  /** Entries are numbered through the whole file. These are the numbers at which the machines begin. */
  const firstNumbers: number[] = [];
  const entryNumbered = (number: number): PlacedEntry => {
    const at = lastAtOrBefore(firstNumbers, number, (first) => first);
    return { machine: machines[at] as Machine, start: machineStarts[at] ?? 0, index: number - (firstNumbers[at] ?? 0) };
  };
  let next = 0;
  for (const { header, entries } of machines) {
    const salt = seen.saltOf(header.path);
    firstNumbers.push(next);
    for (const { textKey } of entries) {
      const first = Number.isNaN(textKey) ? undefined : seen.note(textKey + salt, next);
      if (first !== undefined) repeats.push({ first: entryNumbered(first), repeat: entryNumbered(next) });
      next++;
    }
  }
  return repeats;
}
