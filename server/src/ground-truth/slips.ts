// What was probably meant by a symbol that the graph lacks.

import { lacksCall, nameIn, nodeIn } from "./graph/graph";
import { isDamagedHash, isHashed } from "./graph/names";
import { fits, NameQuery, nodesSharingAThird, searchNodes } from "./graph/search";
import type { Join } from "./join";
import type { SymbolUse, Target } from "./sample";

const mostNearest = 5;
const mostNeighbours = 300;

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

/**
 * Misspellings first, then what fits the place, then looser matches. A declared symbol cannot be declared again. It
 * searches the whole graph.
 */
export function nearestNodes(join: Join, use: SymbolUse): number[] {
  const { graph, sample } = join;
  const isOpaque = isHashed(use.id) || isDamagedHash(use.id);
  const name = isOpaque ? sample.displays.get(use.id) : use.id;
  const query = new NameQuery(name ?? use.id);
  const alike = name === undefined ? [] : [...searchNodes(graph, query), ...nodesSharingAThird(graph, query)];
  const declared = use.role === "target" ? sample.targets : use.role === "entry point" ? sample.entryPoints : [];
  const taken = new Set(declared.map(({ symbolId }) => join.nodeOf(symbolId)));
  const inPlace = new Set(nodesInPlace(join, use));
  const tooMany = query.tolerance + 1;
  return [...new Set([...inPlace, ...join.rivalsOf(use.id), ...alike])]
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
    .slice(0, mostNearest)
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
