import type { CallPathNode } from "../../../server/src/ground-truth/view-data";
import { html, svg } from "../dom";
import { kindOf, outline, type SymbolRole } from "./symbol";

const meanings: [SymbolRole, string][] = [
  ["entry", "entry point"],
  ["inner", "on a path"],
  ["reachable", "reachable"],
  ["unreachable", "unreachable"],
  ["contested", "contested"],
  ["unknown", "unknown"],
];

/** Explains only the shapes and state codes that occur. */
export function legendItems(nodes: CallPathNode[]): HTMLElement[] {
  return meanings.flatMap(([kind, meaning]) => {
    const members = nodes.filter((node) => kindOf(node) === kind);
    if (members.length === 0) return [];
    const states = new Map(members.flatMap(({ target }) => (target ? [[target.state, target.stateName]] : [])));
    const codes = [...states]
      .sort(([a], [b]) => a.localeCompare(b))
      .flatMap(([state, title]) => [html("abbr", { title }, state), " "]);
    const swatch = svg("svg", { class: kind, width: 22, height: 13, "aria-hidden": "true" }, outline(kind, 22, 13));
    return [html("li", {}, swatch, html("span", {}, ...codes, meaning))];
  });
}
