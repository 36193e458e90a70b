// Which symbols fit a place in a sample: its own, and those of its call graph.

import { addIfNew, sameItems } from "../base/groups";
import { stringOf, valueAt, type Path } from "../syntax/tree";
import { entryPointFields } from "./fill";
import { nameIn, nodeIn } from "./graph/graph";
import { fits, searchNodes, type NameQuery } from "./graph/search";
import { isKnown, type Join } from "./join";
import { fieldOf, type GroundTruth, type SymbolUse } from "./sample";

export interface SymbolOffer {
  readonly id: string;
  readonly display: string | undefined;
  readonly detail: string | undefined;
  readonly node?: number;
}

const roles: Record<string, SymbolUse["role"]> = {
  "targets/#/symbolId": "target",
  "entryPoints/#/symbolId": "entry point",
  "targets/#/expected/path/#": "path",
  "expectedGateDecisions/#/targetSymbol": "gate decision",
};

export function roleAt(path: Path): SymbolUse["role"] | undefined {
  return path.length > 2 ? roles[fieldOf(path)] : undefined;
}

/** The best first. Beside a graph, only a gate decision can be offered a symbol that the graph lacks. */
export function symbolOffers(sample: GroundTruth, join: Join | undefined, path: Path, query: NameQuery): SymbolOffer[] {
  const role = roleAt(path);
  const others = sample.symbolUses.filter(({ at }) => !sameItems(at, path));
  if (role === "gate decision" || !join) {
    const fitting = others.filter((use) => (role === "path" ? use.role !== "gate decision" : use.role === "target"));
    const isDeclaration = role === "target" || role === "entry point";
    return isDeclaration
      ? []
      : ranked(
          query,
          fitting.map((use) => ownOffer(sample, join, use)),
        );
  }
  const { graph } = join;
  if (role === "path") {
    const anyOther = (node: number): SymbolOffer => stepTo(join, node, undefined);
    return preferring(query, likelySteps(join, path, query), () => searchNodes(graph, query).map(anyOther));
  }
  const taken = new Set(others.flatMap((use) => (use.role === role ? (join.nodeOf(use.id) ?? []) : [])));
  const declarations = (among?: readonly number[]): SymbolOffer[] =>
    searchNodes(graph, query, among, (node) => !taken.has(node)).map((node) =>
      declarationOffer(join, node, role === "target"),
    );
  if (role === "target") return declarations();
  // A real program has thousands of library functions that nobody calls.
  const mains = graph.likelyEntries.filter((node) => /\bmain(\(.*\))?$/i.test(nameIn(graph, node)));
  return preferring(query, [...declarations(mains), ...declarations(graph.likelyEntries)], declarations);
}

/** The symbols that suit the place, and of all the others, only those whose name fits better. */
function preferring(query: NameQuery, suited: SymbolOffer[], all: () => SymbolOffer[]): SymbolOffer[] {
  if (suited.length === 0) return all();
  const best = Math.min(...suited.map((offer) => query.fitOf(offer)));
  const better = query.word === "" || best === fits.exact ? [] : all().filter((offer) => query.fitOf(offer) < best);
  return ranked(query, [...suited, ...better]);
}

/** Each symbol once. Those that fit alike keep their order. */
function ranked(query: NameQuery, offers: readonly SymbolOffer[]): SymbolOffer[] {
  const seen = new Set<string>();
  return offers
    .filter(({ id }) => addIfNew(seen, id))
    .map((offer) => ({ offer, fit: query.fitOf(offer) }))
    .filter(({ fit }) => fit < fits.none)
    .sort((a, b) => a.fit - b.fit)
    .map(({ offer }) => offer);
}

/** Where a path can begin, or else what the step before calls, towards the target first. */
function likelySteps(join: Join, path: Path, query: NameQuery): SymbolOffer[] {
  const { graph, reach, sample } = join;
  const among = (nodes: ArrayLike<number>, detail: string): SymbolOffer[] =>
    searchNodes(graph, query, nodes).map((node) => stepTo(join, node, detail));
  const step = Number(path.at(-1));
  if (step === 0) return [...among(join.entryNodes, "entry point"), ...among(graph.likelyEntries, "root")];
  const caller = join.nodeOf(stringOf(valueAt(sample.value, [...path.slice(0, -1), step - 1])));
  const end = join.nodeOf(sample.targets[Number(path[1])]?.symbolId);
  if (caller === undefined) return [];
  const route = end !== undefined && reach.reaches(end) === true ? reach.pathTo(end) : [];
  const next = route.indexOf(caller) + 1;
  return [
    ...among(next > 0 ? route.slice(next, next + 1) : [], "towards the target"),
    ...among(graph.calls.from(caller), "callee"),
    ...among(graph.possibleCalls.from(caller), "possible callee"),
    ...among(graph.observedCalls.from(caller), "callee at run time"),
  ];
}

function ownOffer(sample: GroundTruth, join: Join | undefined, { id, role }: SymbolUse): SymbolOffer {
  const node = join?.nodeOf(id);
  const display = sample.displays.get(id) ?? (node === undefined ? undefined : join?.graph.nodes[node]?.display);
  return { id, display, detail: role === "path" ? "on a path" : role };
}

function stepTo(join: Join, node: number, detail: string | undefined): SymbolOffer {
  return { id: join.idOf(node), display: nodeIn(join.graph, node).display, detail };
}

function declarationOffer(join: Join, node: number, isTarget: boolean): SymbolOffer {
  const { display, phase, source } = entryPointFields(join, node, () => false);
  const verdict = join.verdictOn(node);
  const details = isTarget ? [isKnown(verdict) && verdict] : [phase, source];
  return { id: join.newIdOf(node, isTarget), display, node, detail: details.filter(Boolean).join(" · ") || undefined };
}
