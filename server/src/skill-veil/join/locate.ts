// Finds a finding's text in its file. A report gives a line at most, and the file may have changed since.

import { remembered } from "../../syntax/groups";
import type { SourceFile } from "../../syntax/source";
import { lineEnd, type Span } from "../../syntax/text";
import type { Finding } from "../files/finding";

export interface FindingSpan {
  readonly span: Span;
  /** The span is the matched text, and not a line to fall back on. */
  readonly matched: boolean;
  /** The scanner matched text that the file no longer has. */
  readonly outdated: boolean;
}

interface Searchable {
  readonly text: string;
  /** Only LF ends a line for the scanner. */
  readonly lineStarts: readonly number[];
}

const searchables = new WeakMap<SourceFile, Searchable>();

export function locate(file: SourceFile, finding: Finding): FindingSpan {
  const { text, lineStarts } = searchable(file);
  const lineStart = lineStarts[(finding.line ?? 1) - 1];
  const span = search(text, finding, lineStart ?? text.length);
  if (span) return { span, matched: true, outdated: false };
  const start = lineStart ?? 0;
  // Findings without a line have made-up labels, and a section's text has lost its Markdown.
  const literal = finding.line !== undefined && finding.matchValue !== "" && !finding.matchedOn.startsWith("section:");
  return {
    span: { start, end: lineEnd(text, start) },
    matched: false,
    outdated: !file.failure && (literal || lineStart === undefined),
  };
}

export function occursIn(file: SourceFile, finding: Finding): boolean {
  return search(searchable(file).text, finding, 0) !== undefined;
}

function searchable(file: SourceFile): Searchable {
  return remembered(searchables, file, () => {
    const text = file.text.slice(0);
    const lineStarts = [0];
    for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) lineStarts.push(at + 1);
    return { text, lineStarts };
  });
}

function search(text: string, { matchValue, matchedOn }: Finding, from: number): Span | undefined {
  if (matchValue === "") return undefined;
  // A checkout can change line ends.
  const spellings = matchValue.includes("\n")
    ? [matchValue, matchValue.replaceAll("\r\n", "\n"), matchValue.replace(/\r?\n/g, "\r\n")]
    : [matchValue.replace(/(?<=.)\r$/, "")];
  for (const value of spellings) {
    const after = text.indexOf(value, from);
    // A section finding gives its heading's line, so its text lies below.
    const settled = after >= 0 && (after <= lineEnd(text, from) || matchedOn.startsWith("section:"));
    const before = settled ? -1 : text.lastIndexOf(value, from);
    const start =
      before < 0 || (after >= 0 && linesBetween(text, from, after) <= linesBetween(text, before, from))
        ? after
        : before;
    if (start >= 0) return { start, end: start + value.length };
  }
  return undefined;
}

function linesBetween(text: string, start: number, end: number): number {
  let lines = 0;
  for (let at = text.indexOf("\n", start); at >= 0 && at < end; at = text.indexOf("\n", at + 1)) lines++;
  return lines;
}
