// Reads StellaOps' two formats, and callees by caller. StellaOps' shapes are not fully known, so what does not fit is
// passed over.

import { JsonReader, parsePlainValue } from "../../syntax/json-reader";
import { ReadingStopped } from "../../syntax/json-recovery";
import { limits, pastNestingLimit, pastRecordLimit } from "../../syntax/source";
import { charactersPerStep, valueTooLarge } from "../../syntax/token-stream";
import { remembered } from "../../base/groups";
import { listOf } from "../../base/quote";
import type { Steps } from "../../base/steps";
import type { Text } from "../../syntax/text";
import { itemsOf, recordOf } from "../../syntax/tree";
import { GraphBuilder } from "./builder";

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
    if (hasOnlyListsOfNames) callees.calls.pushPair(callees.numberOf(key), callees.numberOf(value as string));
    else if (key === "edges") addEdge(stella, recordOf(value));
    else if (key === "nodes") addNode(stella, recordOf(value), purls);
    else if (key === "roots" || key === "entrypoints") addRoot(stella, recordOf(value));
    else if (key === "schema" && !graphSchemas.includes(value as string))
      throw new Error(`its schema is not ${listOf(graphSchemas)}`);
  };
  const json = new JsonReader(text, { parse: parsePlainValue });
  let reported = 0;
  try {
    json.take("{", "Expected an object.");
    for (let more = json.hasFirst("}"); more; more = json.hasNext("}")) {
      const key = json.key();
      keys.add(key);
      if (json.peek() !== "[") take(key, json.value(), false);
      else {
        json.offset++;
        for (let inList = json.hasFirst("]"); inList; inList = json.hasNext("]")) {
          take(key, json.value(), true);
          if (json.offset >= reported + charactersPerStep) yield (reported = json.offset);
        }
      }
    }
    json.finish();
  } catch (error) {
    throw error instanceof ReadingStopped ? new Error(causeOf(error)) : error;
  }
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
  if (callee !== undefined)
    (isCertain ? graph.calls : guesses).pushPair(graph.numberOf(caller), graph.numberOf(callee));
  for (const candidate of itemsOf(candidates))
    if (typeof candidate === "string") guesses.pushPair(graph.numberOf(caller), graph.numberOf(candidate));
}

function addRoot(graph: GraphBuilder, { id, nodeId, phase, source }: RawItem): void {
  const named = textOf(nodeId ?? id);
  if (named !== undefined)
    graph.roots.push({ node: graph.numberOf(named), phase: textOf(phase), source: textOf(source) });
}

function textOf(value: unknown): string | undefined {
  return typeof value === "string" && value !== "" ? value : undefined;
}

function causeOf({ message }: ReadingStopped): string {
  if (message === pastNestingLimit) return `it nests deeper than the limit of ${limits.nesting} levels`;
  return message === pastRecordLimit ? valueTooLarge : "it is not a whole, valid JSON object";
}
