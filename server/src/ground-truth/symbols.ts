// Symbols in ground truth, treated like names in code.

import { editOf } from "../core/actions";
import type { FileEdit, Occurrence, OutlineItem, Refusal } from "../core/results";
import type { Suggestion } from "../schema/offers";
import { oneLine, quote } from "../syntax/quote";
import { spanOf } from "../syntax/region";
import { cursorAt, nodeAt, type Path } from "../syntax/tree";
import type { GroundTruth, SymbolUse } from "./read";

export function symbolAt(sample: GroundTruth, offset: number): SymbolUse | undefined {
  const cursor = cursorAt(sample.document.root, offset);
  const path = cursor?.onKey === false ? cursor.path.join("/") : undefined;
  return sample.symbolUses.find(({ at }) => at.join("/") === path);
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
  if (uses.some(({ role }) => role === "target") && !/^sym:[a-z]+:./.test(value))
    return { refusal: "A target's id has the form sym:<language>:<name>." };
  const declared = (id: string): boolean =>
    sample.symbolUses.some((use) => use.id === id && (use.role === "target" || use.role === "entry point"));
  if (value !== uses[0].id && declared(value) && declared(uses[0].id))
    return { refusal: `${quote(value)} is declared already.` };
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
  const groups = {
    targets: sample.targets.map(({ at, symbolId, state, display }) =>
      item("function", at, "symbolId", symbolId, [state, display].filter(Boolean).join(" · ")),
    ),
    entryPoints: sample.entryPoints.map(({ at, symbolId, phase, display }) =>
      item("function", at, "symbolId", symbolId, [phase, display].filter(Boolean).join(" · ")),
    ),
    expectedGateDecisions: sample.gateDecisions.map(({ at, vulnId, status = "?", decision = "?" }) =>
      item("event", at, "vulnId", vulnId, `${status} → ${decision}`),
    ),
  };
  return Object.entries(groups).flatMap(([name, children]) => {
    const span = spanOf(sample, [name]);
    return children.length > 0 ? [{ name, kind: "group", span, nameSpan: span, children }] : [];
  });
}

export function symbolValues(sample: GroundTruth, path: Path): Suggestion[] {
  const inPath = path[0] === "targets" && path.at(-2) === "path";
  if (!inPath && path.at(-1) !== "targetSymbol") return [];
  const here = path.join("/");
  const roles = new Map<string, SymbolUse["role"]>();
  for (const { id, role, at } of sample.symbolUses) {
    const fits = role === "target" || (inPath && role !== "gate decision");
    if (fits && !roles.has(id) && at.join("/") !== here) roles.set(id, role);
  }
  return [...roles].map(([value, role]) => ({ value, kind: "symbol", detail: role === "path" ? "on a path" : role }));
}

function usesAt(sample: GroundTruth, offset: number): SymbolUse[] {
  const id = symbolAt(sample, offset)?.id;
  return sample.symbolUses.filter((use) => use.id === id);
}
