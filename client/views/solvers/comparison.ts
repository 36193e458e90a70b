// What a set shares with another, and what changed from that one to this.

import {
  changeColumns,
  changeKinds,
  isKnown,
  percentage,
  type BackendChanges,
  type ChangeKind,
  type SetComparison,
} from "../../../server/src/predicates/view-data";
import { html } from "../dom";
import { formatCount } from "../numbers";
import { backendName } from "./backend-name";
import { button, countLink, send } from "./controls";
import { explainedTable, row } from "./tables";

export function comparison({ shared, onlyThere, predicates, backends }: SetComparison, own: number): HTMLElement {
  const rows = backends.map((each) =>
    row(
      each.name,
      backendName(each.name),
      changeKinds.map((change) => html("td", { "data-column": change }, countOf(each, change))),
    ),
  );
  const sharing = html(
    "p",
    { class: "shared" },
    countLink(shared, "Also in the other set", [{ kind: "shared" }]),
    ` of these predicates (${percentage(shared, own)}) also occur among the other set’s ${formatCount(predicates)}.`,
    onlyThere > 0 ? ` This set lacks ${formatCount(onlyThere)} of those.` : undefined,
  );
  return html(
    "div",
    {},
    html(
      "div",
      { class: "controls" },
      // "0%" would read as a set that does not leak.
      predicates > 0 ? sharing : html("p", { class: "shared" }, "There is nothing to compare with."),
      button("Stop comparing", "compare", () => send({ type: "stop comparing" })),
    ),
    rows.length > 0 ? explainedTable("changes", Object.values(changeColumns), rows) : undefined,
  );
}

function countOf(changes: BackendChanges, change: ChangeKind): HTMLElement {
  const { name: backend, compared } = changes;
  if (!isKnown(changes, change)) {
    const cause = compared > 0 ? "No text has VALID or INVALID in both sets." : "No text has a result in both sets.";
    return html("span", { class: "muted", title: cause }, "unknown");
  }
  const [title, meaning] = changeColumns[change];
  return countLink(changes[change], `${title} for ${backend}: ${meaning.split(";")[0]}`, [
    { kind: "change", backend, change },
  ]);
}
