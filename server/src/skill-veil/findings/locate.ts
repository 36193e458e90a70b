// Finds a finding's matched text in its file. A report gives a line at most, and the file may have changed since.

import type { Location } from "../../core/results";
import type { Snapshot } from "../../core/snapshot";
import { spanOf } from "../../syntax/region";
import type { SourceFile } from "../../syntax/source";
import type { Span } from "../../syntax/text";
import type { Finding } from "../files/finding";
import { isNotebook } from "../files/paths";
import type { PlacedFinding } from "./evidence";
import { partsOf } from "./match-parts";
import { searchable } from "./match-search";

export interface FindingSpan {
  readonly span: Span;
  /** The span is the matched text or a part of it, and not a line to fall back on. */
  readonly matched: boolean;
  /** The scanner matched text that the file no longer has. */
  readonly outdated: boolean;
  /** It has neither a line nor any text in the file, so the span is only a place to show it. */
  readonly aboutWholeFile: boolean;
  /** Where the other parts of a composed value are. */
  readonly otherParts: readonly Span[];
}

export function locate(file: SourceFile, { matchValue, matchedOn, line }: Finding): FindingSpan {
  const text = searchable(file);
  // A section finding gives its heading's line, so its text lies below.
  const inSection = matchedOn.startsWith("section:");
  const search = (value: string): Span | undefined =>
    line === undefined && !value.includes("\n") ? text.word(value) : text.near(line ?? 1, value, inSection);
  const find = (value: string): Span | undefined =>
    search(value) ?? (isNotebook(file.path) ? search(asInNotebook(value)) : undefined);
  const parts = partsOf(matchValue, line !== undefined)?.texts;
  const whole = parts && line !== undefined ? undefined : find(matchValue);
  const found = whole ? [whole] : (parts ?? []).flatMap((part) => find(part) ?? []);
  const [span, ...otherParts] = new Map(found.map((each) => [each.start, each])).values();
  if (span) return { span, matched: true, outdated: false, aboutWholeFile: false, otherParts };
  const reported = text.line(line ?? 1);
  // Missing text shows that the file has changed only if the value is a literal quotation. The scanner strips links
  // from a section's text, and replaces undecodable bytes in its own way.
  const literal = line !== undefined && matchValue !== "" && !inSection && !matchValue.includes("\ufffd");
  return {
    span: reported ?? (text.line(1) as Span),
    matched: false,
    outdated: !file.failure && (literal || !reported),
    aboutWholeFile: line === undefined && !file.failure,
    otherParts: [],
  };
}

/** Where to show a finding: in its source file or, if that is not here, in the report. */
export function whereIs(
  { where, finding, scan, indexInScan, silencedBy }: PlacedFinding,
  snapshot: Snapshot,
): Location {
  const file = where?.file === undefined ? undefined : snapshot.read(where.file);
  if (file) return { file, span: locate(file, finding).span };
  const list = silencedBy ? "silenced_findings" : "findings";
  return { file: scan.report.file, span: spanOf(scan.report, [...scan.target.at, list, indexInScan, "rule_id"]) };
}

/** For the matched text, or for each part of a composed value, all the places where it stands. */
export function occurrencesOf(file: SourceFile, { matchValue, line }: Finding): Span[][] {
  const texts = partsOf(matchValue, line !== undefined)?.texts ?? [matchValue];
  return texts.map((text) => searchable(file).all(text));
}

export function occursIn(file: SourceFile, { matchValue }: Finding): boolean {
  const text = searchable(file);
  if (isNotebook(file.path) && text.has(asInNotebook(matchValue))) return true;
  return matchValue.includes("\n") ? text.near(1, matchValue) !== undefined : text.has(matchValue.trimEnd());
}

/** The scanner is given a cell's code, and the file has each of its lines as a JSON string. */
function asInNotebook(code: string): string {
  return JSON.stringify(code.split("\n", 1)[0]).slice(1, -1);
}
