import type { Rule } from "../../core/rule";
import { quotedName } from "../comparison";
import { disputeFixes } from "../follow";
import { ownJoin } from "../join";
import { expected } from "../sample";
import { graphBeside, reachableDirectly, targetWith } from "./examples";
import { onSamplesWithGraphs } from "./samples";

export const pathNotInGraph: Rule = {
  code: "path-not-in-graph",
  severity: "warning",
  what: "Reports the first step in the path of an SR or CR target that is no call in the graph beside the sample, or else such a target that the graph has but does not reach.",
  why: "An analysis of that graph cannot find the path.",
  example:
    targetWith(`${reachableDirectly},
    "path": ["sym:java:main", "sym:java:lookup"]
                              ^^^^^^^^^^^^^^^^^ path-not-in-graph`) + graphBeside,
  check: onSamplesWithGraphs(function* (sample, comparison, snapshot) {
    const name = (id = ""): string => quotedName(id, sample, comparison);
    for (const { target, claim, verdict, brokenStep } of comparison.targets) {
      if (!claim || target.differsFromGraph || (!brokenStep && verdict !== "unreachable")) continue;
      const { symbolId, path = [] } = target;
      const rest = verdict === "unreachable" ? "It has no other path to" : "That breaks the path to";
      const fault = brokenStep
        ? `no call from ${name(path[brokenStep - 1])} to ${name(path[brokenStep])}. ${rest}`
        : "no path from an entry point to";
      yield {
        at: brokenStep ? expected(target, "path", brokenStep) : expected(target, "latticeState"),
        message: `The call graph has ${fault} ${name(symbolId)}.`,
        fixes: () => disputeFixes(ownJoin(snapshot, sample), target),
      };
    }
  }),
};
