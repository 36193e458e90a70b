// Lists the targets that lie on no path.

import type { CallPathNode } from "../../../server/src/ground-truth/view-data";
import { html, setChildren, svg } from "../dom";
import { keptChoice } from "../host";
import { clamp, formatCount } from "../numbers";
import { nodeHeight } from "./geometry";
import type { Names } from "./names";
import { drawSymbols, naturalWidth } from "./symbol";

// The gap between items and the list's side padding in call-paths.css.
const gap = 10;
const inset = 16;
const mostUnfolded = 3;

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
  names: Names,
  isFiltered: boolean,
): Element | undefined {
  if (nodes.length === 0) return undefined;
  const open = keptChoice<boolean | undefined>(`${name} is open`, undefined);
  const count = html("span", { class: "count" }, formatCount(nodes.length));
  const summary = html("summary", { "data-key": name }, heading, " ", count);
  const list = html("ul");
  const group = html("details", { class: "group", "data-group": name }, summary, list);
  const fill = (): void => {
    const width = itemWidth(nodes, paneWidth);
    const item = (symbol: SVGElement): Element =>
      html("li", {}, svg("svg", { width, height: nodeHeight, role: "none" }, symbol));
    setChildren(list, ...drawSymbols(nodes, width, names).map(item));
  };
  group.open = isFiltered || (open.value ?? nodes.length <= mostUnfolded);
  if (group.open) fill();
  summary.addEventListener("click", () => {
    open.value = !group.open;
    fill();
  });
  return group;
}
