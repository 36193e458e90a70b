import { fixOf } from "../../core/fixes";
import type { Rule } from "../../core/rule";
import { remembered } from "../../base/groups";
import type { Path } from "../../syntax/tree";
import { ownComparison, type TargetInGraph } from "../comparison";
import { differing, pathRemoval } from "../follow";
import { fixTo } from "../readings";
import { reasoningChanges } from "../reasoning";
import { expected, type GroundTruth, type Target } from "../sample";
import { statesThatAre, staticStates } from "../tables";
import { dissentersOf, staticClaimOf } from "../verdict";
import { sampleWith } from "./examples";
import { named, onSamples } from "./samples";

export const unreachableOnPath: Rule = {
  code: "unreachable-on-path",
  severity: "warning",
  what: "Reports an SU or CU target that is an entry point, or lies on the path of a reachable target.",
  why: "The sample itself then shows a way to reach it.",
  example: `\n--- ground-truth.json\n${sampleWith(`
  "targets": [{ "symbolId": "sym:java:main", "reasoning": "Never called", "expected": { "confidence": 0.9,
    "latticeState": "SU", "bucket": "unreachable", "reachable": false } }],
                                                                ^^^^^ unreachable-on-path`)}`,
  check: onSamples(function* (sample, snapshot) {
    const unreachable = sample.targets.filter((target) => staticClaimOf(sample, target) === false);
    const ways = unreachable.length > 0 ? waysTo(sample) : undefined;
    for (const target of unreachable) {
      const way = ways?.get(target.symbolId ?? "");
      if (!way) continue;
      const { owner, at } = way;
      const judged = ownComparison(snapshot, sample)?.targets ?? [];
      const inGraph = (each?: Target): TargetInGraph | undefined => judged[Number(each?.at[1])];
      // Where the graph objects to one of the two, that is the mistake.
      if ([target, owner].some((each) => inGraph(each)?.isDisputed && !each?.differsFromGraph)) continue;
      const pathName = `the path to ${named(snapshot, sample, owner?.symbolId)}`;
      yield {
        at: expected(target, "reachable"),
        message: `${named(snapshot, sample, target.symbolId)} is unreachable, but it ${owner ? `lies on ${pathName}` : "is an entry point"}.`,
        related: [{ at, message: "It is reached here." }],
        fixes() {
          const path = owner?.path?.slice(0, Number(at.at(-1)) + 1) ?? [target.symbolId ?? ""];
          const turns = statesThatAre(true).map((state) => {
            const fix = fixTo(sample, target, { reachable: true, state, path });
            // Otherwise the graph's checks would offer to turn it back.
            const differs = staticStates.includes(state) && inGraph(target)?.verdict === "unreachable";
            return fixOf(fix.title, fix.changes, reasoningChanges(target, true), differs ? differing(target) : []);
          });
          const removal = owner ? [fixOf(`Remove ${pathName}`, pathRemoval(owner))] : [];
          return target.differsFromGraph ? [...removal, ...turns] : [...turns, ...removal];
        },
      };
    }
  }),
};

/** Where the sample first shows each symbol to be reached. */
function waysTo({ entryPoints, targets }: GroundTruth): Map<string, { at: Path; owner?: Target }> {
  const ways = new Map<string, { at: Path; owner?: Target }>();
  for (const { symbolId, at } of entryPoints) if (symbolId) ways.set(symbolId, { at: [...at, "symbolId"] });
  for (const owner of targets) {
    if (!owner.reachable || dissentersOf(owner).length > 0) continue;
    // A path that starts or ends at the wrong symbol has a rule of its own.
    owner.path?.slice(0, -1).forEach((id, step) => {
      if (step > 0) remembered(ways, id, () => ({ at: expected(owner, "path", step), owner }));
    });
  }
  return ways;
}
