// A sample laid over a call graph. Rules, the score, completion and fixes all ask this, so they cannot disagree.

import { distance } from "fastest-levenshtein";
import type { Failure } from "../core/host";
import { folderOf } from "../core/paths";
import { cached, cachedInSteps, type Snapshot } from "../core/snapshot";
import { awaited } from "../core/steps";
import { sameItems } from "../base/groups";
import { graphAt, graphPathIn } from "./graph/files";
import { lacksCall, nodeIn, type CallGraph } from "./graph/graph";
import { isHashed } from "./graph/names";
import { searchGraph, type GraphReach } from "./graph/reach";
import type { GroundTruth, Target } from "./sample";
import { sampleAt } from "./samples";

/** All but the first two are ways of not knowing. */
export type GraphVerdict = "reachable" | "unreachable" | "absent" | "guessed" | "no entry point" | "entry point absent";

export class Join {
  private spellings: Map<number, string> | undefined;
  private readonly lacksEntryPoint: boolean;

  constructor(
    readonly sample: GroundTruth,
    readonly graph: CallGraph,
    readonly reach: GraphReach,
  ) {
    this.lacksEntryPoint = sample.entryPoints.some(({ symbolId }) => this.nodeOf(symbolId) === undefined);
  }

  nodeOf(id: string | undefined): number | undefined {
    return nodeFor(this.sample, this.graph, id);
  }

  /** As the sample spells it, where it has the symbol. */
  idOf(node: number): string {
    if (!this.spellings) {
      this.spellings = new Map();
      for (const { id } of this.sample.symbolUses) {
        const used = this.nodeOf(id);
        if (used !== undefined && !this.spellings.has(used)) this.spellings.set(used, id);
      }
    }
    return this.spellings.get(node) ?? nodeIn(this.graph, node).id;
  }

  /** The sample's entry points that the graph has. */
  get entryNodes(): number[] {
    return this.sample.entryPoints.flatMap(({ symbolId }) => this.nodeOf(symbolId) ?? []);
  }

  verdictOn(node: number | undefined): GraphVerdict {
    if (node === undefined) return "absent";
    if (!this.reach.hasStart) return "no entry point";
    const reached = this.reach.reaches(node);
    if (reached) return reached === "possibly" ? "guessed" : "reachable";
    // An entry point that the graph lacks may call anything.
    return this.lacksEntryPoint ? "entry point absent" : "unreachable";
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
  return new Join(sample, graph, reachAt(snapshot, pairKey(sample.file.path, graphPath)) as GraphReach);
}

export function unloadJoin(snapshot: Snapshot, samplePath: string, graphPath: string): void {
  graphAt.unload(snapshot, graphPath);
  reachAt.unload(snapshot, pairKey(samplePath, graphPath));
}

export function pairKey(samplePath: string, graphPath: string): string {
  return `${samplePath}\0${graphPath}`;
}

export function pairOf(key: string): { samplePath: string; graphPath: string } {
  const [samplePath = "", graphPath = ""] = key.split("\0");
  return { samplePath, graphPath };
}

function nodeFor(sample: GroundTruth, graph: CallGraph, id: string | undefined): number | undefined {
  if (!id) return undefined;
  const node = graph.find(id, sample.displays.get(id));
  const known = node === undefined ? id : nodeIn(graph, node).id;
  // A display name must not cover up a slip in a hash, which no other reader of the sample would forgive.
  return known !== id && isHashed(known) && distance(known, id.slice(0, 100)) <= 4 ? undefined : node;
}

/** Apart from the sample, so that only a change of its entry points walks the graph again. */
const startsAt = cached((snapshot, key): readonly number[] => {
  const { samplePath, graphPath } = pairOf(key);
  const [sample, graph] = [sampleAt(snapshot, samplePath), graphAt(snapshot, graphPath)];
  if (!sample || "failure" in graph) return [];
  return sample.entryPoints.flatMap(({ symbolId }) => nodeFor(sample, graph, symbolId) ?? []);
}, sameItems);

const reachAt = cachedInSteps<GraphReach | undefined>(function* (snapshot, key) {
  const graph = yield* awaited(() => graphAt(snapshot, pairOf(key).graphPath));
  return "failure" in graph ? undefined : yield* searchGraph(graph, yield* awaited(() => startsAt(snapshot, key)));
});
