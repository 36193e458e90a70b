// A line of source with a part of it underlined.

import { fullyVisible } from "../base/quote";
import type { SourceFile } from "../syntax/source";
import type { Span } from "../syntax/text";
import { colors, inertInLogs } from "./terminal";

export interface SourceExcerpt {
  readonly before: string;
  readonly marked: string;
  readonly after: string;
}

const usualMargin = 40;
const usualMark = 70;

/** The first line of the span, with a little of the text around it. */
export function excerptOf(
  { text }: SourceFile,
  { start, end }: Span,
  margin = usualMargin,
  longestMark = usualMark,
): SourceExcerpt | undefined {
  if (end === 0) return undefined;
  const from = Math.max(0, start - margin);
  // A copy, because a slice would keep the whole file in memory.
  const window = structuredClone(text.slice(from, start + longestMark + margin));
  const lead = window.slice(0, start - from);
  const before = /[^\r\n]*$/.exec(lead)?.[0] ?? "";
  const rest = /^[^\r\n]*/.exec(window.slice(lead.length))?.[0] ?? "";
  const size = Math.min(end - start, longestMark);
  const after = rest.slice(size, size + margin);
  return {
    before: from > 0 && before === lead ? `…${before}` : before.trimStart(),
    marked: rest.slice(0, size),
    after: after.length === margin ? `${after}…` : after,
  };
}

/** Two lines: the text after its line number, and the underline. */
export function excerptLines(excerpt: SourceExcerpt, line: number, color: (text: string) => string): string {
  const visible = (piece: string): string => inertInLogs(fullyVisible(piece));
  const width = (piece: string): number => [...visible(piece)].length;
  const { before, marked, after } = excerpt;
  const carets = " ".repeat(width(before)) + color("^".repeat(Math.max(1, width(marked))));
  return `  ${colors.dim(`${line} |`)} ${visible(before + marked + after)}\n  ${colors.dim(`${" ".repeat(String(line).length)} |`)} ${carets}\n`;
}
