// A call graph, whichever format it came in. Nodes are known by their numbers.

import type { Calls } from "./calls";

export interface GraphNode {
  /** What a sample calls it: its symbol id, or else its node id. */
  readonly id: string;
  readonly display?: string;
  readonly purl?: string;
  /** False where only an edge or a root names it. */
  readonly isDeclared: boolean;
}

export interface GraphRoot {
  readonly node: number;
  readonly phase?: string;
  readonly source?: string;
}

export interface CallGraph {
  readonly nodes: readonly GraphNode[];
  /** It has no symbol ids, as the formats of public analysers have none. */
  readonly hasOnlyNames: boolean;
  readonly roots: ReadonlyMap<number, GraphRoot>;
  /** The roots, or without any, the functions that nobody calls. */
  readonly likelyEntries: readonly number[];
  readonly calls: Calls;
  /** Heuristic edges, and the candidates of calls that were not resolved. */
  readonly possibleCalls: Calls;
  /** Runtime edges. A path may follow them, but they are no static evidence, and so reach nothing. */
  readonly observedCalls: Calls;
  /** What a search looks at, in lower case. It is empty for a node that a sample cannot name. */
  readonly searchTexts: readonly string[];
  /** The `charactersIn` each of those. They rule most nodes out at a glance. */
  readonly searchCharacters: Int32Array;
  /** By symbol id, then by node id, then by a display name that only one node has. */
  find(id: string, display?: string): number | undefined;
  /** The nodes whose name has the same words as this one. None in a graph that has symbol ids. */
  withWords(name: string): readonly number[];
}

export function nodeIn({ nodes }: Pick<CallGraph, "nodes">, node: number): GraphNode {
  return nodes[node] as GraphNode;
}

export function nameIn(graph: CallGraph, node: number): string {
  const { display, id } = nodeIn(graph, node);
  return display ?? id;
}

/** The graph does not even suspect this call. */
export function lacksCall({ calls, possibleCalls, observedCalls }: CallGraph, from: number, to: number): boolean {
  return !calls.has(from, to) && !possibleCalls.has(from, to) && !observedCalls.has(from, to);
}
