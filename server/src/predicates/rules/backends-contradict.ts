import type { Rule } from "../../core/rule";
import { listOf, quote } from "../../base/quote";
import { contradictionIn } from "../records";
import { entryWith } from "./examples";

export const backendsContradict: Rule = {
  code: "backends-contradict",
  severity: "warning",
  what: "Reports a predicate that one backend calls VALID and another INVALID.",
  why: "One of the backends, or the translation for it, is wrong.",
  example: entryWith(`
    "results": { "ProB": { "answer": "VALID", "time-in-ns": 900 },
                 "Z3": { "answer": "INVALID", "time-in-ns": 700 } }
                                   ^^^^^^^^^ backends-contradict`),
  check: {
    "predicate-entry"({ results }) {
      const sides = contradictionIn(results);
      if (!sides) return [];
      const say = (backends: string[]): string =>
        `${listOf(backends.slice(0, 5).map(quote), "and")} ${backends.length > 1 ? "say" : "says"}`;
      return [
        {
          at: ["results", sides.invalid[0] ?? "", "answer"],
          message: `${say(sides.invalid)} INVALID, but ${say(sides.valid)} VALID.`,
          related: sides.valid
            .slice(0, 5)
            .map((backend) => ({ at: ["results", backend, "answer"], message: "This says VALID." })),
        },
      ];
    },
  },
};
