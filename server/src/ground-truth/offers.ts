// Which symbols fit a place in a sample: its own, and those of its call graph.

import { sameItems } from "../syntax/groups";
import { stringOf, valueAt, type Path } from "../syntax/tree";
import { entryPointFields } from "./fill";
import { nameIn, nodeIn, type CallGraph } from "./graph/graph";
import { searchText } from "./graph/names";
import type { Join } from "./join";
import { languageOf, type GroundTruth, type SymbolUse, type Target } from "./sample";
import { isTargetId } from "./symbols";

/** A symbol, and the fields that go beside it where it is declared. */
export interface SymbolOffer {
  readonly id: string;
  readonly display: string | undefined;
  readonly detail: string | undefined;
  readonly fields?: Readonly<Record<string, string | undefined>>;
}

const mostOffered = 100;
/** Matches beyond these are left to the next keystroke. */
const mostRanked = 3000;

export function placeOf(path: Path): SymbolUse["role"] | undefined {
  const places: Record<string, SymbolUse["role"]> = {
    "targets/#/symbolId": "target",
    "entryPoints/#/symbolId": "entry point",
    "targets/#/expected/path/#": "path",
    "expectedGateDecisions/#/targetSymbol": "gate decision",
  };
  return places[path.map((step) => (typeof step === "number" ? "#" : step)).join("/")];
}

/** The best first. Only the graph's symbols are narrowed down to those that have `word`. */
export function symbolOffers(sample: GroundTruth, join: Join | undefined, path: Path, word: string): SymbolOffer[] {
  const others = sample.symbolUses.filter(({ at }) => !sameItems(at, path));
  const own = (...roles: SymbolUse["role"][]): SymbolOffer[] =>
    others.flatMap(({ id, role }) => {
      if (!roles.includes(role)) return [];
      const node = join?.nodeOf(id);
      const display = sample.displays.get(id) ?? (node === undefined ? undefined : join?.graph.nodes[node]?.display);
      return { id, display, detail: role === "path" ? "on a path" : role };
    });
  const place = placeOf(path);
  if (place === "gate decision") return distinct(own("target"));
  if (!join) return place === "path" ? distinct(own("target", "entry point", "path")) : [];
  if (place !== "path") {
    const taken = new Set(others.flatMap(({ id, role }) => (role === place ? (join.nodeOf(id) ?? []) : [])));
    const isFree = (node: number): boolean => !taken.has(node);
    const roots = place === "entry point" ? matching(join.graph, word, [...join.graph.roots.keys()], isFree) : [];
    const nodes = roots.length > 0 ? roots : matching(join.graph, word, undefined, isFree);
    return nodes.map((node) => declarationOf(join, node, place === "target"));
  }
  const step = Number(path.at(-1));
  const caller = join.nodeOf(stringOf(valueAt(sample.value, [...path.slice(0, -1), step - 1])));
  if (caller !== undefined) return calleesOf(join, caller, sample.targets[Number(path[1])], word);
  const nodes = matching(join.graph, word, step === 0 ? [...join.graph.roots.keys()] : undefined);
  const more = nodes.map((node) => stepTo(join, node, step === 0 ? "root of the call graph" : undefined));
  return distinct([...(step === 0 ? own("entry point") : own("target", "entry point", "path")), ...more]);
}

function calleesOf(join: Join, caller: number, target: Target | undefined, word: string): SymbolOffer[] {
  const { graph, reach } = join;
  const end = join.nodeOf(target?.symbolId);
  const route = end !== undefined && reach.reaches(end) === true ? reach.pathTo(end) : [];
  const next = route.includes(caller) ? route.slice(route.indexOf(caller) + 1, route.indexOf(caller) + 2) : [];
  const among = (nodes: ArrayLike<number>, detail: string): SymbolOffer[] =>
    matching(graph, word, nodes).map((node) => stepTo(join, node, detail));
  return distinct([
    ...among(next, "on a shortest path to the target"),
    ...among(graph.calls.from(caller), "called by the step before"),
    ...among(graph.possibleCalls.from(caller), "possibly called by the step before"),
  ]);
}

function stepTo(join: Join, node: number, detail: string | undefined): SymbolOffer {
  return { id: join.idOf(node), display: nodeIn(join.graph, node).display, detail };
}

function declarationOf(join: Join, node: number, isTarget: boolean): SymbolOffer {
  const { display, purl } = nodeIn(join.graph, node);
  const id = join.idOf(node);
  if (!isTarget) {
    const fields = entryPointFields(join, node);
    return { id, display, fields, detail: [fields.phase, fields.source].filter(Boolean).join(" · ") || undefined };
  }
  // Where the schema forbids a node's id, the target finds its node by the display name.
  const allowed = isTargetId(id) ? id : `sym:${languageOf(join.sample)}:${display ?? id}`;
  const verdict = join.verdictOn(node);
  const detail = [verdict === "reachable" || verdict === "unreachable" ? verdict : undefined, purl];
  const fields = { display: isTargetId(id) ? display : (display ?? id), purl };
  return { id: allowed, display, fields, detail: detail.filter(Boolean).join(" · ") || undefined };
}

/** Among some nodes or all, with the shortest names first: they are the closest to the word. */
function matching(
  graph: CallGraph,
  word: string,
  among: ArrayLike<number> | undefined,
  admits: (node: number) => boolean = () => true,
): number[] {
  const found = new Set<number>();
  for (const node of having(graph, word, among)) if (admits(node) && found.add(node).size >= mostRanked) break;
  return [...found].sort((a, b) => nameIn(graph, a).length - nameIn(graph, b).length).slice(0, mostOffered);
}

function* having(graph: CallGraph, word: string, among: ArrayLike<number> | undefined): Generator<number, void> {
  if (!among) return yield* graph.names.having(word);
  if (among.length <= mostRanked) {
    yield* Array.from(among).filter((node) => searchText(nodeIn(graph, node)).includes(word));
    return;
  }
  const isAmong = new Uint8Array(graph.nodes.length);
  for (let index = 0; index < among.length; index++) isAmong[among[index] as number] = 1;
  for (const node of graph.names.having(word)) if (isAmong[node]) yield node;
}

function distinct(offers: readonly SymbolOffer[]): SymbolOffer[] {
  const seen = new Set<string>();
  return offers.filter(({ id }) => seen.size < seen.add(id).size);
}
