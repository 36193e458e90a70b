// Arranges the graph on a grid without pixel sizes, so one run of dagre serves every direction and pane width.

import { graphlib, layout, type EdgeLabel, type GraphLabel, type NodeLabel } from "@dagrejs/dagre";
import type { Graph } from "./select";

/** `rank` counts steps along the calls. `lane` runs across them, in node pitches, and may be fractional. */
export interface GridCell {
  rank: number;
  lane: number;
}

export interface Grid {
  ranks: number;
  lanes: number;
  /** By node index. */
  cells: GridCell[];
  /** By edge index: where the edge crosses the ranks between its ends. */
  crossings: GridCell[][];
}

const size = 40;
const gap = 10;
const mostNodesCentred = 16;

function runDagre(nodeCount: number, pairs: { v: string; w: string }[]): Grid {
  const graph = new graphlib.Graph<GraphLabel, NodeLabel, EdgeLabel>();
  graph.setGraph({ rankdir: "LR", nodesep: gap, edgesep: gap / 2, ranksep: size });
  // Centred over many targets, an entry point would start out far below the visible part.
  if (nodeCount > mostNodesCentred) graph.graph().align = "UL";
  const labels = Array.from({ length: nodeCount }, (): NodeLabel => ({ width: size, height: size }));
  labels.forEach((label, index) => graph.setNode(String(index), label));
  const routes = pairs.map(({ v, w }) => {
    const route: EdgeLabel = {};
    // Loops are drawn on their node and need no room of their own.
    if (v !== w) graph.setEdge(v, w, route);
    return route;
  });
  if (nodeCount > 0) layout(graph);

  const columns = [...new Set(labels.map(({ x = 0 }) => x))].sort((a, b) => a - b);
  const rankAt = new Map(columns.map((x, rank) => [x, rank]));
  const bends = routes.map(({ points = [] }) => points.slice(1, -1).filter(({ x }) => rankAt.has(x)));
  const heights = [...labels, ...bends.flat()].map(({ y = 0 }) => y);
  const top = heights.reduce((a, b) => Math.min(a, b), Infinity);
  const laneAt = (y: number): number => (y - top) / (size + gap);
  const cell = ({ x = 0, y = 0 }: { x?: number; y?: number }): GridCell => ({
    rank: rankAt.get(x) ?? 0,
    lane: laneAt(y),
  });
  return {
    ranks: columns.length,
    lanes: heights.reduce((lanes, y) => Math.max(lanes, laneAt(y) + 1), 0),
    cells: labels.map(cell),
    crossings: bends.map((points) => points.map(cell)),
  };
}

let latest: { shape: string; grid: Grid } | undefined;

export function arrange({ nodes, edges }: Graph): Grid {
  // Dagre gets indexes, because it keeps nodes in plain objects, where an id such as "__proto__" goes wrong.
  const indexes = new Map(nodes.map((node, index) => [node.id, index]));
  const pairs = edges.map(({ from, to }) => ({ v: String(indexes.get(from)), w: String(indexes.get(to)) }));
  // Most edits change labels or offsets and leave the shape alone.
  const shape = JSON.stringify([nodes.length, pairs]);
  if (latest?.shape !== shape) latest = { shape, grid: runDagre(nodes.length, pairs) };
  return latest.grid;
}
