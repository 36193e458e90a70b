// The graph that the call paths view draws.

import type { Snapshot } from "../core/snapshot";
import type { SourceLink } from "../core/source-link";
import { remembered } from "../base/groups";
import { oneLine } from "../base/quote";
import { spanOf } from "../syntax/region";
import { parses, type Path } from "../syntax/tree";
import { displayOf, ownComparison } from "./comparison";
import { stateMeaning } from "./hover";
import { expected, type GroundTruth } from "./sample";
import type { CallPathNode, CallPaths } from "./view-data";

export function callPathsOf(sample: GroundTruth, snapshot: Snapshot): CallPaths {
  const comparison = snapshot.ifReady(() => ownComparison(snapshot, sample));
  const nodes = new Map<string, CallPathNode>();
  const linkTo = (at: Path): SourceLink => ({ file: sample.file.path, ...spanOf(sample, at) });
  // Declarations come first, so a click goes to them.
  for (const { id, at, role } of sample.symbolUses) {
    if (role === "gate decision" || nodes.has(id)) continue;
    nodes.set(id, {
      id,
      label: oneLine(displayOf(id, sample, comparison) ?? id),
      link: linkTo(at),
    });
  }
  for (const { symbolId = "", phase = "" } of sample.entryPoints) {
    const node = nodes.get(symbolId);
    if (node) node.phase = phase;
  }
  const edges = new Map<string, CallPaths["edges"][number]>();
  for (const target of sample.targets) {
    const { symbolId = "", state, reachable = null, path = [] } = target;
    const node = nodes.get(symbolId);
    if (node && !node.target) {
      node.target = {
        state: state ?? "?",
        stateName: stateMeaning(sample, state).split(/[.:]/)[0] || "Invalid state",
        reachable,
        steps: path.map((id, step) => ({ id, link: linkTo(expected(target, "path", step)) })),
      };
    }
    path.forEach((to, index) => {
      const from = path[index - 1];
      if (from && to)
        remembered(edges, JSON.stringify([from, to]), () => ({ from, to, targets: [] })).targets.push(symbolId);
    });
  }
  return {
    title: oneLine(sample.sampleId ?? "Call paths"),
    nodes: [...nodes.values()],
    edges: [...edges.values()],
    places: placesOf(sample),
    notice: parses(sample.document) ? undefined : "The file has a syntax error, so the drawing may be incomplete.",
  };
}

function placesOf(sample: GroundTruth): CallPaths["places"] {
  return sample.symbolUses.flatMap(({ id, at, role }) => {
    if (role !== "target" && !(role === "gate decision" && sample.targetsById.has(id))) return [];
    const { start, end } = spanOf(sample, at.slice(0, -1));
    return { target: id, start, end };
  });
}
