import { quote } from "../../base/quote";
import { changeTo } from "../../core/fixes";
import type { Rule } from "../../core/rule";
import { graphBeside, unknownTargetWith } from "./examples";
import { onSamplesWithGraphs } from "./samples";

export const displayMismatch: Rule = {
  code: "display-mismatch",
  severity: "warning",
  what: "Reports a `display` that is the name of another function in the graph than the one that its id stands for.",
  why: "People read the name, and tests use the id. A copied target easily keeps one of the two.",
  example:
    unknownTargetWith(`
    "display": "sym:java:log", "reasoning": "Not analysed",
               ^^^^^^^^^^^^^^ display-mismatch`) + graphBeside,
  check: onSamplesWithGraphs(function* (_, { misnamed }) {
    for (const [declaration, name] of misnamed) {
      if ("differsFromGraph" in declaration && declaration.differsFromGraph) continue;
      const at = [...declaration.at, "display"];
      const message = `The id is that of ${quote(name)}, but ${quote(declaration.display ?? "")} is another function.`;
      yield { at, message, fixes: () => [changeTo(at, name)] };
    }
  }),
};
