import type { Rule } from "../../core/rule";
import { readableName } from "../comparison";
import { mendFixes } from "../fill";
import { expected } from "../sample";
import { graphBeside, targetWith } from "./examples";
import { onSamplesWithGraphs } from "./samples";

/** A longer path loses its middle. */
const mostShown = 20;

export const reachableInGraph: Rule = {
  code: "reachable-in-graph",
  severity: "warning",
  what: "Reports an SU or CU target that the graph beside the sample reaches from one of its roots or a declared entry point.",
  why: "An analysis of that graph will call the target reachable. Heuristic edges and the candidates of a call do not count.",
  example:
    targetWith(`
    "latticeState": "SU", "bucket": "unreachable", "reachable": false
                    ^^^^ reachable-in-graph`) + graphBeside,
  check: onSamplesWithGraphs(function* (sample, comparison, snapshot) {
    for (const found of comparison.targets) {
      const { target, proof } = found;
      if (!proof) continue;
      const names = (ids: readonly string[]): string[] => ids.map((id) => readableName(id, sample, comparison));
      const half = mostShown / 2;
      const steps =
        proof.length <= mostShown + 1
          ? names(proof)
          : [...names(proof.slice(0, half)), `(${proof.length - mostShown} more)`, ...names(proof.slice(-half))];
      yield {
        at: expected(target, "latticeState"),
        message: `The call graph reaches this target: ${steps.join(" → ")}.`,
        fixes: () => mendFixes(snapshot, sample, found),
      };
    }
  }),
};
