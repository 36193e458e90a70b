// The figures by formalism, machine, folder, probcli version or timeout.

import {
  groupings,
  type Criterion,
  type GroupFigures,
  type EntryGrouping,
  type Performance,
  type StatisticsView,
} from "../../../server/src/predicates/view-data";
import { html } from "../dom";
import { formatCount } from "../numbers";
import { backendHeading, briefNames } from "./backend-name";
import { choose, countLink, picker } from "./controls";
import { row, table, timeText } from "./tables";

export function groupsTable({ by, total, largest }: StatisticsView["groups"], backends: string[]): HTMLElement {
  const brief = briefNames(backends);
  const columns = ["", "Predicates", ...backends.map((name) => backendHeading(name, brief)), "Virtual best"];
  const names = largest.map(({ name }) => name);
  const more = `These are the ${largest.length} largest of ${formatCount(total)}. "plumbline stats --by ${by}" gives them all.`;
  return html(
    "div",
    {},
    html(
      "div",
      { class: "controls" },
      picker("By", groupings, by, (chosen) => choose({ by: chosen })),
    ),
    table(
      "by-group",
      columns,
      largest.map((group) => groupRow(by, group, backends, names)),
    ),
    total > largest.length ? html("p", { class: "muted more" }, more) : undefined,
  );
}

function groupRow(by: EntryGrouping, group: GroupFigures, backends: string[], names: string[]): HTMLElement {
  const { name, predicates, virtualBest } = group;
  const inGroup: Criterion = { kind: "group", by, name };
  const cell = (figures: Performance | undefined, backend?: string): HTMLElement => {
    if (!figures?.attempted) return html("td", { class: "muted" }, "not run");
    const link = countLink(figures.solved, `Solved by ${backend ?? "any backend"}, in ${name}`, [
      inGroup,
      { kind: "solved", backend },
    ]);
    const ran =
      figures.attempted < predicates
        ? html("div", { class: "muted" }, `of ${formatCount(figures.attempted)} run`)
        : undefined;
    return html("td", {}, link, ran, html("div", { class: "muted" }, timeText(figures.par2Ns)));
  };
  return row(name, pathName(name, names), [
    html("td", {}, countLink(predicates, `In ${name}`, [inGroup])),
    ...backends.map((backend) =>
      cell(
        group.backends.find((each) => each.name === backend),
        backend,
      ),
    ),
    cell(virtualBest),
  ]);
}

/** Real paths share a long beginning, so only so much of the end is kept as tells the path from the others. */
export function pathName(path: string, others: readonly string[]): HTMLElement {
  const parts = path.split("/");
  const isShared = (length: number): boolean =>
    others.some((other) => other !== path && `/${other}`.endsWith(`/${parts.slice(-length).join("/")}`));
  let length = 2;
  while (length < parts.length && isShared(length)) length++;
  const kept = parts.length > length + 1 ? ["…", ...parts.slice(-length)] : parts;
  return html(
    "span",
    { class: "path", title: path },
    ...kept.flatMap((part, index) => (index > 0 ? ["/", html("wbr"), part] : part)),
  );
}
