// Matched text can be a secret, so a command shows it only to a person or on request.

import type { Location } from "../../core/results";
import { linesOf } from "../../syntax/lines";
import type { Span } from "../../syntax/text";
import { excerptLines, excerptOf } from "../excerpt";
import { colors } from "../terminal";

export interface EvidenceOptions {
  readonly evidence?: boolean;
}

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
