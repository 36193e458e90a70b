// What a call graph reaches from its entry points, and by which shortest paths.

import type { Steps } from "../../base/steps";
import type { Calls } from "./calls";
import type { CallGraph } from "./graph";

export interface GraphReach {
  /** False where there is no entry point, so that not reaching a node means nothing. */
  readonly hasStart: boolean;
  /** "possibly" means only through calls that the analyser guessed. */
  reaches(node: number): boolean | "possibly";
  /** From an entry point to a node that is reached. */
  pathTo(node: number): number[];
  /** The same without its middle, if it is long. Its cost does not grow with the path. */
  endsOfPathTo(node: number): PathEnds<number>;
}

export interface PathEnds<Step> {
  readonly steps: readonly Step[];
  /** How many steps were left out after the first `stepsAtEachEnd`. */
  readonly skipped: number;
}

export const stepsAtEachEnd = 10;

const callsPerStep = 1 << 15;

/** A path begins at one of the `declared` entry points where it can, and otherwise at one of the graph's roots. */
export function* searchGraph(graph: CallGraph, declared: readonly number[]): Steps<GraphReach> {
  const { length } = graph.nodes;
  const callers = new Int32Array(length);
  /** Counts from 1, in the order of finding. */
  const ranks = new Int32Array(length);
  /** How many nodes the path to each node has, and the last of its first `stepsAtEachEnd`. */
  const [depths, headEnds] = [new Int32Array(length), new Int32Array(length)];
  const queue = new Int32Array(length);
  let found = 0;
  const visit = (node: number, caller: number): void => {
    if (ranks[node]) return;
    queue[found] = node;
    ranks[node] = ++found;
    callers[node] = caller;
    const depth = (depths[node] = caller < 0 ? 1 : (depths[caller] as number) + 1);
    headEnds[node] = depth <= stepsAtEachEnd ? node : (headEnds[caller] as number);
  };
  const pathTo = (node: number, most = Infinity): number[] => {
    const path: number[] = [];
    for (let at = node; at >= 0 && path.length < most; at = callers[at] as number) path.push(at);
    return path.reverse();
  };
  function* spread(first: number, kinds: readonly Calls[]): Steps<void> {
    for (let next = first, work = 0; next < found; next++) {
      const node = queue[next] as number;
      for (const calls of kinds) work += 1 + calls.each(node, visit);
      if (work < callsPerStep) continue;
      work = 0;
      yield 1;
    }
  }

  for (const starts of [declared, graph.roots.keys()]) {
    const first = found;
    for (const node of starts) visit(node, -1);
    yield* spread(first, [graph.calls]);
  }
  const certain = found;
  if (graph.possibleCalls.count > 0) yield* spread(0, [graph.calls, graph.possibleCalls]);
  return {
    hasStart: found > 0,
    reaches: (node) => ((ranks[node] as number) > certain ? "possibly" : ranks[node] !== 0),
    pathTo,
    endsOfPathTo(node): PathEnds<number> {
      const skipped = (depths[node] as number) - 2 * stepsAtEachEnd;
      if (skipped <= 1) return { steps: pathTo(node), skipped: 0 };
      return { steps: [...pathTo(headEnds[node] as number), ...pathTo(node, stepsAtEachEnd)], skipped };
    },
  };
}
