// The solver statistics view.

import type { Statistics } from "../../server/src/predicates/view-data";
import { html, onWidthChange, setChildren } from "./dom";
import { connect, root } from "./host";
import { keepingPlace } from "./keep-place";
import { formatCount } from "./numbers";
import { cactusPlot } from "./solvers/cactus";
import { contradictionList } from "./solvers/contradictions";
import { answersTable, speedTable } from "./solvers/tables";

const narrowestPlot = 260;
const content = html("div");
let latest: Statistics | undefined;

function omissions(reasons: string[]): HTMLElement | undefined {
  if (reasons.length === 0) return undefined;
  const list = html("ul", { class: "scrolls", "data-key": "omissions" });
  for (const reason of reasons) list.append(html("li", {}, reason));
  return html("section", { class: "notice omissions" }, html("h2", {}, "These figures are incomplete"), list);
}

function totals(data: Statistics): HTMLElement {
  const total = (name: string, count: number, style = ""): HTMLElement =>
    html(
      "div",
      { class: style },
      html("dt", {}, name),
      html("dd", { "data-total": name.toLowerCase() }, formatCount(count)),
    );
  return html(
    "dl",
    { class: "totals" },
    total("Machines", data.machines),
    total("Predicates", data.predicates),
    total("Backends", data.backends.length),
    total("Contradictions", data.contradictions, data.contradictions > 0 ? "alarming" : ""),
  );
}

function section(heading: string, explanation: string, body: HTMLElement): HTMLElement {
  return html("section", {}, html("h2", {}, heading), html("p", { class: "explanation muted" }, explanation), body);
}

function results(data: Statistics): HTMLElement[] {
  const { backends } = data;
  if (backends.length === 0) return [html("p", { class: "empty" }, "No solver results to show.")];
  const plot = cactusPlot(backends, Math.max(narrowestPlot, content.clientWidth));
  return [
    section("Answers", "Each bar is a share of that backend’s answers.", answersTable(backends)),
    section("Speed", "A backend is fastest on a predicate if no other answered sooner.", speedTable(backends)),
    section("Solved against time", "Higher and further left is better.", plot),
    section("Contradictions", "Predicates that one backend calls VALID and another INVALID.", contradictionList(data)),
  ];
}

function redraw(): void {
  keepingPlace(() => {
    if (latest) setChildren(content, omissions(latest.omissions), totals(latest), ...results(latest));
  });
}

root.classList.add("statistics");
root.append(html("h1", {}, "Solver statistics"), content);
onWidthChange(content, redraw);
connect((data: Statistics) => {
  latest = data;
  redraw();
});
