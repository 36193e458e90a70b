// What one graph scores on one target. Positive means reachable.

import type { GraphComparison, TargetInGraph } from "./comparison";
import { stepsAtEachEnd } from "./graph/reach";
import { whyUnknown } from "./join";
import type { GroundTruth, Target } from "./sample";
import { staticStates } from "./tables";
import { staticClaimOf } from "./verdict";
import type { ScoreStep } from "./view-data";

/** Why a whole graph says nothing of a sample. */
export type UselessGraph = keyof typeof whyUseless;

export type TargetOutcome = "truePositive" | "falsePositive" | "falseNegative" | "trueNegative" | "unknown";

export interface Judgement {
  readonly outcome: TargetOutcome;
  readonly reason?: string;
  readonly path?: readonly Omit<ScoreStep, "name">[];
}

const whyUseless = {
  "no graph": "the sample has no graph",
  unreadable: "its graph cannot be read",
  "other ids": "the graph has none of the sample's symbols, so their ids differ",
};

/**
 * With `gapsAreMisses`, a reachable target that the graph fails to reach is a false negative, whatever the graph lacks.
 * Were it unknown, an analyser would raise its recall by leaving out what it cannot find.
 */
export function judge(
  sample: GroundTruth,
  target: Target,
  graph: GraphComparison | UselessGraph,
  gapsAreMisses: boolean,
): Judgement {
  const claim = staticClaimOf(sample, target);
  if (claim === undefined) {
    const isStatic = !target.state || staticStates.includes(target.state);
    const reason = isStatic ? "the target has an error" : `a graph cannot contradict the state ${target.state}`;
    return { outcome: "unknown", reason };
  }
  if (typeof graph === "string")
    return { outcome: claim && gapsAreMisses ? "falseNegative" : "unknown", reason: whyUseless[graph] };
  const found = graph.targets[Number(target.at[1])] as TargetInGraph;
  const { verdict, proof } = found;
  if (proof) {
    const skippedAt = (index: number): number | undefined => (index === stepsAtEachEnd && proof.skipped) || undefined;
    return { outcome: "falsePositive", path: proof.steps.map((id, index) => ({ id, skipped: skippedAt(index) })) };
  }
  if (verdict === "reachable") return { outcome: "truePositive" };
  if (verdict === "unreachable" && !claim) return { outcome: "trueNegative" };
  const reason = verdict === "unreachable" ? undefined : whyUnknown[verdict];
  const isGap = verdict === "absent" || verdict === "no entry point" || verdict === "entry point absent";
  const isMiss = verdict === "unreachable" || (claim && gapsAreMisses && isGap);
  return isMiss ? { outcome: "falseNegative", reason, path: ownPath(found, graph) } : { outcome: "unknown", reason };
}

/** Of a long path, its ends and the first step that the graph lacks. */
function ownPath({ target: { path = [] }, missingSteps }: TargetInGraph, graph: GraphComparison): Judgement["path"] {
  const uncalled = new Set(missingSteps);
  const lacksAt = (id: string, index: number): ScoreStep["lacks"] =>
    !graph.symbols.has(id) ? "symbol" : uncalled.has(index) ? "call" : undefined;
  const firstGap = path.findIndex(lacksAt);
  const isShort = path.length <= 2 * stepsAtEachEnd + 1;
  let previous = -1;
  return path.flatMap((id, index) => {
    const isAtAnEnd = index < stepsAtEachEnd || index >= path.length - stepsAtEachEnd;
    if (!isShort && !isAtAnEnd && index !== firstGap && index !== firstGap - 1) return [];
    const skipped = index - previous - 1;
    previous = index;
    return { id, lacks: lacksAt(id, index), skipped: skipped || undefined };
  });
}
