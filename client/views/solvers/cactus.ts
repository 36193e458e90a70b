// The cactus plot: how many predicates each backend solves within a time limit.

import * as Plot from "@observablehq/plot";
import { formatDuration } from "../../../server/src/predicates/duration";
import type { BackendStatistics } from "../../../server/src/predicates/view-data";
import { html } from "../dom";
import { clamp, formatCount } from "../numbers";
import { backendName } from "./backend-name";
import { timeAxis, type TimeAxis } from "./time-axis";

type Point = BackendStatistics["cactus"][number];

// The lengths share no factor, so dash and marker alone tell 35 backends apart.
const colours = 6;
const dashes = ["none", "7 4", "1.5 4", "10 4 1.5 4", "4 7"];
const symbols = ["circle", "square", "triangle", "diamond", "cross", "star", "wye"] as const;
const markersPerLine = 9;

function lineStyle(index: number): Plot.LineOptions {
  return { stroke: colour(index), strokeWidth: 1.75, strokeDasharray: dashes[index % dashes.length] };
}

function markerStyle(index: number): Plot.DotOptions {
  return { fill: colour(index), symbol: symbols[index % symbols.length], r: 3.5 };
}

function colour(index: number): string {
  return `var(--series-${index % colours})`;
}

function plot(options: Plot.PlotOptions): Element {
  const element = Plot.plot(options);
  // The content security policy would reject Plot's <style> on entering the page; statistics.css stands in for it.
  for (const style of element.querySelectorAll("style")) style.remove();
  return element;
}

/** A marker on each of 200 points would hide the dashes, so keep some, spaced along the curve. */
function spaced(points: Point[], axis: TimeAxis, mostSolved: number): Point[] {
  const position = ({ ns, solved }: Point): number =>
    Math.log(Math.max(ns, axis.start)) / Math.log(axis.end / axis.start) + solved / mostSolved / 2;
  let next = Infinity;
  return points.toReversed().filter((point) => {
    if (next - position(point) < 1 / markersPerLine) return false;
    next = position(point);
    return true;
  });
}

function solvedBy(backend: BackendStatistics): number {
  return backend.cactus.at(-1)?.solved ?? 0;
}

function chart(backends: BackendStatistics[], width: number): Element {
  const times = backends.flatMap((backend) => backend.cactus.map((point) => point.ns));
  const axis = timeAxis(times, Math.floor(width / 64));
  const mostSolved = Math.max(1, ...backends.map(solvedBy));
  const position = { x: (point: Point) => Math.max(point.ns, axis.start), y: "solved" };
  const lines = backends.map(({ cactus }, index) => {
    const rise = cactus.slice(0, 1).map(({ ns }) => ({ ns, solved: 0 }));
    return Plot.line([...rise, ...cactus], { ...position, ...lineStyle(index), curve: "step-after" });
  });
  const markers = backends.map(({ name, cactus }, index) => {
    const title = ({ solved, ns }: Point): string =>
      `${name}\n${formatCount(solved)} solved, each within ${formatDuration(ns)}`;
    return Plot.dot(spaced(cactus, axis, mostSolved), { ...position, ...markerStyle(index), title });
  });
  const element = plot({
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
      tickFormat: formatDuration,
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
    marks: [Plot.ruleY([0], { strokeOpacity: 0.5 }), ...lines, ...markers],
  });
  element.setAttribute("role", "img");
  element.setAttribute("aria-label", "Cactus plot of predicates solved against time. The legend gives each total.");
  return element;
}

function legendItem(backend: BackendStatistics, index: number): HTMLElement {
  const swatch = plot({
    width: 44,
    height: 14,
    margin: 0,
    axis: null,
    x: { domain: [0, 1] },
    y: { domain: [-1, 1] },
    marks: [
      Plot.line([0, 1], { x: Plot.identity, y: () => 0, ...lineStyle(index) }),
      Plot.dot([0.5], { x: Plot.identity, y: () => 0, ...markerStyle(index) }),
    ],
  });
  swatch.setAttribute("aria-hidden", "true");
  const total = html("span", { class: "muted total" }, `(${formatCount(solvedBy(backend))} solved)`);
  return html("li", { "data-backend": backend.name }, swatch, html("span", {}, backendName(backend.name), " ", total));
}

export function cactusPlot(backends: BackendStatistics[], width: number): HTMLElement {
  if (backends.every(({ cactus }) => cactus.length === 0)) {
    return html("p", { class: "muted" }, "No backend solved a predicate.");
  }
  const hasZero = backends.some(({ cactus }) => cactus.some(({ ns }) => ns <= 0));
  return html(
    "figure",
    { class: "cactus" },
    chart(backends, width),
    html("ul", { class: "legend", "aria-label": "Legend" }, ...backends.map(legendItem)),
    hasZero
      ? html("figcaption", { class: "muted" }, "Times of zero are drawn at the left end of the axis.")
      : undefined,
  );
}
