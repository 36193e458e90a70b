// The solver statistics view.

import { comparesSets, type Criterion, type StatisticsView } from "../../server/src/predicates/view-data";
import { html, onWidthChange, setChildren, type Child } from "./dom";
import { connect, root } from "./host";
import { keepingPlace } from "./keep-place";
import { plural } from "./numbers";
import { cactusPlot } from "./solvers/cactus";
import { comparison } from "./solvers/comparison";
import { button, countLink, send } from "./solvers/controls";
import { drawList, listPane } from "./solvers/entry-list";
import { groupsTable } from "./solvers/groups";
import type { ShownStatistics } from "./solvers/messages";
import { scatterPlot } from "./solvers/scatter";
import { answersTable, performanceTable } from "./solvers/tables";

const narrowestPlot = 260;
const content = html("div", { class: "figures" });
/** Lies over the figures, so that it moves nothing by coming and going. */
const outdated = html("p", { class: "outdated", role: "alert", hidden: "" });
let latest: ShownStatistics | undefined;
/** Paging through a list leaves the plots as they are. */
let drawn = "";

function heading({ covers, files, predicates, against }: StatisticsView): HTMLElement {
  return html(
    "header",
    {},
    html(
      "div",
      {},
      html("h1", {}, covers.join(", ")),
      html(
        "p",
        { class: "muted" },
        predicates > 0 ? `Solver statistics of ${plural(files, "file")}` : "No predicates were read.",
      ),
    ),
    against || predicates === 0 ? undefined : button("Compare with…", "compare", () => send({ type: "compare" })),
  );
}

function notice(title: string, kind: string, lines: string[]): Child {
  if (lines.length === 0) return undefined;
  const list = html("ul", { class: "scrolls", "data-key": kind }, ...lines.map((line) => html("li", {}, line)));
  return html("section", { class: `notice ${kind}` }, html("h2", {}, title), list);
}

function totals(data: StatisticsView): HTMLElement {
  const total = (name: string, count: number, criteria: Criterion[], style = ""): HTMLElement =>
    html(
      "div",
      { class: style },
      html("dt", {}, name),
      html("dd", { "data-total": name.toLowerCase() }, countLink(count, name, criteria)),
    );
  const { predicates, contradictions, crossChecked, virtualBest } = data;
  const notRun = predicates - virtualBest.attempted;
  const unknown = html(
    "div",
    { class: "unknown" },
    html("dt", {}, "Contradictions"),
    html(
      "dd",
      { "data-total": "contradictions" },
      "None could be found: no predicate has two answers of VALID or INVALID",
    ),
  );
  return html(
    "dl",
    { class: "totals" },
    total("Predicates", predicates, []),
    total("Distinct texts", data.distinctPredicates, [{ kind: "distinct" }]),
    total("Unsolved", virtualBest.attempted - virtualBest.solved, [{ kind: "unsolved" }]),
    notRun > 0 ? total("Not run", notRun, [{ kind: "notRun" }]) : undefined,
    crossChecked > 0
      ? total("Contradictions", contradictions, [{ kind: "contradiction" }], contradictions > 0 ? "alarming" : "")
      : unknown,
  );
}

function section(title: string, explanation: string, body: HTMLElement): HTMLElement {
  return html("section", {}, html("h2", {}, title), html("p", { class: "explanation muted" }, explanation), body);
}

function results(data: StatisticsView, width: number): Child[] {
  const { backends, against, scatter } = data;
  const compared =
    against &&
    section(
      `Against ${against.covers.join(", ")}`,
      "A predicate is paired with the same machine’s, and by its text alone where there is none. The counts are of distinct texts.",
      comparison(against, data.predicates),
    );
  if (backends.length === 0) return [compared, html("p", { class: "empty" }, "No solver results to show.")];
  const names = backends.map(({ name }) => name);
  return [
    compared,
    section("Backends", "The virtual best takes each predicate’s best result.", performanceTable(data)),
    section("Solved against time", "Higher and further left is better.", cactusPlot(data, width)),
    scatter &&
      section(
        "One backend against another",
        "A larger point holds more predicates. Unsolved ones lie on the edges, and those that were not run are left out.",
        scatterPlot(scatter, data, width),
      ),
    section(
      "Groups",
      `Over ${plural(data.machines, "machine")}. Each cell has the solved predicates, where higher is better, and PAR-2, where lower is.`,
      groupsTable(data.groups, names),
    ),
    section("Answers", "Each bar is a share of that backend’s answers.", answersTable(backends)),
  ];
}

function redraw(): void {
  if (!latest) return;
  const { list, outdatedBy = [], ...data } = latest;
  outdated.hidden = outdatedBy.length === 0;
  outdated.textContent = `${outdatedBy.join(", ")} cannot be read at the moment. These figures are from before.`;
  const width = Math.max(narrowestPlot, content.clientWidth);
  const wanted = JSON.stringify([data, width]);
  // Zeros and empty lists would read as a clean result.
  const [hasFigures, lacksOther] = [data.predicates > 0, data.against?.predicates === 0];
  keepingPlace(() => {
    drawList(
      hasFigures && !(lacksOther && list?.query.criteria.some(comparesSets)) ? list : undefined,
      data.backends.map(({ name }) => name),
    );
    if (wanted === drawn) return;
    drawn = wanted;
    setChildren(
      content,
      heading(data),
      notice(hasFigures ? "These figures are incomplete" : "There are no figures", "omissions", [
        ...data.omissions,
        ...(data.against?.omissions ?? []),
      ]),
      notice("Note", "notes", [...data.notes, ...(data.against?.notes ?? [])]),
      ...(hasFigures ? [totals(data), ...results(data, width)] : []),
    );
  });
}

root.classList.add("statistics");
root.append(outdated, content, listPane);
onWidthChange(content, redraw);
connect((data: ShownStatistics) => {
  latest = data;
  redraw();
});
