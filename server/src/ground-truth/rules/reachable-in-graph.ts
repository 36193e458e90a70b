import type { Rule } from "../../core/rule";
import { readableName } from "../comparison";
import { disputeFixes } from "../follow";
import { stepsAtEachEnd } from "../graph/reach";
import { ownJoin } from "../join";
import { expected } from "../sample";
import { graphBeside, targetWith } from "./examples";
import { onSamplesWithGraphs } from "./samples";

export const reachableInGraph: Rule = {
  code: "reachable-in-graph",
  severity: "warning",
  what: "Reports an SU or CU target that the graph beside the sample reaches from one of its roots or a declared entry point.",
  why: "An analysis of that graph will call the target reachable. Heuristic edges, runtime edges and the candidates of a call do not count.",
  example:
    targetWith(`
    "latticeState": "SU", "bucket": "unreachable", "reachable": false
                    ^^^^ reachable-in-graph`) + graphBeside,
  check: onSamplesWithGraphs(function* (sample, comparison, snapshot) {
    for (const { target, proof } of comparison.targets) {
      if (!proof || target.differsFromGraph) continue;
      const steps = proof.steps.map((id) => readableName(id, sample, comparison));
      if (proof.skipped > 0) steps.splice(stepsAtEachEnd, 0, `(${proof.skipped} more)`);
      yield {
        at: expected(target, "latticeState"),
        message: `The call graph reaches this target: ${steps.join(" → ")}.`,
        fixes: () => disputeFixes(ownJoin(snapshot, sample), target),
      };
    }
  }),
};
