import { setTo } from "../../core/fixes";
import type { Fix, Rule } from "../../core/rule";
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
    for (const { target, claim, verdict, wrongStep } of comparison.targets) {
      if (!claim || target.differsFromGraph || (!wrongStep && verdict !== "unreachable")) continue;
      const name = (id = ""): string => quotedName(id, sample, comparison);
      const fixes = (): Fix[] => disputeFixes(ownJoin(snapshot, sample), target);
      if (!wrongStep) {
        const message = `The call graph has no path from an entry point to ${name(target.symbolId)}.`;
        yield { at: expected(target, "latticeState"), message, fixes };
        continue;
      }
      const { step, uncalled, instead } = wrongStep;
      const at = expected(target, "path", step);
      const call = `from ${name(target.path?.[uncalled - 1])} to ${name(target.path?.[uncalled])}`;
      const rest = verdict === "unreachable" ? "It has no other path to" : "That breaks the path to";
      const change =
        instead === undefined || verdict === "unreachable" ? [] : [setTo(`Change to ${name(instead)}`, at, instead)];
      yield {
        at,
        message: `The call graph has no call ${call}. ${rest} ${name(target.symbolId)}.`,
        fixes: () => [...change, ...fixes()],
      };
    }
  }),
};
