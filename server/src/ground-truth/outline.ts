// A sample's outline: every key, as for JSON, with the items of its lists under their names.

import { oneLine } from "../base/quote";
import type { OutlineItem } from "../core/results";
import type { Span } from "../syntax/text";
import { nodeAt, type Node, type Path } from "../syntax/tree";
import { isHashed } from "./graph/names";
import type { GroundTruth } from "./sample";

export function sampleOutline(sample: GroundTruth): OutlineItem[] {
  const itemsIn = (node: Node | undefined, at: Path): OutlineItem[] =>
    node?.kind === "object"
      ? node.members.map(({ name, key, value }) => itemOf(value, [...at, name], key))
      : (node?.kind === "array" ? node.items : []).map((item, index) => itemOf(item, [...at, index], item));
  const itemOf = (node: Node, at: Path, head: Span): OutlineItem => {
    const isScalar = node.kind === "scalar";
    const { name = String(at.at(-1)), detail = isScalar ? String(node.value) : "", kind, key } = titleAt(sample, at);
    return {
      name: oneLine(name) || '""',
      detail: oneLine(detail),
      kind: kind ?? (isScalar ? "value" : node.kind === "array" ? "group" : "object"),
      span: { start: head.start, end: Math.max(head.end, node.end) },
      nameSpan: (key && nodeAt(node, [key])) || head,
      children: itemsIn(node, at),
    };
  };
  return itemsIn(sample.document.root, []);
}

/** For a target, an entry point or a gate decision. `key` is the field that names it. */
function titleAt(sample: GroundTruth, [list, index, inner]: Path): Partial<OutlineItem> & { key?: string } {
  if (typeof index !== "number" || inner !== undefined) return {};
  const gate = list === "expectedGateDecisions" && sample.gateDecisions[index];
  if (gate)
    return {
      kind: "event",
      key: "vulnId",
      name: gate.vulnId,
      detail: `${gate.requestedStatus ?? "?"} → ${gate.expectedDecision ?? "?"}`,
    };
  const symbol = list === "targets" ? sample.targets[index] : list === "entryPoints" && sample.entryPoints[index];
  if (!symbol) return {};
  const { symbolId, display } = symbol;
  const [name, other] = display && isHashed(symbolId ?? "") ? [display, symbolId] : [symbolId, display];
  const status = list === "targets" ? sample.targets[index]?.state : sample.entryPoints[index]?.phase;
  return { kind: "function", key: "symbolId", name, detail: [status, other].filter(Boolean).join(" · ") };
}
