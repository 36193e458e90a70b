// Reads "richgraph-v1" and "stella.callgraph.v1" in steps. Neither's shape is fully known, so what does not fit is passed over.

import type { Failure } from "../../core/host";
import type { Steps } from "../../core/steps";
import { remembered } from "../../base/groups";
import { listOf } from "../../base/quote";
import { itemsOf, recordOf } from "../../syntax/tree";
import { CallList, Calls, inBatches } from "./calls";
import type { CallGraph, GraphNode, GraphRoot } from "./graph";
import { readItems } from "./json-items";
import { NameIndex, namesOf } from "./names";

export const graphSchemas = ["richgraph-v1", "stella.callgraph.v1"];

/** `length` is about that of the whole text, and serves only the progress. */
export function* readCallGraph(pieces: Iterable<string>, length: number): Steps<CallGraph | Failure> {
  const parts = new GraphParts();
  try {
    for (const done of readItems(pieces, (key, value) => parts.take(key, value), parts.keys))
      yield Math.min(1, done / length);
    return yield* parts.finish();
  } catch (error) {
    return { failure: (error as Error).message };
  }
}

type RawItem = Record<string, unknown>;

/** Edges can come before the nodes, so a node gets its number where it is first named. */
class GraphParts {
  readonly keys = new Set<string>();
  private readonly nodes: GraphNode[] = [];
  private readonly byId = new Map<string, number>();
  /** Only the symbol ids that differ from their node's id. */
  private readonly bySymbol = new Map<string, number>();
  private readonly purls = new Map<string, string>();
  private readonly roots: GraphRoot[] = [];
  private readonly calls = new CallList();
  private readonly possibleCalls = new CallList();
  private readonly observedCalls = new CallList();
  private hasEdges = false;

  take(key: string, value: unknown): void {
    if (key === "edges") this.addEdge(recordOf(value));
    else if (key === "nodes") this.addNode(recordOf(value));
    else if (key === "roots" || key === "entrypoints") this.addRoot(recordOf(value));
    else if (key === "schema" && !graphSchemas.includes(value as string))
      throw new Error(`its schema is not ${listOf(graphSchemas)}`);
  }

  *finish(): Steps<CallGraph> {
    const { nodes, byId, bySymbol } = this;
    if (this.keys.size === 0) throw new Error("it is empty");
    // Otherwise everything would seem unreachable.
    if (!this.keys.has("edges")) throw new Error('it has no "edges"');
    if (this.hasEdges && this.calls.count + this.possibleCalls.count + this.observedCalls.count === 0)
      throw new Error("none of its edges names a caller and a callee");
    // Nodes that share a symbol id are one symbol to a sample.
    const merged = new Int32Array(nodes.length);
    const byDisplay = new Map<string, number | undefined>();
    yield* inBatches(
      nodes.length,
      (node) => {
        const { id, display } = nodes[node] as GraphNode;
        merged[node] = bySymbol.get(id) ?? node;
        if (display !== undefined && merged[node] === node)
          byDisplay.set(display, byDisplay.has(display) ? undefined : node);
      },
      2048,
    );
    const withId = (node: number | undefined): number | undefined =>
      node !== undefined && nodes[node]?.isDeclared ? merged[node] : undefined;
    const roots = this.roots.map((root) => ({ ...root, node: merged[root.node] as number }));
    return {
      nodes,
      roots: new Map(roots.map((root) => [root.node, root])),
      calls: yield* Calls.pack(this.calls, merged),
      possibleCalls: yield* Calls.pack(this.possibleCalls, merged),
      observedCalls: yield* Calls.pack(this.observedCalls, merged),
      names: yield* NameIndex.of(nodes.length, (node) =>
        withId(node) === node ? namesOf(nodes[node] as GraphNode) : [],
      ),
      find: (id, display = id) =>
        bySymbol.get(id) ?? withId(byId.get(id)) ?? byDisplay.get(id) ?? byDisplay.get(display),
    };
  }

  private numberOf(id: string): number {
    return this.byId.get(id) ?? this.add(id);
  }

  private add(id: string): number {
    this.byId.set(id, this.nodes.length);
    return this.nodes.push({ id, display: undefined, purl: undefined, isDeclared: false }) - 1;
  }

  private addNode(fields: RawItem): void {
    const symbolId = textOf(fields.symbol_id);
    const id = textOf(fields.id) ?? symbolId;
    if (id === undefined) return;
    const node = this.numberOf(id);
    const purl = textOf(fields.purl);
    const name = textOf(fields.name) && [textOf(fields.namespace), fields.name].filter(Boolean).join(".");
    const hasOwnSymbol = symbolId !== undefined && symbolId !== id;
    if (hasOwnSymbol && !this.bySymbol.has(symbolId)) this.bySymbol.set(symbolId, node);
    this.nodes[node] = {
      id: hasOwnSymbol ? symbolId : id,
      display: textOf(fields.display) ?? textOf(fields.symbolKey) ?? name,
      purl: purl && remembered(this.purls, purl, () => purl),
      isDeclared: true,
    };
  }

  private addEdge({ from, sourceId, to, targetId, kind, isResolved, candidates }: RawItem): void {
    this.hasEdges = true;
    const [caller, callee] = [textOf(from ?? sourceId), textOf(to ?? targetId)];
    if (caller === undefined) return;
    const how = textOf(kind)?.toLowerCase();
    const guesses = how === "runtime" ? this.observedCalls : this.possibleCalls;
    const isCertain = isResolved !== false && how !== "heuristic" && how !== "runtime";
    if (callee !== undefined) (isCertain ? this.calls : guesses).add(this.numberOf(caller), this.numberOf(callee));
    for (const candidate of itemsOf(candidates))
      if (typeof candidate === "string") guesses.add(this.numberOf(caller), this.numberOf(candidate));
  }

  private addRoot({ id, nodeId, phase, source }: RawItem): void {
    const named = textOf(nodeId ?? id);
    if (named !== undefined)
      this.roots.push({ node: this.numberOf(named), phase: textOf(phase), source: textOf(source) });
  }
}

function textOf(value: unknown): string | undefined {
  return typeof value === "string" && value !== "" ? value : undefined;
}
