import type { Contradiction, Statistics } from "../../../server/src/predicates/view-data";
import { html } from "../dom";
import { linkTo } from "../host";
import { formatCount } from "../numbers";
import { backendName } from "./backend-name";

function verdict(answer: string, backends: string[]): HTMLElement[] {
  const names = backends.flatMap((name, index) => [index > 0 ? ", " : undefined, backendName(name)]);
  return [html("dt", {}, answer), html("dd", {}, ...names)];
}

function item({ machine, predicate, valid, invalid, link }: Contradiction, key: string): HTMLElement {
  const text = html("code", { title: predicate }, predicate.trim() || "(empty predicate)");
  const source = html("span", { class: "machine muted" }, machine);
  return html(
    "li",
    {},
    linkTo(html("a", { class: "contradiction", "data-key": key }, text, " ", source), link),
    html("dl", {}, ...verdict("VALID", valid), ...verdict("INVALID", invalid)),
  );
}

export function contradictionList({ contradictions, listedContradictions }: Statistics): HTMLElement {
  if (contradictions === 0) return html("p", { class: "muted" }, "No backend contradicts another.");
  const list = html("ul", { class: "contradictions" });
  // Offsets move with every edit, so focus follows the text instead, numbered where it repeats.
  const seen = new Map<string, number>();
  for (const contradiction of listedContradictions) {
    const text = JSON.stringify([contradiction.machine, contradiction.predicate]);
    const occurrence = (seen.get(text) ?? 0) + 1;
    seen.set(text, occurrence);
    list.append(item(contradiction, `${text} ${occurrence}`));
  }
  const more = contradictions - listedContradictions.length;
  return html("div", {}, list, more > 0 ? html("p", { class: "more" }, `and ${formatCount(more)} more`) : undefined);
}
