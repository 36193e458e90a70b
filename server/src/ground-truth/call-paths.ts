// The graph that the call paths view draws.

import { remembered } from "../syntax/groups";
import { oneLine } from "../syntax/quote";
import { spanOf } from "../syntax/region";
import { parses } from "../syntax/tree";
import { stateMeaning } from "./hover";
import type { GroundTruth } from "./read";
import type { CallPathNode, CallPaths } from "./view-data";

export function callPathsOf(sample: GroundTruth): CallPaths {
  const nodes = new Map<string, CallPathNode>();
  // Declarations come first, so a click goes to them.
  for (const { id, at, role } of sample.symbolUses) {
    if (role === "gate decision" || nodes.has(id)) continue;
    nodes.set(id, { id, label: oneLine(id), link: { file: sample.file.path, ...spanOf(sample, at) } });
  }
  for (const { symbolId = "", display, phase = "" } of sample.entryPoints) {
    const node = nodes.get(symbolId);
    if (node) Object.assign(node, { phase, label: oneLine(display ?? "") || node.label });
  }
  const edges = new Map<string, CallPaths["edges"][number]>();
  for (const { symbolId = "", display, state, reachable = null, path = [] } of sample.targets) {
    const node = nodes.get(symbolId);
    if (node && !node.target) {
      node.label = oneLine(display ?? "") || node.label;
      node.target = {
        state: state ?? "?",
        stateName: stateMeaning(sample, state).split(/[.:]/)[0] || "Invalid state",
        reachable,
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
    notice: parses(sample.document) ? undefined : "The file has a syntax error, so the drawing may be incomplete.",
  };
}
