import type { Rule } from "../../core/rule";
import { listKey } from "../database";

export const lateMachineField: Rule = {
  code: "late-machine-field",
  severity: "warning",
  what: "Reports a machine's `sha512` or `formalism` after its `gathered-predicates`.",
  why: "NeuroB streams the file and reads these two only before the list. Tools that sort keys cause this.",
  example: `
--- machines.json
{ "a.mch": { "formalism": "CLASSICALB", "gathered-predicates": [],
  "sha512": "${"0".repeat(128)}" } }
  ^^^^^^^^ late-machine-field`,
  check: {
    "predicate-machine": ({ path, keys }) =>
      keys
        .filter(
          (key, index) =>
            (key === "sha512" || key === "formalism") && keys.includes(listKey) && index > keys.indexOf(listKey),
        )
        .map((key) => ({
          at: [path, key],
          part: "key",
          message: `NeuroB reads "${key}" only if it comes before "${listKey}".`,
        })),
  },
};
