// Draws one symbol, for the graph, the lists and the legend alike.

import type { CallPathNode } from "../../../server/src/ground-truth/view-data";
import { svg } from "../dom";
import { linkTo } from "../host";
import { nodeHeight } from "./geometry";
import { longestFitting, type Names } from "./names";
import { captionSize, fitsIn, labelSize, textWidth } from "./text";

export type SymbolRole = "entry" | "inner" | "reachable" | "unreachable" | "contested" | "unknown";

const padding = 10;
const badgeWidth = 22;
const captionIndent = badgeWidth + 4;

const stateKinds = new Map<string, SymbolRole>([
  ["SR", "reachable"],
  ["RO", "reachable"],
  ["CR", "reachable"],
  ["SU", "unreachable"],
  ["RU", "unreachable"],
  ["CU", "unreachable"],
  ["X", "contested"],
]);

export function kindOf({ target, phase }: CallPathNode): SymbolRole {
  if (target) return stateKinds.get(target.state) ?? "unknown";
  return phase === undefined ? "inner" : "entry";
}

export function outline(kind: SymbolRole, width: number, height: number): SVGElement {
  if (kind !== "contested")
    return svg("rect", { class: "outline", width, height, rx: kind === "entry" ? height / 2.5 : 3 });
  const cut = height / 5;
  const points = `${cut},0 ${width - cut},0 ${width},${height / 2} ${width - cut},${height} ${cut},${height} 0,${height / 2}`;
  return svg("polygon", { class: "outline", points });
}

export function nameOf({ label }: CallPathNode): string {
  return label.trim() || "(no name)";
}

function captionOf({ target, phase }: CallPathNode): string {
  const entry = phase === undefined ? [] : ["entry", phase];
  return [...entry, target?.stateName].filter(Boolean).join(" · ");
}

/** The full name and role of a symbol, in words. */
export function describe(node: CallPathNode): string {
  const { phase, target } = node;
  const roles = [];
  if (phase !== undefined) roles.push(phase === "" ? "entry point" : `entry point, phase ${phase}`);
  if (target) roles.push(`target, state ${target.state} ${target.stateName}`.trim());
  return `${nameOf(node)}: ${roles.join("; ") || "on a path"}`;
}

/** The width at which nothing is clipped. */
export function naturalWidth(node: CallPathNode): number {
  const caption = textWidth(captionOf(node), captionSize) + (node.target ? captionIndent : 0);
  return Math.ceil(Math.max(textWidth(nameOf(node), labelSize), caption)) + 2 * padding;
}

function badge(state: string): SVGElement {
  return svg(
    "g",
    { class: "badge", transform: `translate(${padding},20)` },
    svg("rect", { width: badgeWidth, height: 14, rx: 2 }),
    svg("text", { class: "state", x: badgeWidth / 2, y: 11, "font-size": captionSize }, state),
  );
}

export function drawSymbols(nodes: CallPathNode[], width: number, names: Names): SVGGElement[] {
  const labels = names.labels(nodes.map(nameOf), fitsIn(width - 2 * padding, labelSize));
  return nodes.map((node, index) => drawSymbol(node, width, labels[index] as string));
}

function drawSymbol(node: CallPathNode, width: number, label: string): SVGGElement {
  const kind = kindOf(node);
  const description = describe(node);
  const caption = captionOf(node);
  const indent = node.target ? captionIndent : 0;
  const fits = fitsIn(width - 2 * padding - indent, captionSize);
  const labelAt = { x: padding, y: node.target || caption ? 16 : 23, "font-size": labelSize };
  const captionAt = { x: padding + indent, y: 31, "font-size": captionSize };
  const group = svg(
    "g",
    { class: `node ${kind}`, "data-symbol": node.id, "data-key": `symbol ${node.id}`, "aria-label": description },
    svg("title", {}, node.id === node.label ? description : `${description}\n${node.id}`),
    svg("rect", { class: "ring", x: -4, y: -4, width: width + 8, height: nodeHeight + 8, rx: 6 }),
    outline(kind, width, nodeHeight),
    svg("text", { class: "label", ...labelAt }, label),
    node.target && badge(node.target.state),
    caption ? svg("text", { class: "caption", ...captionAt }, longestFitting(caption, fits)) : undefined,
  );
  if (node.target) group.dataset.state = node.target.state;
  return linkTo(group, node.link);
}
