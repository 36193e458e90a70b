// The cactus plot: how many predicates each backend solves within a time limit.

import * as Plot from "@observablehq/plot";
import { formatDuration } from "../../../server/src/predicates/duration";
import type { CactusLine } from "../../../server/src/predicates/view-data";
import { html } from "../dom";
import { clamp, formatCount } from "../numbers";
import { backendName } from "./backend-name";
import { countLink, showList } from "./controls";
import { clickable, plot, saveButton } from "./plot";
import { timeAxis, type TimeAxis } from "./time-axis";

type CactusPoint = CactusLine["points"][number];

// The lengths share no factor, so colour and marker alone tell 35 backends apart.
const colours = 5;
const dashes = ["7 4", "1.5 4", "10 4 1.5 4", "4 7"];
const symbols = ["circle", "square", "triangle", "diamond", "cross", "wye", "diamond2"] as const;
const markersPerLine = 9;

export function cactusPlot(lines: CactusLine[], width: number): HTMLElement {
  if (lines.every(({ points }) => points.length === 0))
    return html("p", { class: "muted" }, "No backend solved a predicate.");
  const drawing = chart(lines, width);
  const legend = lines.map((line, index) => ({
    line,
    swatch: swatchOf(line, index),
    text: `${nameOf(line)} (${formatCount(solvedBy(line))} solved)`,
  }));
  const hasZero = lines.some(({ points }) => points.some(({ ns }) => ns <= 0));
  return html(
    "figure",
    { class: "cactus" },
    html("div", { class: "controls" }, saveButton("cactus", drawing, legend)),
    drawing,
    html(
      "ul",
      { class: "legend", "aria-label": "Legend" },
      ...legend.map(({ line, swatch }) => legendItem(line, swatch)),
    ),
    hasZero
      ? html("figcaption", { class: "muted" }, "Times of zero are drawn at the left end of the axis.")
      : undefined,
  );
}

function chart(lines: CactusLine[], width: number): Element {
  const axis = timeAxis(
    lines.flatMap(({ points }) => points.map(({ ns }) => ns)),
    Math.floor(width / 64),
  );
  const mostSolved = Math.max(1, ...lines.map(solvedBy));
  const position = { x: (point: CactusPoint) => Math.max(point.ns, axis.start), y: "solved" };
  const curves = lines.map((line, index) => {
    const rise = line.points.slice(0, 1).map(({ ns }) => ({ ns, solved: 0 }));
    return Plot.line([...rise, ...line.points], { ...position, ...lineStyle(line, index), curve: "step-after" });
  });
  const markers = lines.map((line, index) => {
    const points = spaced(line.points, axis, mostSolved);
    const title = ({ solved, ns }: CactusPoint): string =>
      `${nameOf(line)}\n${formatCount(solved)} solved, each within ${formatDuration(ns)}`;
    const list = ({ ns }: CactusPoint): void =>
      showList(`Solved by ${line.backend ?? "any backend"} within ${formatDuration(ns)}`, [
        { kind: "solved", backend: line.backend, withinNs: ns },
      ]);
    return Plot.dot(points, { ...position, ...markerStyle(line, index), title, render: clickable(points, list) });
  });
  const options: Plot.PlotOptions = {
    className: "cactus-plot",
    width,
    height: clamp(Math.round(width * 0.52), 240, 400),
    marginTop: 30,
    marginRight: 24,
    marginBottom: 42,
    marginLeft: 22 + 8 * formatCount(mostSolved).length,
    grid: true,
    x: {
      type: "log",
      domain: [axis.start, axis.end],
      ticks: axis.ticks,
      label: "Time per predicate (log scale)",
      insetLeft: 8,
    },
    y: {
      domain: [0, mostSolved],
      nice: true,
      // Asking for no more ticks than predicates keeps them whole numbers.
      ticks: Math.min(6, mostSolved),
      tickFormat: formatCount,
      label: "Predicates solved",
    },
    // The virtual best lies under the backends, which often share its curve.
    marks: [
      Plot.axisX(axis.ticks, { text: formatDuration }),
      Plot.ruleY([0], { strokeOpacity: 0.5 }),
      ...curves.toReversed(),
      ...markers.toReversed(),
    ],
  };
  return plot(options, "Cactus plot of predicates solved against time. The legend gives each total.");
}

/** A marker on each of 200 points would hide the dashes, so keep some, spaced along the curve. */
function spaced(points: CactusPoint[], axis: TimeAxis, mostSolved: number): CactusPoint[] {
  const position = ({ ns, solved }: CactusPoint): number =>
    Math.log(Math.max(ns, axis.start)) / Math.log(axis.end / axis.start) + solved / mostSolved / 2;
  let next = Infinity;
  return points.toReversed().filter((point) => {
    if (next - position(point) < 1 / markersPerLine) return false;
    next = position(point);
    return true;
  });
}

function swatchOf(line: CactusLine, index: number): Element {
  const position = { x: Plot.identity, y: () => 0 };
  return plot({
    width: 44,
    height: 14,
    margin: 0,
    axis: null,
    x: { domain: [0, 1] },
    y: { domain: [-1, 1] },
    marks: [
      Plot.line([0, 1], { ...position, ...lineStyle(line, index) }),
      Plot.dot([0.5], { ...position, ...markerStyle(line, index) }),
    ],
  });
}

function legendItem(line: CactusLine, swatch: Element): HTMLElement {
  const link = countLink(solvedBy(line), `All solved by ${line.backend ?? "any backend"}`, [
    { kind: "solved", backend: line.backend },
  ]);
  return html("li", {}, swatch, html("span", {}, backendName(nameOf(line)), " ", link));
}

function lineStyle({ backend }: CactusLine, index: number): Plot.LineOptions {
  if (backend === undefined) return { stroke: "var(--text)", strokeWidth: 2 };
  return {
    stroke: `var(--series-${index % colours})`,
    strokeWidth: 1.75,
    strokeDasharray: dashes[index % dashes.length],
  };
}

function markerStyle({ backend }: CactusLine, index: number): Plot.DotOptions {
  if (backend === undefined) return { fill: "var(--text)", symbol: "star", r: 4 };
  return { fill: `var(--series-${index % colours})`, symbol: symbols[index % symbols.length], r: 4 };
}

function nameOf({ backend }: CactusLine): string {
  return backend ?? "Virtual best";
}

function solvedBy({ points }: CactusLine): number {
  return points.at(-1)?.solved ?? 0;
}
