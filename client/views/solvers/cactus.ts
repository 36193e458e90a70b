// The cactus plot: how many predicates each backend solves within a time limit.

import * as Plot from "@observablehq/plot";
import { formatDuration } from "../../../server/src/predicates/duration";
import type { CactusLine, StatisticsView } from "../../../server/src/predicates/view-data";
import { html } from "../dom";
import { clamp, formatCount, plural } from "../numbers";
import { backendName, briefNames } from "./backend-name";
import { countLink, showList } from "./controls";
import { saveButton, type PaperFigure } from "./paper";
import { axisLabel, clickable, plot } from "./plot";
import { seriesStyles, type SeriesStyle } from "./series";
import { tickText, timeAxis, timeUnit, type TimeAxis } from "./time-axis";
import { aboutTimeouts, timeoutsOf, timeoutStroke } from "./timeouts";

type CactusPoint = CactusLine["points"][number];

interface Series extends CactusLine {
  /** Undefined for the virtual best. */
  readonly style: SeriesStyle | undefined;
  /** On how many predicates it ran. */
  readonly attempted: number;
}

const markersPerLine = 9;
const widthOnPaper = 640;

export function cactusPlot(data: StatisticsView, width: number): HTMLElement {
  const { cactus: given, backends, virtualBest, predicates } = data;
  if (given.every(({ points }) => points.length === 0))
    return html("p", { class: "muted" }, "No backend solved a predicate.");
  const names = backends.map(({ name }) => name);
  const styles = seriesStyles(names);
  const lines = given.map((line) => ({
    ...line,
    style: line.backend === undefined ? undefined : styles.get(line.backend),
    attempted: (backends.find(({ name }) => name === line.backend) ?? virtualBest).attempted,
  }));
  const brief = briefNames(names);
  const partial = backends.filter(({ notRun }) => notRun > 0);
  const runs = partial.map(({ name, attempted }) => `${brief(name)} ran on only ${formatCount(attempted)}`);
  const caption = [
    runs.length > 0
      ? `Of ${plural(predicates, "predicate")}, ${runs.join(", ")}. A curve cannot rise above what was run.`
      : `Every backend ran on all ${plural(predicates, "predicate")}.`,
    aboutTimeouts(given, brief),
    ...(given.some(({ points }) => points.some(({ ns }) => ns <= 0))
      ? ["Times of zero are drawn at the left end of the axis."]
      : []),
  ].join(" ");
  const onPaper = (): PaperFigure => ({
    chart: chart(lines, widthOnPaper),
    legend: lines.map((line) => ({
      swatch: swatchOf(line),
      text: `${nameOf(line)} (${formatCount(solvedBy(line))} solved${ofRun(line)})`,
    })),
    caption,
  });
  return html(
    "figure",
    { class: "cactus" },
    html("div", { class: "controls" }, saveButton("cactus", onPaper)),
    chart(lines, width),
    html("ul", { class: "legend", "aria-label": "Legend" }, ...lines.map(legendItem)),
    html("figcaption", { class: "muted" }, caption),
  );
}

function chart(lines: Series[], width: number): Element {
  const timeouts = timeoutsOf(lines);
  const axis = timeAxis(
    [...timeouts, ...lines.flatMap(({ points }) => points.map(({ ns }) => ns))],
    Math.floor(width / 64),
  );
  const mostSolved = Math.max(1, ...lines.map(solvedBy));
  const position = { x: (point: CactusPoint) => Math.max(point.ns, axis.start), y: "solved" };
  const curves = lines.map((line) => {
    const rise = line.points.slice(0, 1).map(({ ns }) => ({ ns, solved: 0 }));
    return Plot.line([...rise, ...line.points], { ...position, ...lineStyle(line), curve: "step-after" });
  });
  const markers = lines.map((line) => {
    const points = spaced(line.points, axis, mostSolved);
    const title = ({ solved, ns }: CactusPoint): string =>
      `${nameOf(line)}\n${formatCount(solved)} solved, each within ${formatDuration(ns)}`;
    const list = ({ ns }: CactusPoint): void =>
      showList(`Solved by ${line.backend ?? "any backend"} within ${formatDuration(ns)}`, [
        { kind: "solved", backend: line.backend, withinNs: ns },
      ]);
    return Plot.dot(points, { ...position, ...markerStyle(line), title, render: clickable(points, list) });
  });
  const options: Plot.PlotOptions = {
    className: "cactus-plot",
    width,
    height: clamp(Math.round(width * 0.52), 240, 400),
    marginTop: 14,
    marginRight: 24,
    marginBottom: 42,
    marginLeft: 38 + 8 * formatCount(mostSolved).length,
    grid: true,
    x: {
      type: "log",
      domain: [axis.start, axis.end],
      ticks: axis.ticks,
      insetLeft: 8,
    },
    y: {
      domain: [0, mostSolved],
      nice: true,
      // Asking for no more ticks than predicates keeps them whole numbers.
      ticks: Math.min(6, mostSolved),
      tickFormat: formatCount,
      label: "Predicates solved",
      ...axisLabel,
    },
    // The virtual best lies under the backends, which often share its curve.
    marks: [
      Plot.axisX(axis.ticks, { text: tickText, label: `Time per predicate (${timeUnit})`, ...axisLabel }),
      Plot.ruleY([0], { strokeOpacity: 0.5 }),
      Plot.ruleX(timeouts, timeoutStroke),
      Plot.text(timeouts.slice(-1), {
        x: Plot.identity,
        text: () => "timeout",
        frameAnchor: "bottom",
        textAnchor: "end",
        dx: -4,
        dy: -4,
      }),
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

function swatchOf(line: Series): Element {
  const position = { x: Plot.identity, y: () => 0 };
  return plot({
    width: 44,
    height: 14,
    margin: 0,
    axis: null,
    x: { domain: [0, 1] },
    y: { domain: [-1, 1] },
    marks: [
      Plot.line([0, 1], { ...position, ...lineStyle(line) }),
      Plot.dot([0.5], { ...position, ...markerStyle(line) }),
    ],
  });
}

function legendItem(line: Series): HTMLElement {
  const link = countLink(solvedBy(line), `All solved by ${line.backend ?? "any backend"}`, [
    { kind: "solved", backend: line.backend },
  ]);
  return html(
    "li",
    {},
    swatchOf(line),
    html("span", {}, backendName(nameOf(line)), " ", link, ` solved${ofRun(line)}`),
  );
}

function lineStyle({ style }: Series): Plot.LineOptions {
  if (!style) return { stroke: "var(--text)", strokeWidth: 2 };
  return { stroke: `var(--series-${style.colour})`, strokeWidth: 1.75, strokeDasharray: style.dash };
}

function markerStyle({ style }: Series): Plot.DotOptions {
  if (!style) return { fill: "var(--text)", symbol: "star", r: 4 };
  return { fill: `var(--series-${style.colour})`, symbol: style.symbol, r: 4 };
}

function nameOf({ backend }: CactusLine): string {
  return backend ?? "Virtual best";
}

function ofRun({ attempted }: Series): string {
  return ` of ${formatCount(attempted)} run`;
}

function solvedBy({ points }: CactusLine): number {
  return points.at(-1)?.solved ?? 0;
}
