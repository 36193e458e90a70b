// What a call graph says of one sample. It is small, so it is kept where the graph is not.

import type { Failure } from "../core/host";
import { nameOf } from "../core/paths";
import { cached, type Snapshot } from "../core/snapshot";
import { oneLine, quote } from "../base/quote";
import { nameIn, nodeIn } from "./graph/graph";
import { isDamagedHash, isHashed, nameInId } from "./graph/names";
import type { PathEnds } from "./graph/reach";
import { Join, joinOf, ownGraphPath, unloadJoin, type GraphVerdict, type PathPair } from "./join";
import type { EntryPoint, GroundTruth, Target } from "./sample";
import { sampleAt } from "./samples";
import { staticClaimOf } from "./verdict";

export interface TargetInGraph {
  readonly target: Target;
  readonly verdict: GraphVerdict;
  /** What the target says that a graph can contradict. */
  readonly claim: boolean | undefined;
  /** A shortest path, where the graph reaches a target against its claim. */
  readonly proof?: PathEnds<string>;
  /** Indexes into the path of a target that claims to be reachable. */
  readonly missingSteps: readonly number[];
  /** The first of them that no wrong end of the path explains. Such an end has a rule of its own. */
  readonly brokenStep?: number;
  /** One of the graph's checks objects to the target, or would without `differsFromGraph`. */
  readonly isDisputed: boolean;
}

export interface GraphComparison {
  readonly targets: readonly TargetInGraph[];
  /** The symbols of the sample and of the proofs that the graph has. */
  readonly symbols: ReadonlyMap<string, { readonly display?: string; readonly verdict: GraphVerdict }>;
  /** For symbols that could be several nodes, the names of those. */
  readonly ambiguous: ReadonlyMap<string, readonly string[]>;
  /** For declarations whose display name is that of another node than their id, the name that the id has. */
  readonly misnamed: ReadonlyMap<Target | EntryPoint, string>;
}

export function comparisonWith(
  snapshot: Snapshot,
  { file }: GroundTruth,
  graphPath: string,
): GraphComparison | Failure {
  return comparisons(snapshot, [file.path, graphPath]);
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

/** For messages. A hash that has no name is cut short. */
export function quotedName(id: string, sample: GroundTruth, comparison: GraphComparison | undefined): string {
  const name = isDamagedHash(id) ? oneLine(sample.displays.get(id) ?? id) : readableName(id, sample, comparison);
  return quote(isHashed(name) || isDamagedHash(name) ? `${name.slice(0, 6 - nameInId(name).length)}…` : name);
}

const comparisons = cached<GraphComparison | Failure, PathPair>((snapshot, [samplePath, graphPath]) => {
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
  const noteNode = (node: number): string => note(join.idOf(node), node);
  const ambiguous = new Map<string, string[]>();
  for (const id of new Set(sample.symbolUses.map((use) => use.id))) {
    const rivals = symbols.has(note(id)) ? [] : join.rivalsOf(id);
    if (rivals.length > 0)
      ambiguous.set(
        id,
        rivals.map((node) => nameIn(graph, node)),
      );
  }
  const misnamed = new Map<Target | EntryPoint, string>();
  for (const declaration of [...sample.targets, ...sample.entryPoints]) {
    const { symbolId, display } = declaration;
    const node = join.nodeOf(symbolId);
    if (node === undefined || display === undefined || display === nameIn(graph, node)) continue;
    if ((graph.find(display) ?? node) !== node) misnamed.set(declaration, nameIn(graph, node));
  }
  const targets = sample.targets.map((target): TargetInGraph => {
    const { symbolId = "", path = [] } = target;
    const node = join.nodeOf(symbolId);
    const verdict = ambiguous.has(symbolId) ? "ambiguous" : join.verdictOn(node);
    const claim = staticClaimOf(sample, target);
    const ends = node !== undefined && claim === false && verdict === "reachable" && reach.endsOfPathTo(node);
    const proof = ends ? { ...ends, steps: ends.steps.map(noteNode) } : undefined;
    const missingSteps = claim ? join.missingSteps(target) : [];
    const brokenStep = missingSteps.find((step) => !isAtWrongEnd(sample, target, step));
    const isContradicted = claim ? verdict === "unreachable" || brokenStep !== undefined : proof !== undefined;
    const isDisputed =
      isContradicted || misnamed.has(target) || [symbolId, ...path].some((id) => id && !symbols.has(id));
    return { target, verdict, claim, proof, missingSteps, brokenStep, isDisputed };
  });
  return { targets, symbols, ambiguous, misnamed };
}

function isAtWrongEnd({ entryPointIds }: GroundTruth, { path = [], symbolId }: Target, step: number): boolean {
  return (
    (step === 1 && entryPointIds?.has(path[0] ?? "") === false) || (step === path.length - 1 && path[step] !== symbolId)
  );
}
