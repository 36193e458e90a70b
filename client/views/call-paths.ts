// The call paths view. Its frame is built once, so that the filter and the zoom survive edits.

import type { CallPathNode, CallPaths } from "../../server/src/ground-truth/view-data";
import { html, onWidthChange, setChildren } from "./dom";
import { moveWithArrowKeys } from "./graph/arrow-keys";
import { drawGraph, type Drawing } from "./graph/drawing";
import { drawGroup } from "./graph/groups";
import { Highlight } from "./graph/highlight";
import { legendItems } from "./graph/legend";
import { select, type Graph } from "./graph/select";
import { readFont } from "./graph/text";
import { Zoom } from "./graph/zoom";
import { connect, root } from "./host";
import { keepingPlace } from "./keep-place";
import { formatCount, plural } from "./numbers";

// Always left free, so that a scroll bar coming or going does not change the layout.
const scrollBarWidth = 16;

const title = html("h1", {}, "Call paths");
const summary = html("p", { class: "summary", role: "status" });
const notices = html("div", { role: "status" });
const filter = html("input", {
  class: "filter",
  type: "search",
  placeholder: "Filter by name, id or state code",
  "aria-label": "Filter by name, id or state code",
  spellcheck: "false",
});
const legend = html("ul", { class: "legend", "aria-label": "Legend" });
const viewport = html("div", { class: "viewport scrolls" });
const groups = html("div", { class: "groups scrolls" });
const zoom = new Zoom(viewport);
const highlight = new Highlight(root);

let latest: CallPaths | undefined;

function countTargets(nodes: CallPathNode[]): number {
  return nodes.filter((node) => node.target).length;
}

function showEmpty(message: string): void {
  setChildren(viewport, html("p", { class: "empty" }, message));
}

function showGraph(graph: Graph, width: number): Drawing | undefined {
  try {
    const drawing = drawGraph(graph, width);
    setChildren(viewport, drawing.element);
    zoom.apply();
    return drawing;
  } catch (error) {
    // Dagre recurses along paths, and a path of thousands of symbols overflows the stack.
    console.error(error);
    showEmpty("These paths could not be laid out. Use the filter to draw fewer.");
    return undefined;
  }
}

function draw(data: CallPaths): void {
  readFont();
  const query = filter.value.trim();
  const width = root.clientWidth - scrollBarWidth;
  const { graph, unreachable, pathless } = select(data, query);
  const shown = [...graph.nodes, ...unreachable, ...pathless];

  title.textContent = data.title || "Call paths";
  const targets = plural(countTargets(data.nodes), "target");
  const entries = plural(data.nodes.filter((node) => node.phase !== undefined).length, "entry point");
  const counts = query ? `${formatCount(countTargets(shown))} of ${targets}` : `${entries}, ${targets}`;
  // Screen readers announce every write to a live region, even of the same text.
  if (summary.textContent !== counts) summary.textContent = counts;
  if (notices.textContent !== (data.notice ?? "")) {
    setChildren(notices, data.notice ? html("p", { class: "notice" }, data.notice) : undefined);
  }
  setChildren(legend, ...legendItems(data.nodes));

  let drawing: Drawing | undefined;
  if (graph.nodes.length > 0) drawing = showGraph(graph, width);
  else if (data.nodes.length === 0) showEmpty("No entry points or targets to draw.");
  else if (query) showEmpty(`No ${shown.length > 0 ? "path" : "symbol"} matches “${query}”.`);
  else showEmpty("No target has a path.");
  setChildren(
    groups,
    drawGroup("unreachable", "Unreachable", unreachable, width),
    drawGroup("no-path", "No path recorded", pathless, width),
  );
  highlight.reset(shown, drawing);
}

function redraw(): void {
  keepingPlace(() => {
    if (latest) draw(latest);
  });
}

root.classList.add("call-paths");
root.append(
  html(
    "header",
    {},
    html("div", { class: "heading" }, title, summary),
    notices,
    html("div", { class: "toolbar" }, filter, zoom.controls),
    legend,
  ),
  html("div", { class: "panes" }, viewport, groups),
  highlight.details,
);
filter.addEventListener("input", () => {
  redraw();
  viewport.scrollTo(0, 0);
  groups.scrollTo(0, 0);
});
moveWithArrowKeys(viewport);
moveWithArrowKeys(groups);
onWidthChange(root, redraw);
connect((data: CallPaths) => {
  latest = data;
  redraw();
});
