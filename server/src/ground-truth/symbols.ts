// Symbols in ground truth, treated like names in code.

import { editOf } from "../core/actions";
import type { FileEdit, Occurrence, OutlineItem, Refusal } from "../core/results";
import { sameItems } from "../base/groups";
import { oneLine, quote } from "../base/quote";
import { spanOf } from "../syntax/region";
import { cursorAt, nodeAt, type Path } from "../syntax/tree";
import { isHashed } from "./graph/names";
import type { EntryPoint, GroundTruth, SymbolUse, Target } from "./sample";

export function symbolAt(sample: GroundTruth, offset: number): SymbolUse | undefined {
  const cursor = cursorAt(sample.document.root, offset);
  return cursor?.onKey === false ? sample.symbolUses.find(({ at }) => sameItems(at, cursor.path)) : undefined;
}

export function occurrencesAt(sample: GroundTruth, offset: number): Occurrence[] {
  return usesAt(sample, offset).map(({ id, at, role }) => {
    const { start, end } = spanOf(sample, at);
    return {
      id,
      span: { start: start + 1, end: Math.max(start + 1, end - 1) },
      declares: role === "target" || role === "entry point",
    };
  });
}

export function renameSymbol(sample: GroundTruth, offset: number, value: string): FileEdit | Refusal {
  const uses = usesAt(sample, offset);
  if (!uses[0]) return { refusal: "There is no symbol here." };
  if (value.trim() === "") return { refusal: "A symbol needs a name." };
  if (uses.some(({ role }) => role === "target") && !isTargetId(value))
    return { refusal: "A target's id has the form sym:<language>:<name>." };
  if (value !== uses[0].id && sample.symbolUses.some(({ id }) => id === value))
    return { refusal: `${quote(value)} is in this sample already, and the two symbols would become one.` };
  return editOf(
    sample,
    uses.map(({ at }) => ({ kind: "set", path: at, value })),
  );
}

export function sampleOutline(sample: GroundTruth): OutlineItem[] {
  const item = (kind: OutlineItem["kind"], at: Path, key: string, name = "", detail = ""): OutlineItem => ({
    name: oneLine(name) || "(unnamed)",
    detail: oneLine(detail),
    kind,
    span: spanOf(sample, at),
    nameSpan: spanOf(sample, nodeAt(sample.document.root, [...at, key]) ? [...at, key] : at),
  });
  const symbol = ({ at, symbolId, display }: Target | EntryPoint, status: string | undefined): OutlineItem => {
    const [name, other] = display && isHashed(symbolId ?? "") ? [display, symbolId] : [symbolId, display];
    return item("function", at, "symbolId", name, [status, other].filter(Boolean).join(" · "));
  };
  const groups = {
    targets: sample.targets.map((target) => symbol(target, target.state)),
    entryPoints: sample.entryPoints.map((entryPoint) => symbol(entryPoint, entryPoint.phase)),
    expectedGateDecisions: sample.gateDecisions.map(({ at, vulnId, status = "?", decision = "?" }) =>
      item("event", at, "vulnId", vulnId, `${status} → ${decision}`),
    ),
  };
  return Object.entries(groups).flatMap(([name, children]) => {
    const span = spanOf(sample, [name]);
    return children.length > 0 ? [{ name, kind: "group", span, nameSpan: span, children }] : [];
  });
}

export function isTargetId(id: string): boolean {
  return /^sym:[a-z]+:./.test(id);
}

function usesAt(sample: GroundTruth, offset: number): SymbolUse[] {
  const id = symbolAt(sample, offset)?.id;
  return sample.symbolUses.filter((use) => use.id === id);
}
