// Lists the targets that lie on no path.

import type { CallPathNode } from "../../../server/src/ground-truth/view-data";
import { html, svg } from "../dom";
import { clamp, formatCount } from "../numbers";
import { nodeHeight } from "./geometry";
import { drawSymbol, naturalWidth } from "./symbol";

// The gap between items and the list's side padding in call-paths.css.
const gap = 10;
const inset = 16;

/** Items share one width, so that they wrap into columns. */
function itemWidth(nodes: CallPathNode[], paneWidth: number): number {
  const room = paneWidth - 2 * inset + gap;
  const widest = nodes.reduce((width, node) => Math.max(width, naturalWidth(node)), 0);
  const columns = Math.max(1, Math.floor(room / (clamp(widest, 120, nodes.length > 4 ? 180 : 280) + gap)));
  return clamp(Math.floor(room / columns) - gap, 120, 340);
}

export function drawGroup(
  name: string,
  heading: string,
  nodes: CallPathNode[],
  paneWidth: number,
): Element | undefined {
  if (nodes.length === 0) return undefined;
  const width = itemWidth(nodes, paneWidth);
  const list = html("ul");
  for (const node of nodes) {
    list.append(html("li", {}, svg("svg", { width, height: nodeHeight, role: "none" }, drawSymbol(node, width))));
  }
  return html(
    "section",
    { class: "group", "data-group": name, "aria-label": heading },
    html("h2", {}, heading, " ", html("span", { class: "count" }, formatCount(nodes.length))),
    list,
  );
}
