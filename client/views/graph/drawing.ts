// Draws the paths as one SVG picture.

import { svg } from "../dom";
import { corner, edgePath, fit, loopPath } from "./geometry";
import { arrange } from "./layout";
import type { Names } from "./names";
import type { Edge, Graph } from "./select";
import { drawSymbols, naturalWidth } from "./symbol";

export interface Drawing {
  element: SVGSVGElement;
  lines: Map<Edge, SVGElement>;
}

function arrowhead(id: string): SVGElement {
  const size = { markerUnits: "userSpaceOnUse", markerWidth: 7, markerHeight: 8 };
  return svg("marker", { id, ...size, refX: 6.5, refY: 4, orient: "auto" }, svg("path", { d: "M0,0 L7,4 L0,8 Z" }));
}

export function drawGraph(graph: Graph, paneWidth: number, names: Names): Drawing {
  const grid = arrange(graph);
  const widest = graph.nodes.reduce((width, node) => Math.max(width, naturalWidth(node)), 0);
  const geometry = fit(grid, paneWidth, widest);
  const placed = graph.nodes.map((node, index) => ({ node, cell: grid.cells[index] ?? { rank: 0, lane: 0 } }));
  const cells = new Map(placed.map(({ node, cell }) => [node.id, cell]));

  const edgeLayer = svg("g", { "aria-hidden": "true" });
  const lines = new Map<Edge, SVGElement>();
  graph.edges.forEach((edge, index) => {
    const from = cells.get(edge.from);
    const to = cells.get(edge.to);
    if (!from || !to) return;
    const d = from === to ? loopPath(geometry, from) : edgePath(geometry, from, grid.crossings[index] ?? [], to);
    lines.set(
      edge,
      edgeLayer.appendChild(svg("path", { class: "edge", d, "data-from": edge.from, "data-to": edge.to })),
    );
  });

  const drawn = drawSymbols(graph.nodes, geometry.nodeWidth, names);
  const symbols = placed.map(({ cell }, index) => ({ symbol: drawn[index] as SVGGElement, ...corner(geometry, cell) }));
  // Tab follows document order, so make that reading order.
  symbols.sort((a, b) => a.y - b.y || a.x - b.x);
  const nodeLayer = svg("g");
  for (const { symbol, x, y } of symbols) {
    nodeLayer.appendChild(symbol).setAttribute("transform", `translate(${x},${y})`);
  }

  const element = svg(
    "svg",
    { class: "graph", role: "group", "aria-label": "Call paths", viewBox: `0 0 ${geometry.width} ${geometry.height}` },
    svg("defs", {}, arrowhead("arrow"), arrowhead("arrow-lit")),
    edgeLayer,
    nodeLayer,
  );
  return { element, lines };
}
