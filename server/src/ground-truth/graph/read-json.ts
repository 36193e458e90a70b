// Reads StellaOps' two formats, and callees by caller. StellaOps' shapes are not fully known, so what does not fit is
// passed over.

import { remembered } from "../../base/groups";
import { listOf } from "../../base/quote";
import type { Steps } from "../../core/steps";
import type { Text } from "../../syntax/text";
import { itemsOf, recordOf } from "../../syntax/tree";
import { GraphBuilder } from "./builder";
import { readItems } from "./json-items";

export const graphSchemas = ["richgraph-v1", "stella.callgraph.v1"];

type RawItem = Record<string, unknown>;

/** A function may be called "edges" or "schema", so only the values tell the formats apart. */
export function* readJson(text: Text): Steps<GraphBuilder> {
  const stella = new GraphBuilder(false);
  const callees = new GraphBuilder(true);
  const keys = new Set<string>();
  const purls = new Map<string, string>();
  let hasOnlyListsOfNames = true;
  let hasEdges = false;
  const take = (key: string, value: unknown, isInList: boolean): void => {
    hasOnlyListsOfNames &&= isInList && typeof value === "string";
    hasEdges ||= key === "edges";
    if (hasOnlyListsOfNames) callees.calls.add(callees.numberOf(key), callees.numberOf(value as string));
    else if (key === "edges") addEdge(stella, recordOf(value));
    else if (key === "nodes") addNode(stella, recordOf(value), purls);
    else if (key === "roots" || key === "entrypoints") addRoot(stella, recordOf(value));
    else if (key === "schema" && !graphSchemas.includes(value as string))
      throw new Error(`its schema is not ${listOf(graphSchemas)}`);
  };
  yield* readItems(text, take, keys);
  if (keys.size === 0) throw new Error("it is empty");
  if (hasOnlyListsOfNames && (callees.calls.length > 0 || !keys.has("nodes"))) {
    for (const caller of keys) callees.numberOf(caller);
    return callees;
  }
  // Otherwise everything would seem unreachable.
  if (!keys.has("edges")) throw new Error('it has no "edges"');
  if (hasEdges && stella.calls.length + stella.possibleCalls.length + stella.observedCalls.length === 0)
    throw new Error("none of its edges names a caller and a callee");
  return stella;
}

function addNode(graph: GraphBuilder, fields: RawItem, purls: Map<string, string>): void {
  const symbolId = textOf(fields.symbol_id);
  const id = textOf(fields.id) ?? symbolId;
  if (id === undefined) return;
  const node = graph.numberOf(id);
  const purl = textOf(fields.purl);
  const name = textOf(fields.name) && [textOf(fields.namespace), fields.name].filter(Boolean).join(".");
  const hasOwnSymbol = symbolId !== undefined && symbolId !== id;
  if (hasOwnSymbol && !graph.bySymbol.has(symbolId)) graph.bySymbol.set(symbolId, node);
  graph.nodes[node] = {
    id: hasOwnSymbol ? symbolId : id,
    display: textOf(fields.display) ?? textOf(fields.symbolKey) ?? name,
    purl: purl && remembered(purls, purl, () => purl),
    isDeclared: true,
  };
}

function addEdge(graph: GraphBuilder, { from, sourceId, to, targetId, kind, isResolved, candidates }: RawItem): void {
  const caller = textOf(from ?? sourceId);
  const callee = textOf(to ?? targetId);
  if (caller === undefined) return;
  const how = textOf(kind)?.toLowerCase();
  const guesses = how === "runtime" ? graph.observedCalls : graph.possibleCalls;
  const isCertain = isResolved !== false && how !== "heuristic" && how !== "runtime";
  if (callee !== undefined) (isCertain ? graph.calls : guesses).add(graph.numberOf(caller), graph.numberOf(callee));
  for (const candidate of itemsOf(candidates))
    if (typeof candidate === "string") guesses.add(graph.numberOf(caller), graph.numberOf(candidate));
}

function addRoot(graph: GraphBuilder, { id, nodeId, phase, source }: RawItem): void {
  const named = textOf(nodeId ?? id);
  if (named !== undefined)
    graph.roots.push({ node: graph.numberOf(named), phase: textOf(phase), source: textOf(source) });
}

function textOf(value: unknown): string | undefined {
  return typeof value === "string" && value !== "" ? value : undefined;
}
