// The figures per backend.

import { formatDuration } from "../../../server/src/predicates/duration";
import { answerOrder, type BackendStatistics } from "../../../server/src/predicates/view-data";
import { html } from "../dom";
import { formatCount } from "../numbers";
import { backendName } from "./backend-name";

function barCell(name: string, text: string, value: number, most: number): HTMLElement {
  const bar = html("span", { class: "bar" });
  // The content security policy forbids style attributes but allows this.
  bar.style.width = value > 0 ? `max(2px, ${(100 * value) / most}%)` : "0";
  const track = html("span", { class: "track", "aria-hidden": "true" }, bar);
  return html("td", { "data-column": name, class: value > 0 ? "" : "zero" }, text, track);
}

function table(
  name: string,
  label: string,
  columns: string[],
  backends: BackendStatistics[],
  cells: (backend: BackendStatistics) => HTMLElement[],
): HTMLElement {
  const head = html("tr", {}, ...["Backend", ...columns].map((column) => html("th", { scope: "col" }, column)));
  const rows = backends.map((backend) =>
    html(
      "tr",
      { "data-backend": backend.name },
      html("th", { scope: "row" }, backendName(backend.name)),
      ...cells(backend),
    ),
  );
  const element = html(
    "table",
    { class: name, "aria-label": label },
    html("thead", {}, head),
    html("tbody", {}, ...rows),
  );
  // Bars compare across columns only if the columns are equally wide.
  element.style.setProperty("--column-width", `${66 / Math.max(1, columns.length)}%`);
  return html("div", { class: "table scrolls", "data-key": `table ${name}` }, element);
}

export function answersTable(backends: BackendStatistics[]): HTMLElement {
  const given = new Set(backends.flatMap((backend) => Object.keys(backend.answers)));
  const answers = answerOrder.filter((answer) => given.has(answer));
  return table("answers", "Answers per backend", answers, backends, (backend) => {
    const total = Object.values(backend.answers).reduce((sum, count) => sum + count, 0);
    return answers.map((answer) => {
      const count = backend.answers[answer] ?? 0;
      return barCell(answer, formatCount(count), count, total);
    });
  });
}

export function speedTable(backends: BackendStatistics[]): HTMLElement {
  const mostWins = Math.max(...backends.map((backend) => backend.fastest));
  const slowest = Math.max(...backends.map((backend) => backend.medianNs));
  return table("speed", "Speed per backend", ["Fastest on", "Median time"], backends, ({ fastest, medianNs }) => [
    barCell("fastest", formatCount(fastest), fastest, mostWins),
    barCell("median", formatDuration(medianNs), medianNs, slowest),
  ]);
}
