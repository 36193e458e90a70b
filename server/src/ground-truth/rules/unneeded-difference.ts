import type { Rule } from "../../core/rule";
import { quotedName } from "../comparison";
import { isKnown } from "../join";
import { graphBeside, unknownTargetWith } from "./examples";
import { onSamplesWithGraphs } from "./samples";

export const unneededDifference: Rule = {
  code: "unneeded-difference",
  severity: "warning",
  what: "Reports `differsFromGraph` on a target to which the graph beside the sample has no objection.",
  why: "It is no longer true, and would hide a later difference.",
  example:
    unknownTargetWith(`
    "differsFromGraph": "Called by reflection", "reasoning": "Not analysed",
    ^^^^^^^^^^^^^^^^^^ unneeded-difference`) + graphBeside,
  check: onSamplesWithGraphs(function* (sample, comparison) {
    for (const { target, verdict, isDisputed } of comparison.targets) {
      // A graph that has no verdict on the target does not agree with it either.
      if (!target.differsFromGraph || isDisputed || !isKnown(verdict)) continue;
      const path = [...target.at, "differsFromGraph"];
      yield {
        at: path,
        part: "key",
        message: `${quotedName(target.symbolId ?? "", sample, comparison)} no longer differs from the call graph.`,
        fixes: () => [{ title: 'Remove "differsFromGraph"', safety: "review", changes: [{ kind: "unset", path }] }],
      };
    }
  }),
};
