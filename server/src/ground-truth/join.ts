// A sample laid over a call graph. Rules, the score, completion and fixes all ask this, so they cannot disagree.

import { distance } from "fastest-levenshtein";
import type { Failure } from "../core/host";
import { folderOf } from "../core/paths";
import { cached, cachedInSteps, type Snapshot } from "../core/snapshot";
import { awaited } from "../base/steps";
import { groupBy, oncePer, sameItems } from "../base/groups";
import { graphAt, graphPathIn } from "./graph/files";
import { lacksCall, nodeIn, type CallGraph } from "./graph/graph";
import { isHashed, nameInId, wordsOf } from "./graph/names";
import { searchGraph, type GraphReach } from "./graph/reach";
import { languageOf, type GroundTruth, type Target } from "./sample";
import { sampleAt } from "./samples";
import { isTargetId } from "./symbols";

/** The ways in which a graph does not know whether a symbol is reachable. */
export const whyUnknown = {
  absent: "the graph lacks the symbol",
  ambiguous: "its name is ambiguous in the graph",
  guessed: "only a heuristic or unresolved call reaches it",
  "no entry point": "the graph has no entry point",
  "entry point absent": "the graph lacks one of the sample's entry points, and reaches it from no other",
  "entry point ambiguous": "an entry point's name is ambiguous in the graph, and no other reaches it",
};

export type GraphVerdict = "reachable" | "unreachable" | keyof typeof whyUnknown;

export function isKnown(verdict: GraphVerdict): verdict is "reachable" | "unreachable" {
  return !(verdict in whyUnknown);
}

export type PathPair = readonly [samplePath: string, graphPath: string];

export class Join {
  private declaredIds: Map<number | undefined, string | undefined> | undefined;
  /** The verdict on what the graph does not reach. An entry point that it lacks may call anything. */
  private readonly unreached: GraphVerdict;

  constructor(
    readonly sample: GroundTruth,
    readonly graph: CallGraph,
    readonly reach: GraphReach,
  ) {
    const lost = sample.entryPoints.filter(({ symbolId }) => this.nodeOf(symbolId) === undefined);
    if (lost.some(({ symbolId = "" }) => this.rivalsOf(symbolId).length > 0)) this.unreached = "entry point ambiguous";
    else this.unreached = !reach.hasStart ? "no entry point" : lost.length > 0 ? "entry point absent" : "unreachable";
  }

  nodeOf(id: string | undefined): number | undefined {
    return nodeFor(this.sample, this.graph, id);
  }

  /** For a symbol that has no node: the nodes that it may stand for, if it is ambiguous. */
  rivalsOf(id: string): readonly number[] {
    return nodesByWords(this.sample, this.graph, id);
  }

  /** For a path, which must spell its ends as the sample declares them. */
  idOf(node: number): string {
    this.declaredIds ??= new Map(
      [...this.sample.entryPoints, ...this.sample.targets].map(({ symbolId }) => [this.nodeOf(symbolId), symbolId]),
    );
    return this.declaredIds.get(node) ?? this.newIdOf(node);
  }

  /** The graph's id. Where it has none, or none that a target may have, one from a name that finds the node. */
  newIdOf(node: number, isTarget = false): string {
    const { graph, sample } = this;
    const { id, display = id } = nodeIn(graph, node);
    if (!graph.hasOnlyNames && (!isTarget || isTargetId(id))) return id;
    return `sym:${languageOf(sample)}:${graph.find(display) === node ? display : id}`;
  }

  /** The sample's entry points that the graph has. */
  get entryNodes(): number[] {
    return this.sample.entryPoints.flatMap(({ symbolId }) => this.nodeOf(symbolId) ?? []);
  }

  verdictOn(node: number | undefined): GraphVerdict {
    if (node === undefined) return "absent";
    const reached = this.reach.reaches(node);
    return reached === "possibly" ? "guessed" : reached ? "reachable" : this.unreached;
  }

  /** The indexes of the steps that the graph has no call for. Nothing is known of a step to or from an absent symbol. */
  missingSteps({ path = [] }: Target): number[] {
    const nodes = path.map((id) => this.nodeOf(id));
    return nodes.flatMap((to, index) => {
      const from = nodes[index - 1];
      return from !== undefined && to !== undefined && lacksCall(this.graph, from, to) ? index : [];
    });
  }
}

export function ownGraphPath(snapshot: Snapshot, { file }: GroundTruth): string | undefined {
  return graphPathIn(snapshot, folderOf(file.path));
}

/** Undefined where no graph that can be read lies beside the sample. */
export function ownJoin(snapshot: Snapshot, sample: GroundTruth): Join | undefined {
  const graphPath = ownGraphPath(snapshot, sample);
  const join = graphPath === undefined ? undefined : joinOf(snapshot, sample, graphPath);
  return join instanceof Join ? join : undefined;
}

export function joinOf(snapshot: Snapshot, sample: GroundTruth, graphPath: string): Join | Failure {
  const graph = graphAt(snapshot, graphPath);
  if ("failure" in graph) return graph;
  return new Join(sample, graph, reachAt(snapshot, [sample.file.path, graphPath]) as GraphReach);
}

export function unloadJoin(snapshot: Snapshot, samplePath: string, graphPath: string): void {
  graphAt.unload(snapshot, graphPath);
  reachAt.unload(snapshot, [samplePath, graphPath]);
}

function nodeFor(sample: GroundTruth, graph: CallGraph, id: string | undefined): number | undefined {
  if (!id) return undefined;
  const node = graph.find(id, sample.displays.get(id));
  if (node === undefined) {
    const [alike, rival] = nodesByWords(sample, graph, id);
    // Two targets that only punctuation tells apart, such as Go's `(*T).m` and `(T).m`, cannot both be that node.
    return alike === undefined ||
      rival !== undefined ||
      (targetsByWords(sample).get(wordsOf(nameInId(id)))?.length ?? 0) > 1
      ? undefined
      : alike;
  }
  const known = nodeIn(graph, node).id;
  // A display name must not cover up a slip in a hash, which no other reader of the sample would forgive.
  return known !== id && isHashed(known) && distance(known, id.slice(0, 100)) <= 4 ? undefined : node;
}

function nodesByWords({ displays }: GroundTruth, graph: CallGraph, id: string): readonly number[] {
  const found = graph.withWords(nameInId(id));
  return found.length > 0 ? found : graph.withWords(displays.get(id) ?? "");
}

const targetsByWords = oncePer(({ targetsById }: GroundTruth) =>
  groupBy(targetsById.keys(), (id) => wordsOf(nameInId(id))),
);

/** Apart from the sample, so that only a change of its entry points walks the graph again. */
const startsAt = cached((snapshot, [samplePath, graphPath]: PathPair): readonly number[] => {
  const sample = sampleAt(snapshot, samplePath);
  const graph = graphAt(snapshot, graphPath);
  if (!sample || "failure" in graph) return [];
  return sample.entryPoints.flatMap(({ symbolId }) => nodeFor(sample, graph, symbolId) ?? []);
}, sameItems);

const reachAt = cachedInSteps<GraphReach | undefined, PathPair>(function* (snapshot, key) {
  const graph = yield* awaited(() => graphAt(snapshot, key[1]));
  return "failure" in graph ? undefined : yield* searchGraph(graph, yield* awaited(() => startsAt(snapshot, key)));
});
