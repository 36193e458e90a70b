import type { Rule } from "../../core/rule";
import { listOf, quote } from "../../base/quote";
import type { SolverResult } from "../records";
import { entryWith } from "./examples";

const saysValid = saying("VALID");
const saysInvalid = saying("INVALID");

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
      if (!results.some(saysInvalid) || !results.some(saysValid)) return [];
      const valid = results.filter(saysValid).map(({ backend }) => backend);
      const invalid = results.filter(saysInvalid).map(({ backend }) => backend);
      const say = (backends: string[]): string =>
        `${listOf(backends.slice(0, 5).map(quote), "and")} ${backends.length > 1 ? "say" : "says"}`;
      return [
        {
          at: ["results", invalid[0] ?? "", "answer"],
          message: `${say(invalid)} INVALID, but ${say(valid)} VALID.`,
          related: valid
            .slice(0, 5)
            .map((backend) => ({ at: ["results", backend, "answer"], message: "This says VALID." })),
        },
      ];
    },
  },
};

/** NeuroB drops a result without a time, so that one contradicts nothing. */
function saying(wanted: string): (result: SolverResult) => boolean {
  return ({ answer, timeNs }) => answer === wanted && typeof timeNs === "number";
}
