// Says where a sample has slipped against its graph, and what was probably meant there.

import { lacksCall, nameIn, nodeIn } from "./graph/graph";
import { isDamagedHash, isHashed, nameInId, wordsOf } from "./graph/names";
import { fits, NameQuery, nodesSharingAThird, searchNodes } from "./graph/search";
import type { Join } from "./join";
import type { GroundTruth, SymbolUse, Target } from "./sample";

/** The first step of a path that the graph has, but not in this place. */
export interface WrongStep {
  readonly step: number;
  /** The first step that lacks a call from the step before: this one, or the next. */
  readonly uncalled: number;
  /** A symbol that would make the whole path right. */
  readonly instead?: string;
}

const mostNearest = 5;
const mostNeighbours = 300;

/** A path that starts or ends at the wrong symbol has a rule of its own. */
export function wrongStepOf(join: Join, target: Target, missing: readonly number[]): WrongStep | undefined {
  const { path = [], symbolId } = target;
  const last = path.length - 1;
  const startsElsewhere = join.sample.entryPointIds?.has(path[0] ?? "") === false;
  const open = missing.filter((step) => !(startsElsewhere && step === 1) && (step < last || path[last] === symbolId));
  const [uncalled] = open;
  if (uncalled === undefined || (startsElsewhere && path[0] === symbolId)) return undefined;
  for (const step of [uncalled, uncalled - 1]) {
    const explainsAll = step < last && open.every((each) => each === step || each === step + 1);
    const [node] = explainsAll ? nodesThatFit(join, target, step) : [];
    if (node !== undefined) return { step, uncalled, instead: join.idOf(node) };
  }
  return { step: uncalled, uncalled };
}

/** The nodes that the steps on both sides of a step leave possible. */
export function nodesThatFit(join: Join, { path = [], symbolId }: Target, step: number): number[] {
  if (step === path.length - 1) return [join.nodeOf(symbolId) ?? []].flat();
  const before = join.nodeOf(path[step - 1]);
  const after = join.nodeOf(path[step + 1]);
  if (after === undefined) return [];
  const callsNext = (node: number): boolean => !lacksCall(join.graph, node, after);
  if (step === 0) return join.entryNodes.filter(callsNext);
  return before === undefined ? [] : [...join.graph.calls.from(before).filter(callsNext)];
}

/** An id that its display name repeats is hardly misspelt. A similar name in the graph is then another function. */
export function isSpeltTwice({ displays }: GroundTruth, id: string): boolean {
  return wordsOf(displays.get(id) ?? "") === wordsOf(nameInId(id));
}

/** The node that a symbol which the graph lacks misspells. It looks only nearby, so it is cheap enough for every key. */
export function likelyNode(join: Join, use: SymbolUse): number | undefined {
  const { graph, sample } = join;
  const nearby = [
    ...[graph.find(nameInId(use.id)) ?? []].flat(),
    ...(isDamagedHash(use.id) ? nodesSharingHalfAnId(join, use.id) : []),
    ...sample.symbolUses.slice(0, mostNeighbours).flatMap(({ id }) => join.nodeOf(id) ?? []),
  ];
  const query = new NameQuery(use.id);
  const tolerance = isSpeltTwice(sample, use.id) ? 0 : query.tolerance;
  const isAlike = (node: number): boolean => query.slipsTo(nodeIn(graph, node)) <= tolerance;
  const [best] = ranked(join, use, query, [...new Set(nearby)].filter(isAlike));
  return best !== undefined && isAlike(best) ? best : undefined;
}

/** What could stand for a symbol that the graph lacks, the likeliest first. It searches the whole graph. */
export function nearestNodes(join: Join, use: SymbolUse): number[] {
  const { graph, sample } = join;
  const isOpaque = isHashed(use.id) || isDamagedHash(use.id);
  const name = isOpaque ? sample.displays.get(use.id) : use.id;
  const query = new NameQuery(name ?? use.id);
  const others = [
    ...join.rivalsOf(use.id),
    ...(isOpaque ? nodesSharingHalfAnId(join, use.id) : []),
    ...(name === undefined ? [] : [...searchNodes(graph, query), ...nodesSharingAThird(graph, query)]),
  ];
  return ranked(join, use, query, others).slice(0, mostNearest);
}

/** Misspellings first, then what fits the place, then looser matches. A declared symbol cannot be declared again. */
function ranked(join: Join, use: SymbolUse, query: NameQuery, others: number[]): number[] {
  const { graph, sample } = join;
  const declared = use.role === "target" ? sample.targets : use.role === "entry point" ? sample.entryPoints : [];
  const taken = new Set(declared.map(({ symbolId }) => join.nodeOf(symbolId)));
  const inPlace = new Set(nodesInPlace(join, use));
  const tooMany = query.tolerance + 1;
  return [...new Set([...inPlace, ...others])]
    .filter((node) => !taken.has(node))
    .map((node) => ({
      node,
      slips: Math.min(query.slipsTo(nodeIn(graph, node)), tooMany),
      fitsPlace: inPlace.has(node),
      fit: query.fitOf(nodeIn(graph, node)),
    }))
    .filter(({ slips, fitsPlace, fit }) => slips < tooMany || fitsPlace || fit < fits.none)
    .sort(
      (a, b) =>
        a.slips - b.slips ||
        Number(b.fitsPlace) - Number(a.fitsPlace) ||
        a.fit - b.fit ||
        query.compareNames(nameIn(graph, a.node), nameIn(graph, b.node)),
    )
    .map(({ node }) => node);
}

/** What the rest of the sample suggests for a place. */
function nodesInPlace(join: Join, { role, at }: SymbolUse): number[] {
  const { targets } = join.sample;
  const target = targets[Number(at[1])] as Target;
  if (role === "path") return nodesThatFit(join, target, Number(at.at(-1))).slice(0, mostNeighbours);
  const ids = role === "target" ? [target.path?.at(-1)] : targets.map(({ path }) => path?.[0]);
  const starts = role === "entry point" ? join.graph.likelyEntries.slice(0, mostNeighbours) : [];
  return [...ids.flatMap((id) => join.nodeOf(id) ?? []), ...starts];
}

function nodesSharingHalfAnId({ graph }: Join, id: string): number[] {
  const head = id.slice(0, -21);
  const tail = id.slice(-21);
  const found: number[] = [];
  graph.nodes.forEach(({ id: known, isDeclared }, node) => {
    if (isDeclared && (known.startsWith(head) || known.endsWith(tail))) found.push(node);
  });
  return found.slice(0, mostNeighbours);
}
