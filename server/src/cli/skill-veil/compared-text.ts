// Old text against new, as the commands show it.

import {
  changeSinceAccepted,
  formerEntryOf,
  patchLinesOf,
  projectBehind,
  type AuditedFinding,
  type ChangeSinceAccepted,
  type TextComparison,
} from "../../skill-veil";
import { colors, inertInLogs } from "../terminal";

export const evidenceAdvice = "Add --evidence to see the old and the new text.";

/** Undefined unless the finding's baseline entry was for other text. */
export function changeBehind(audited: AuditedFinding): ChangeSinceAccepted | undefined {
  const [entry, owner] = [formerEntryOf(audited), audited.audit.baseline];
  return entry && owner && changeSinceAccepted(projectBehind(audited), { owner, entry }, audited.reported);
}

/** For JSON. */
export function changedLinesOf(comparison: TextComparison | undefined): object[] | undefined {
  return comparison?.lines
    .filter(({ side }) => side !== "same")
    .map(({ side, number, text }) => ({ side, line: number, text }));
}

/** Whole lines that are safe to print. They can hold a secret, so they are for --evidence. */
export function drawnComparison(comparison: TextComparison | undefined, indent: string): string {
  const colorOf = (line: string): ((text: string) => string) =>
    line.startsWith("+") ? colors.green : line.startsWith("-") ? colors.red : colors.dim;
  return (comparison ? patchLinesOf(comparison) : [])
    .map((line) => `${indent}${colorOf(line)(inertInLogs(line))}\n`)
    .join("");
}
