import type { Fix, Rule } from "../../core/rule";
import { quote } from "../../syntax/quote";
import { readableName } from "../comparison";
import { mendFixes } from "../fill";
import { expected } from "../sample";
import { graphBeside, reachableDirectly, targetWith } from "./examples";
import { onSamplesWithGraphs } from "./samples";

export const pathNotInGraph: Rule = {
  code: "path-not-in-graph",
  severity: "warning",
  what: "Reports a step in the path of an SR or CR target that is no call in the graph beside the sample, or else such a target that the graph has but does not reach.",
  why: "An analysis of that graph cannot find the path. A symbol that the graph lacks is unknown, and not reported.",
  example:
    targetWith(`${reachableDirectly},
    "path": ["sym:java:main", "sym:java:lookup"]
                              ^^^^^^^^^^^^^^^^^ path-not-in-graph`) + graphBeside,
  check: onSamplesWithGraphs(function* (sample, comparison, snapshot) {
    for (const found of comparison.targets) {
      const { target, claim, verdict, missingSteps } = found;
      const name = (step: number): string => quote(readableName(target.path?.[step] ?? "", sample, comparison));
      const fixes = (): Fix[] => mendFixes(snapshot, sample, found);
      const rest = verdict === "unreachable" ? " It has no other path to the target." : "";
      for (const step of missingSteps) {
        const message = `The call graph has no call from ${name(step - 1)} to ${name(step)}.${rest}`;
        yield { at: expected(target, "path", step), message, fixes };
      }
      if (claim && verdict === "unreachable" && missingSteps.length === 0) {
        const message = "The call graph has no path from an entry point to this target.";
        yield { at: expected(target, "latticeState"), message, fixes };
      }
    }
  }),
};
