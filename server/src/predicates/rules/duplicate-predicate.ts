import type { FileEdit } from "../../core/results";
import type { Place } from "../../syntax/region";
import type { Rule } from "../../core/rule";
import { groupBy } from "../../syntax/groups";
import { count } from "../../syntax/quote";
import type { TextEdit } from "../../syntax/text";
import { entrySpan } from "../database";
import { entryRegion } from "../regions";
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
  check: {
    *predicates(database) {
      const { file } = database;
      const repeats = repeatedEntries(database);
      if (!repeats[0]) return;
      const placeOf = (entry: PlacedEntry): Place => ({
        region: entryRegion(file, entry, entry.index),
        at: ["predicate"],
      });
      const size = repeats.length;
      const title =
        size > 1 ? `Remove all ${count(size, "repeat")}, with their results` : "Remove this repeat, with its results";
      const edit = (): FileEdit => ({ file, edits: removalOf(repeats.map(({ repeat }) => repeat)) });
      yield {
        ...placeOf(repeats[0].repeat),
        message: `This machine has the same predicate earlier.${size > 1 ? ` This file has ${count(size, "such repeat")}.` : ""}`,
        related: [{ ...placeOf(repeats[0].first), message: "Its first occurrence." }],
        everywhere: { count: size, actions: () => [{ title, safe: false, size, edit }] },
      };
    },
  },
};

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
