// The text of scanned files, as the commands show it. It can be a secret, so it is only for a person or on request.

import type { Location } from "../../core/results";
import { linesOf } from "../../syntax/lines";
import type { Span } from "../../syntax/text";
import { excerptLines, excerptOf } from "../excerpt";
import { colors, inertInLogs } from "../terminal";
import {
  changeSinceAccepted,
  formerEntryOf,
  patchLinesOf,
  projectBehind,
  type AuditedFinding,
  type ChangeSinceAccepted,
  type TextComparison,
} from "../../skill-veil";

export interface EvidenceOptions {
  readonly evidence?: boolean;
}

export const evidenceAdvice = "Add --evidence to see the old and the new text.";
const longestWholeLine = 180;
const longestEnding = 70;

/** Some CI services give their jobs a terminal, and keep all that it shows as the log. */
export function showsEvidence({ evidence }: EvidenceOptions): boolean {
  return evidence ?? (process.stdout.isTTY === true && !process.env.CI);
}

/**
 * The source line with the span underlined, as indented lines that are safe to print, or "" for an empty file. Of a
 * span over several lines, the first and the last are drawn: a pattern that reaches far has its words at both ends.
 */
export function drawnSource({ file, span }: Location, color: (text: string) => string = colors.yellow): string {
  const lines = linesOf(file);
  const draw = (part: Span): string => {
    const { line, character } = lines.positionAt(part.start);
    const rest = file.text.slice(part.start, part.start + longestWholeLine).search(/[\r\n]|$/);
    const isShort = character + rest < longestWholeLine;
    const excerpt = isShort ? excerptOf(file, part, longestWholeLine, longestWholeLine) : excerptOf(file, part, 60);
    return excerpt ? excerptLines(excerpt, line + 1, color) : "";
  };
  const matched = file.text.slice(span.start, span.end).trimEnd();
  const lastBreak = Math.max(matched.lastIndexOf("\n"), matched.lastIndexOf("\r"));
  if (lastBreak < 0) return draw(span);
  const ending = matched
    .slice(lastBreak + 1)
    .slice(-longestEnding)
    .trimStart();
  const end = span.start + matched.length;
  return draw(span) + draw({ start: end - ending.length, end });
}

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
  return patchLinesOf(comparison)
    .map((line) => `${indent}${colorOf(line)(inertInLogs(line))}\n`)
    .join("");
}
