// The log-log scatter of one backend's times against another's. What one did not solve lies on its edge.

import * as Plot from "@observablehq/plot";
import { formatDuration } from "../../../server/src/predicates/duration";
import { duelOutcomes, type DuelOutcome, type Scatter } from "../../../server/src/predicates/view-data";
import { html } from "../dom";
import { plural } from "../numbers";
import { briefNames } from "./backend-name";
import { choose, countLink, picker, showList } from "./controls";
import { clickable, plot, saveButton } from "./plot";
import { timeAxis } from "./time-axis";

type ScatterPoint = Scatter["points"][number];

const largestSide = 560;

export function scatterPlot(scatter: Scatter, backends: string[], width: number): HTMLElement {
  const { x, y, outcomes } = scatter;
  const brief = briefNames(backends);
  const drawing = chart(scatter, brief, Math.min(width, largestSide));
  const titles: Record<DuelOutcome, string> = {
    "x faster": `${brief(x)} is faster than ${brief(y)}`,
    "y faster": `${brief(y)} is faster than ${brief(x)}`,
    tie: `${brief(x)} and ${brief(y)} are equally fast`,
    "only x": `Solved by ${brief(x)}, not by ${brief(y)}`,
    "only y": `Solved by ${brief(y)}, not by ${brief(x)}`,
    neither: `Solved by neither ${brief(x)} nor ${brief(y)}`,
  };
  const counts = duelOutcomes
    .filter((outcome) => outcome !== "tie" || outcomes.tie > 0)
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
      saveButton("scatter", drawing),
    ),
    html("div", { class: "beside" }, drawing, html("dl", { class: "outcomes" }, ...counts)),
  );
}

function chart({ x, y, cellsPerDecade, points }: Scatter, brief: (name: string) => string, side: number): Element {
  const timeAt = (cell: number): number => 10 ** (cell / cellsPerDecade);
  const cells = points.flatMap((point) => [point.x, point.y]).filter((cell) => cell !== null);
  const axis = timeAxis(
    cells.flatMap((cell) => [timeAt(cell + 0.5), timeAt(cell + 1)]),
    Math.floor(side / 72),
  );
  const edge = axis.end * (axis.end / axis.start) ** (44 / side);
  const place = (cell: number | null): number => (cell === null ? edge : timeAt(cell + 0.5));
  const ticks = [...axis.ticks.filter((tick) => tick < axis.end), edge];
  // As a scale's own tick format, Plot would drop it wherever the time is not round.
  const text = (ns: number): string => (ns === edge ? "unsolved" : formatDuration(ns));
  const scale = (backend: string): Plot.ScaleOptions => ({
    type: "log",
    domain: [axis.start, edge],
    ticks,
    label: brief(backend),
  });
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
  const most = points.reduce((largest, { count }) => Math.max(largest, count), 1);
  const weight = ({ count }: ScatterPoint): number => (most > 1 ? Math.log(count) / Math.log(Math.max(most, 20)) : 0);
  const least = points.length < 200 ? 3.5 : 2.25;
  const options: Plot.PlotOptions = {
    className: "scatter-plot",
    width: side,
    height: side - 20,
    marginTop: 34,
    marginRight: 32,
    marginBottom: 42,
    marginLeft: 64,
    grid: true,
    x: scale(x),
    y: scale(y),
    r: { type: "identity" },
    opacity: { type: "identity" },
    marks: [
      Plot.axisX(ticks, { text }),
      Plot.axisY(ticks, { text }),
      Plot.line([axis.start, edge], { x: Plot.identity, y: Plot.identity, strokeOpacity: 0.6 }),
      Plot.ruleX([edge], { strokeOpacity: 0.5, strokeDasharray: "3 3" }),
      Plot.ruleY([edge], { strokeOpacity: 0.5, strokeDasharray: "3 3" }),
      Plot.dot(points, {
        x: (point: ScatterPoint) => place(point.x),
        y: (point: ScatterPoint) => place(point.y),
        r: (point: ScatterPoint) => least + 4 * weight(point) ** 2,
        fill: (point: ScatterPoint) => `var(--series-${point.x === null || point.y === null ? 1 : 0})`,
        fillOpacity: (point: ScatterPoint) => (points.length < 200 ? 0.8 : 0.45 + 0.55 * weight(point) ** 2),
        title: (point: ScatterPoint) => `${plural(point.count, "predicate")}: ${describe(point)}`,
        render: clickable(points, list),
      }),
    ],
  };
  return plot(options, "Scatter plot of the two backends’ times. The counts beside it sum it up.");
}
