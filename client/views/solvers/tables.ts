// The figures per backend.

import { formatDuration } from "../../../server/src/predicates/duration";
import {
  answerOrder,
  figureColumns,
  figureKindsOf,
  missingAnswer,
  type BackendFigures,
  type Criterion,
  type FigureKind,
  type Figures,
} from "../../../server/src/predicates/view-data";
import { html, type Child } from "../dom";
import { formatCount } from "../numbers";
import { backendName } from "./backend-name";
import { countLink } from "./controls";

export function table(name: string, columns: Child[], rows: HTMLElement[]): HTMLElement {
  const head = html("tr", {}, ...columns.map((column) => html("th", { scope: "col" }, column)));
  const element = html(
    "table",
    { class: name, "aria-label": name },
    html("thead", {}, head),
    html("tbody", {}, ...rows),
  );
  // Bars compare across columns only if the columns are equally wide.
  element.style.setProperty("--column-width", `${68 / Math.max(1, columns.length - 1)}%`);
  return html("div", { class: "table scrolls", "data-key": `table ${name}` }, element);
}

export function row(name: string, heading: Child, cells: HTMLElement[]): HTMLElement {
  return html("tr", { "data-row": name }, html("th", { scope: "row" }, heading), ...cells);
}

/** A column's title and its meaning. */
type Column = readonly [title: string, meaning: string];

/** A table of backends. Each column explains itself on its heading, and below the table. */
export function explainedTable(name: string, columns: readonly Column[], rows: HTMLElement[]): HTMLElement {
  const headings = columns.map(([title, meaning]) => html("span", { title: meaning }, title));
  const meanings = columns.flatMap(([title, meaning]) => [html("dt", {}, title), html("dd", {}, meaning)]);
  return html(
    "div",
    {},
    table(name, ["Backend", ...headings], rows),
    html("dl", { class: "meanings muted" }, ...meanings),
  );
}

export function barCell(column: string, content: Child, value: number, most: number): HTMLElement {
  const bar = html("span", { class: "bar" });
  // The content security policy forbids style attributes but allows this.
  bar.style.width = value > 0 ? `max(2px, ${(100 * value) / most}%)` : "0";
  return html("td", { "data-column": column }, content, html("span", { class: "track", "aria-hidden": "true" }, bar));
}

export function timeText(ns: number | null): string {
  return ns === null ? "unknown" : formatDuration(ns);
}

export function answersTable(backends: BackendFigures[]): HTMLElement {
  const given = answerOrder.filter((answer) => backends.some(({ answers }) => answers[answer]));
  const rows = backends.map(({ name: backend, answers }) => {
    const total = Object.values(answers).reduce((sum, count) => sum + count, 0);
    const cells = given.map((answer) => {
      const count = answers[answer] ?? 0;
      return barCell(
        answer,
        countLink(count, `${answer} from ${backend}`, [{ kind: "answer", backend, answers: [answer] }]),
        count,
        total,
      );
    });
    return row(backend, backendName(backend), cells);
  });
  return table("answers", ["Backend", ...given], rows);
}

export function performanceTable({ backends, virtualBest, predicates }: Figures): HTMLElement {
  const kinds = figureKindsOf(backends);
  const cell = (kind: FigureKind, value: number | null | undefined, backend?: string): HTMLElement => {
    if (value === undefined) return html("td");
    const isShare = kind === "attempted" || kind === "notRun" || kind === "solved";
    const most = isShare ? predicates : Math.max(...backends.map((each) => each[kind] ?? 0));
    return barCell(kind, figure(kind, value, backend), value ?? 0, most);
  };
  const rows = backends.map((each) =>
    row(
      each.name,
      backendName(each.name),
      kinds.map((kind) => cell(kind, each[kind], each.name)),
    ),
  );
  const ofBest: Partial<Record<FigureKind, number | null>> = virtualBest;
  const best = row(
    "virtual best",
    html("strong", {}, "Virtual best"),
    kinds.map((kind) => cell(kind, ofBest[kind])),
  );
  return explainedTable(
    "performance",
    kinds.map((kind) => figureColumns[kind]),
    [...rows, best],
  );
}

/** Without a backend, it is the virtual best's. */
function figure(kind: FigureKind, value: number | null, backend: string | undefined): Child {
  if (kind === "par2Ns" || kind === "medianNs" || value === null) return timeText(value);
  if (kind === "solved") return countLink(value, `Solved by ${backend ?? "any backend"}`, [{ kind, backend }]);
  if (backend === undefined) return formatCount(value);
  const lists: Record<typeof kind, [string, Criterion]> = {
    attempted: [`Attempted by ${backend}`, { kind: "answer", backend, answers: answerOrder }],
    notRun: [`Not run by ${backend}`, { kind: "answer", backend, answers: [missingAnswer] }],
    outvoted: [`${backend} is outvoted`, { kind: "outvoted", backend }],
    late: [`Solved by ${backend} after the timeout`, { kind: "late", backend }],
    unique: [`Solved by ${backend} alone`, { kind: "unique", backend }],
    fastest: [`Solved fastest by ${backend}`, { kind: "fastest", backend }],
  };
  const [title, criterion] = lists[kind];
  return countLink(value, title, [criterion]);
}
