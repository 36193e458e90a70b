// What the user can act on in the statistics view.

import type { Criterion, ViewChoices } from "../../../server/src/predicates/view-data";
import { html } from "../dom";
import { actionSender, onActivate } from "../host";
import { formatCount } from "../numbers";
import type { StatisticsAction } from "./messages";

export const send = actionSender<StatisticsAction>();

export function choose(choices: ViewChoices): void {
  send({ type: "choose", choices });
}

export function showList(title: string, criteria: Criterion[]): void {
  choose({ list: { title, criteria } });
}

/** A count that leads to the entries that it counts. */
export function countLink(count: number, title: string, criteria: Criterion[]): HTMLElement {
  if (count === 0) return html("span", { class: "muted" }, "0");
  const link = html(
    "a",
    { class: "count-link", title: `List: ${title}`, "data-key": `count ${title}` },
    formatCount(count),
  );
  return onActivate(link, "button", () => showList(title, criteria));
}

export function button(text: string, key: string, act: () => void): HTMLButtonElement {
  const element = html("button", { type: "button", "data-key": key }, text);
  element.addEventListener("click", act);
  return element;
}

export function picker<Value extends string>(
  label: string,
  values: readonly Value[],
  chosen: Value,
  act: (value: Value) => void,
  nameOf: (value: Value) => string = String,
): HTMLElement {
  const select = html(
    "select",
    { "data-key": label },
    ...values.map((value) => html("option", { value }, nameOf(value))),
  );
  select.value = chosen;
  select.addEventListener("change", () => act(select.value as Value));
  return html("label", {}, html("span", { class: "muted" }, label), select);
}
