// What a call graph says of one sample. It is small, so it is kept where the graph is not.

import type { Failure } from "../core/host";
import { nameOf } from "../core/paths";
import { cached, type Snapshot } from "../core/snapshot";
import { oneLine } from "../syntax/quote";
import { nodeIn } from "./graph/graph";
import { isHashed } from "./graph/names";
import { Join, joinOf, ownGraphPath, pairKey, pairOf, unloadJoin, type GraphVerdict } from "./join";
import type { GroundTruth, Target } from "./sample";
import { sampleAt } from "./samples";
import { staticClaimOf } from "./verdict";

export interface TargetInGraph {
  readonly target: Target;
  readonly verdict: GraphVerdict;
  /** What the target says that a graph can contradict. */
  readonly claim: boolean | undefined;
  /** A shortest path, where the graph reaches a target against its claim. */
  readonly proof?: readonly string[];
  /** Indexes into the path of a target that claims to be reachable. */
  readonly missingSteps: readonly number[];
}

export interface GraphComparison {
  readonly targets: readonly TargetInGraph[];
  /** The symbols of the sample and of the proofs that the graph has. */
  readonly symbols: ReadonlyMap<string, { readonly display?: string; readonly verdict: GraphVerdict }>;
}

export function comparisonWith(
  snapshot: Snapshot,
  { file }: GroundTruth,
  graphPath: string,
): GraphComparison | Failure {
  return comparisons(snapshot, pairKey(file.path, graphPath));
}

/** Undefined where no graph that can be read lies beside the sample. */
export function ownComparison(snapshot: Snapshot, sample: GroundTruth): GraphComparison | undefined {
  const graphPath = ownGraphPath(snapshot, sample);
  const comparison = graphPath === undefined ? undefined : comparisonWith(snapshot, sample, graphPath);
  return comparison && "targets" in comparison ? comparison : undefined;
}

export function displayOf(
  id: string,
  sample: GroundTruth,
  comparison: GraphComparison | undefined,
): string | undefined {
  return sample.displays.get(id) ?? comparison?.symbols.get(id)?.display;
}

/** The id, unless it means nothing to a reader. */
export function readableName(id: string, sample: GroundTruth, comparison: GraphComparison | undefined): string {
  const isOpaque = isHashed(id) || !id.startsWith("sym:");
  return oneLine((isOpaque ? displayOf(id, sample, comparison) : undefined) ?? id);
}

const comparisons = cached<GraphComparison | Failure>((snapshot, key) => {
  const { samplePath, graphPath } = pairOf(key);
  const sample = sampleAt(snapshot, samplePath);
  if (!sample) return { failure: "its sample is gone" };
  const join = joinOf(snapshot, sample, graphPath);
  const isBeingWritten = snapshot.buffer(samplePath) && graphPath === ownGraphPath(snapshot, sample);
  // A data set's graphs need not fit in memory together. Samples with other names may share a folder and its graph.
  if (!isBeingWritten && nameOf(samplePath) === "ground-truth.json") unloadJoin(snapshot, samplePath, graphPath);
  return join instanceof Join ? compare(join) : join;
});

function compare(join: Join): GraphComparison {
  const { sample, graph, reach } = join;
  const symbols = new Map<string, { display?: string; verdict: GraphVerdict }>();
  const note = (id: string, node = join.nodeOf(id)): string => {
    if (node !== undefined) symbols.set(id, { display: nodeIn(graph, node).display, verdict: join.verdictOn(node) });
    return id;
  };
  for (const { id } of sample.symbolUses) if (!symbols.has(id)) note(id);
  const targets = sample.targets.map((target): TargetInGraph => {
    const node = join.nodeOf(target.symbolId);
    const [verdict, claim] = [join.verdictOn(node), staticClaimOf(sample, target)];
    const isDisproved = node !== undefined && claim === false && verdict === "reachable";
    return {
      target,
      verdict,
      claim,
      proof: isDisproved ? reach.pathTo(node).map((step) => note(join.idOf(step), step)) : undefined,
      missingSteps: claim ? join.missingSteps(target) : [],
    };
  });
  return { targets, symbols };
}
