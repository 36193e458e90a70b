import type { Problem, Rule } from "../../core/rule";
import { machinesOf } from "../database";

const forbidden = /\0|\p{Surrogate}/u;
const message = "NeuroB throws on a NUL or half a surrogate pair in a machine's path.";

export const invalidMachinePath: Rule = {
  code: "invalid-machine-path",
  severity: "error",
  what: "Reports a machine's key, or a dump's `#source:`, with a character that no path can hold.",
  why: "NeuroB makes a Java path of it, and throws.",
  example: `
--- machines.json
{ "a\\u0000.mch": { "sha512": "${"0".repeat(128)}",
  ^^^^^^^^^^^^^ invalid-machine-path
  "formalism": "CLASSICALB", "gathered-predicates": [] } }`,
  check: {
    "predicate-machine": ({ path }) => (forbidden.test(path) ? [{ at: [path], part: "key", message }] : []),
    *pdump(dump): Generator<Problem> {
      for (const { machine, start } of machinesOf(dump))
        if (forbidden.test(machine.header.path)) yield { at: { start, end: start + "#source:".length }, message };
    },
  },
};
