// The entries behind a figure, in a pane at the foot of the view. The server filters them and gives one page at a time.

import {
  pageSize,
  solvingAnswers,
  type EntryList,
  type ListedOccurrence,
  type ListedPredicate,
  type ListQuery,
} from "../../../server/src/predicates/view-data";
import { html, setChildren, type Child } from "../dom";
import { onActivate } from "../host";
import { formatCount } from "../numbers";
import { briefNames } from "./backend-name";
import { button, choose, send } from "./controls";
import { pathName } from "./groups";
import { timeText } from "./tables";

const typingPause = 200;
let query: ListQuery | undefined;
/** The files of the page that is shown. */
let shownFiles: string[] = [];
let pause: number | undefined;

// These stay in the page, so that typing goes on while the rows are replaced.
const title = html("h2");
const filter = html("input", {
  type: "search",
  placeholder: "Filter by predicate, machine or file",
  "aria-label": "Filter",
});
const paging = html("div", { class: "paging" });
const rows = html("ul", { class: "entries" });
export const listPane = html(
  "aside",
  { class: "list", hidden: "", "aria-label": "Predicates" },
  html("div", { class: "controls" }, title, button("Close", "close list", close)),
  html("div", { class: "controls" }, filter, paging),
  rows,
);

filter.addEventListener("input", () => {
  clearTimeout(pause);
  pause = window.setTimeout(() => refine({ text: filter.value, page: 0 }), typingPause);
});
window.addEventListener("keydown", ({ key }) => key === "Escape" && query && close());

export function drawList(list: EntryList | undefined, backends: string[]): void {
  const before = query;
  query = list?.query;
  listPane.hidden = !list;
  if (!list) return;
  const { total, page, entries } = list;
  const isAnother = JSON.stringify(before?.criteria) !== JSON.stringify(list.query.criteria);
  if (isAnother || document.activeElement !== filter) filter.value = list.query.text ?? "";
  title.textContent = list.query.title;
  const turn = (text: string, to: number): HTMLElement => {
    const element = button(text, text, () => refine({ page: to }));
    element.disabled = to < 0 || to * pageSize >= total;
    return element;
  };
  const range =
    total > pageSize ? `${formatCount(page * pageSize + 1)}–${formatCount(page * pageSize + entries.length)} of ` : "";
  const count = html("span", { class: "muted", role: "status" }, `${range}${formatCount(total)}`);
  setChildren(paging, count, ...(total > pageSize ? [turn("Previous", page - 1), turn("Next", page + 1)] : []));
  const compared = list.query.criteria.find((criterion) => criterion.kind === "change")?.backend;
  shownFiles = entries.flatMap(({ file, other }) => (other ? [file, other.file] : [file]));
  setChildren(rows, ...entries.map((entry) => item(entry, backends, compared)));
  if (total === 0) rows.append(html("li", { class: "empty" }, "No predicate fits."));
  if (JSON.stringify(before) !== JSON.stringify(query)) rows.scrollTop = 0;
  // The keyboard goes on in the list that it has just opened.
  if (isAnother && document.hasFocus()) requestAnimationFrame(() => filter.focus({ preventScroll: true }));
}

function refine(part: Partial<ListQuery>): void {
  if (query) choose({ list: { ...query, ...part } });
}

function close(): void {
  clearTimeout(pause);
  send({ type: "close list" });
}

function item(entry: ListedPredicate, backends: string[], compared: string | undefined): HTMLElement {
  const label = html("code", {}, entry.label || "(empty predicate)");
  if (!entry.other) return html("li", {}, linkTo(entry, "predicate", label), resultsOf(entry, backends));
  const side = (name: string, { results, ...rest }: ListedOccurrence): HTMLElement => {
    // The other backends' results did not count, and may have been judged on another occurrence.
    const shown = { ...rest, results: results.filter(({ backend }) => (compared ?? backend) === backend) };
    const expected = compared === undefined ? backends : [compared];
    return html("div", {}, resultsOf(shown, backends, expected), linkTo(shown, "side", `${name}: `));
  };
  const sides = html("div", { class: "sides" }, side("This set", entry), side("Other set", entry.other));
  return html("li", {}, html("div", { class: "predicate" }, label), sides);
}

function linkTo({ key, file, machine }: ListedOccurrence, kind: string, label: Child): HTMLElement {
  const source = html(
    "span",
    { class: "muted source" },
    pathName(file, shownFiles),
    `, entry ${formatCount(key.index + 1)}`,
  );
  const link = html("a", { class: kind, title: machine, "data-key": `entry ${file} ${key.index}` }, label, source);
  return onActivate(link, "link", () => send({ type: "open", key }));
}

/** Those of the `expected` backends that have no result are shown as not run. */
function resultsOf({ results }: ListedOccurrence, backends: string[], expected = backends): HTMLElement {
  const brief = briefNames([...new Set([...backends, ...expected])]);
  const notRun = expected
    .filter((name) => !results.some(({ backend }) => backend === name))
    .map((name) => html("span", { class: "muted", title: name }, `${brief(name)} not run`));
  const answers = results.map(({ backend, answer, timeNs }) =>
    html(
      "span",
      { class: solvingAnswers.includes(answer) ? "" : "unsolved", title: backend },
      html("span", { class: "muted" }, brief(backend)),
      // SOLVABLE says no more than a time does.
      ` ${[answer === "SOLVABLE" ? "" : answer, timeNs === null ? "" : timeText(timeNs)].join(" ").trim()}`,
    ),
  );
  return html("div", { class: "results" }, ...answers, ...notRun);
}
