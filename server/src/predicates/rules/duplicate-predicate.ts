import type { Rule } from "../../core/rule";
import { entryRegion } from "../regions";
import { repeatedEntries } from "../repeats";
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
      for (const { first, repeat } of repeatedEntries(database)) {
        yield {
          region: entryRegion(database.file, repeat, repeat.index),
          at: ["predicate"],
          message: "This machine has the same predicate earlier.",
          related: [
            {
              region: entryRegion(database.file, first, first.index),
              at: ["predicate"],
              message: "Its first occurrence.",
            },
          ],
        };
      }
    },
  },
};
