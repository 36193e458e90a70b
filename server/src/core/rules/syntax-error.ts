import { repairsOf } from "../../syntax/json-repairs";
import { pastLimits } from "../../syntax/source";
import type { Rule } from "../rule";

export const syntaxError: Rule = {
  code: "syntax-error",
  severity: "error",
  what: "Reports text that does not parse.",
  why: "The file's consumer rejects it. Only the first fault is reported, because the others usually follow from it.",
  example: `
--- .skill-veil/baseline.json
{ "entries": [] "schema_version": "skill-veil.dev/v1alpha1" }
                ^^^^^^^^^^^^^^^^ syntax-error`,
  check: {
    document: ({ document }) =>
      document.faults.slice(0, 1).map((fault) => ({
        at: fault,
        message: fault.message,
        rewrites: () => (document.syntax === "json" ? repairsOf(document.text, fault) : []),
      })),
    *records({ fault, file }) {
      if (!fault || pastLimits.includes(fault.message)) return;
      const rest = fault.end < file.text.length - 2 ? " The rest of the file is not checked." : "";
      yield { at: fault, message: fault.message + rest, rewrites: () => repairsOf(file.text, fault) };
    },
  },
};
