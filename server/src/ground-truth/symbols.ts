// Symbols in ground truth, treated like names in code.

import { editOf } from "../core/actions";
import type { FileEdit, Occurrence, Refusal } from "../core/results";
import { sameItems } from "../base/groups";
import { quote } from "../base/quote";
import { spanOf } from "../syntax/region";
import { cursorAt } from "../syntax/tree";
import type { GroundTruth, SymbolUse } from "./sample";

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

export function isTargetId(id: string): boolean {
  return /^sym:[a-z]+:./.test(id);
}

function usesAt(sample: GroundTruth, offset: number): SymbolUse[] {
  const id = symbolAt(sample, offset)?.id;
  return sample.symbolUses.filter((use) => use.id === id);
}
