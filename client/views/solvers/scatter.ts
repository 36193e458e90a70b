// The log-log scatter of one backend's times against another's. What one did not solve lies on its edge.
// What one did not run is left out, and counted in the caption.

import * as Plot from "@observablehq/plot";
import { formatDuration } from "../../../server/src/predicates/duration";
import {
  duelOutcomes,
  type DuelOutcome,
  type CactusLine,
  type Scatter,
  type StatisticsView,
} from "../../../server/src/predicates/view-data";
import { html, svg } from "../dom";
import { formatCount, plural } from "../numbers";
import { briefNames } from "./backend-name";
import { choose, countLink, picker, showList } from "./controls";
import { saveButton, type LegendItem } from "./paper";
import { axisLabel, clickable, plot } from "./plot";
import { tickText, timeAxis, timeUnit } from "./time-axis";
import { aboutTimeouts, timeoutsOf, timeoutStroke } from "./timeouts";

type ScatterPoint = Scatter["points"][number];

const largestSide = 560;
/** A longer name does not fit along an axis. */
const longestLabel = 44;

export function scatterPlot(scatter: Scatter, data: StatisticsView, width: number): HTMLElement {
  const { x, y, outcomes } = scatter;
  const backends = data.backends.map(({ name }) => name);
  const brief = briefNames(backends);
  const lines = data.cactus.filter(({ backend }) => backend === x || backend === y);
  const drawing = chart(scatter, lines, brief, Math.min(width, largestSide));
  const caption = `${aboutRuns(scatter, data, brief)} ${aboutTimeouts(lines, brief)}`;
  const titles: Record<DuelOutcome, string> = {
    "x faster": `${brief(x)} is faster than ${brief(y)}`,
    "y faster": `${brief(y)} is faster than ${brief(x)}`,
    tie: `${brief(x)} and ${brief(y)} are equally fast`,
    "only x": `Solved by ${brief(x)}, not by ${brief(y)}`,
    "only y": `Solved by ${brief(y)}, not by ${brief(x)}`,
    neither: `Solved by neither ${brief(x)} nor ${brief(y)}`,
    "not run": `Not run by ${brief(x)} or by ${brief(y)}, and left out`,
  };
  const counts = duelOutcomes
    .filter((outcome) => (outcome !== "tie" && outcome !== "not run") || outcomes[outcome] > 0)
    .flatMap((outcome) => [
      html(
        "dt",
        { "data-outcome": outcome },
        countLink(outcomes[outcome], titles[outcome], [{ kind: "duel", x, y, outcome }]),
      ),
      html("dd", {}, titles[outcome]),
    ]);
  return html(
    "figure",
    { class: "scatter" },
    html(
      "div",
      { class: "controls" },
      picker("Across", backends, x, (chosen) => choose({ x: chosen, y: chosen === y ? x : y }), brief),
      picker("Up", backends, y, (chosen) => choose({ x: chosen === x ? y : x, y: chosen }), brief),
      saveButton("scatter", () => ({
        chart: chart(scatter, lines, brief, largestSide),
        legend: legendOf(scatter, brief),
        caption,
      })),
    ),
    html("div", { class: "beside" }, drawing, html("dl", { class: "outcomes" }, ...counts)),
    html(
      "ul",
      { class: "legend", "aria-label": "Legend" },
      ...legendOf(scatter, brief).map(({ swatch, text }) => html("li", {}, swatch, html("span", {}, text))),
    ),
    html("figcaption", { class: "muted" }, caption),
  );
}

function aboutRuns({ x, y, outcomes }: Scatter, data: StatisticsView, brief: (name: string) => string): string {
  const all = plural(data.predicates, "predicate");
  const leftOut = outcomes["not run"];
  if (leftOut === 0) return `Both backends ran on all ${all}.`;
  const ran = (backend: string): string =>
    `${brief(backend)} ran on ${formatCount(data.backends.find(({ name }) => name === backend)?.attempted ?? 0)}`;
  return `Of ${all}, ${ran(x)} and ${ran(y)}. The plot leaves out the ${formatCount(leftOut)} that one or both did not run.`;
}

