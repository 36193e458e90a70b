import type { FileEdit } from "../../core/results";
import type { Place } from "../../syntax/region";
import type { SourceFile } from "../../syntax/source";
import type { Problem, Rule } from "../../core/rule";
import { groupBy } from "../../base/groups";
import { count } from "../../base/quote";
import type { TextEdit } from "../../syntax/text";
import { entrySpan, type Database } from "../database";
import { regionOf } from "../regions";
import { repeatedEntries, type PlacedEntry } from "../repeats";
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
  const edit = (): FileEdit => {
    const entries = repeats.map(({ repeat }) => repeat);
    return { file, edits: format === "pdump" ? entries.map((each) => removalOfLine(file, each)) : removalOf(entries) };
  };
  yield {
    ...placeOf(repeats[0].repeat),
    message: `This machine has the same predicate earlier.${size > 1 ? ` This file has ${count(size, "such repeat")}.` : ""}`,
    related: [{ ...placeOf(repeats[0].first), message: "Its first occurrence." }],
    everywhere: { count: size, actions: () => [{ title, safe: false, size, edit }] },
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