function chart(
  { x, y, cellsPerDecade, points }: Scatter,
  lines: readonly CactusLine[],
  brief: (name: string) => string,
  side: number,
): Element {
  const timeAt = (cell: number): number => 10 ** (cell / cellsPerDecade);
  const cells = points.flatMap((point) => [point.x, point.y]).filter((cell) => cell !== null);
  const axis = timeAxis(
    [...timeoutsOf(lines), ...cells.flatMap((cell) => [timeAt(cell + 0.5), timeAt(cell + 1)])],
    Math.floor(side / 72),
  );
  const edge = axis.end * (axis.end / axis.start) ** (44 / side);
  const place = (cell: number | null): number => (cell === null ? edge : timeAt(cell + 0.5));
  const ticks = [...axis.ticks.filter((tick) => tick < axis.end), edge];
  // As a scale's own tick format, Plot would drop it wherever the time is not round.
  const text = (ns: number): string => (ns === edge ? "unsolved" : tickText(ns));
  const scale: Plot.ScaleOptions = { type: "log", domain: [axis.start, edge], ticks };
  const label = (name: string, otherwise: string): string =>
    `Time of ${name.length > longestLabel ? otherwise : name} (${timeUnit})`;
  const describe = (point: ScatterPoint): string =>
    (
      [
        [x, point.x],
        [y, point.y],
      ] as const
    )
      .map(
        ([backend, cell]) =>
          `${brief(backend)} ${cell === null ? "unsolved" : `${formatDuration(timeAt(cell))} to ${formatDuration(timeAt(cell + 1))}`}`,
      )
      .join(", ");
  const list = (point: ScatterPoint): void =>
    showList(describe(point), [
      { kind: "cell", backend: x, cell: point.x, cellsPerDecade },
      { kind: "cell", backend: y, cell: point.y, cellsPerDecade },
    ]);
  const timeoutsFor = (name: string): number[] => timeoutsOf(lines.filter(({ backend }) => backend === name));
  const look = lookAmong(points);
  const options: Plot.PlotOptions = {
    className: "scatter-plot",
    width: side,
    height: side - 56,
    marginTop: 14,
    marginRight: 32,
    marginBottom: 42,
    marginLeft: 80,
    grid: true,
    x: scale,
    y: scale,
    r: { type: "identity" },
    opacity: { type: "identity" },
    marks: [
      Plot.axisX(ticks, { text, label: label(brief(x), "X"), ...axisLabel }),
      Plot.axisY(ticks, { text, label: label(brief(y), "Y"), ...axisLabel }),
      Plot.line([axis.start, edge], { x: Plot.identity, y: Plot.identity, strokeOpacity: 0.6 }),
      Plot.ruleX([edge], { strokeOpacity: 0.5 }),
      Plot.ruleY([edge], { strokeOpacity: 0.5 }),
      Plot.ruleX(timeoutsFor(x), timeoutStroke),
      Plot.ruleY(timeoutsFor(y), timeoutStroke),
      Plot.dot(points, {
        x: (point: ScatterPoint) => place(point.x),
        y: (point: ScatterPoint) => place(point.y),
        r: (point: ScatterPoint) => look(point.count).r,
        fill: (point: ScatterPoint) => `var(--series-${point.x === null || point.y === null ? 1 : 0})`,
        fillOpacity: (point: ScatterPoint) => look(point.count).opacity,
        title: (point: ScatterPoint) => `${plural(point.count, "predicate")}: ${describe(point)}`,
        render: clickable(points, list),
      }),
    ],
  };
  return plot(options, "Scatter plot of the two backends’ times. The counts beside it sum it up.");
}

/** A point grows and darkens with the logarithm of its count. */
function lookAmong(points: readonly ScatterPoint[]): (count: number) => { r: number; opacity: number } {
  const most = Math.max(largestCount(points), 20);
  const isSparse = points.length < 200;
  return (count) => {
    const weight = (Math.log(count) / Math.log(most)) ** 2;
    return { r: (isSparse ? 3.5 : 2.25) + 4 * weight, opacity: isSparse ? 0.8 : 0.45 + 0.55 * weight };
  };
}

function largestCount(points: readonly ScatterPoint[]): number {
  return points.reduce((largest, { count }) => Math.max(largest, count), 1);
}

/** Explains the sizes and the colour of the points, and spells out the names that the axes had no room for. */
function legendOf({ x, y, points }: Scatter, brief: (name: string) => string): LegendItem[] {
  const [look, most] = [lookAmong(points), largestCount(points)];
  const blank = (...content: Element[]): Element =>
    svg("svg", { width: 16, height: 16, "aria-hidden": "true" }, ...content);
  const dot = (count: number, series = 0): Element => {
    const { r, opacity } = look(count);
    return blank(svg("circle", { cx: 8, cy: 8, r, fill: `var(--series-${series})`, "fill-opacity": opacity }));
  };
  const sizes = [...[1, 10, 100, 1000, 10_000].filter((count) => 2 * count <= most), most];
  const longNames = Object.entries({ X: brief(x), Y: brief(y) }).filter(([, name]) => name.length > longestLabel);
  return [
    ...sizes.map((count) => ({ swatch: dot(count), text: plural(count, "predicate") })),
    ...(points.some((point) => point.x === null || point.y === null)
      ? [{ swatch: dot(most, 1), text: "unsolved by one or both" }]
      : []),
    ...longNames.map(([letter, name]) => ({ swatch: blank(), text: `${letter} is ${name}` })),
  ];
}
