// Finds a dump's malformed and blank lines. They get no records, which would take hundreds of times the file's size:
// they are looked for in the text between the entries, and only the first few of each kind are kept.

import type { Steps } from "../../core/steps";
import { remembered } from "../../base/groups";
import type { Span, TextEdit } from "../../syntax/text";
import { entrySpan, machinesOf, type Database } from "../database";
import { mostMarkedApart } from "../one-for-many";
import { charactersPerStep } from "../read";
import { isBlank, isCommentOrBlank, readLine } from "./line";
import { LineReader } from "./line-reader";

export function* badLinesOf(dump: Database): Steps<Pick<Database, "malformed" | "blank">> {
  const kinds = new Map<string, { message: string; count: number; first: Span[] }>();
  let blank: { count: number; first: Span } | undefined;
  let nextPause = charactersPerStep;
  for (const { start, line } of linesBetweenEntries(dump)) {
    const flaw = isCommentOrBlank(line) ? undefined : readLine(line);
    if (flaw && "message" in flaw) {
      const { message } = flaw;
      const kind = remembered(kinds, message, () => ({ message, count: 0, first: [] }));
      if (kind.count++ <= mostMarkedApart) kind.first.push({ start: start + flaw.start, end: start + flaw.end });
    }
    if (isBlank(line)) (blank ??= { count: 0, first: { start, end: start + line.length } }).count++;
    if (start < nextPause) continue;
    nextPause = start + charactersPerStep;
    yield 1;
  }
  return { malformed: [...kinds.values()], blank };
}

/** One edit for each run of them. */
export function removalOfBlankLines(dump: Database): TextEdit[] {
  const edits: TextEdit[] = [];
  for (const { start, end, line } of linesBetweenEntries(dump)) {
    if (!isBlank(line)) continue;
    const run = edits.at(-1)?.end === start ? edits.pop() : undefined;
    edits.push({ start: run?.start ?? start, end, text: "" });
  }
  return edits;
}

/** The span includes the line's break. */
function* linesBetweenEntries(dump: Database): Generator<Span & { line: string }> {
  const lines = new LineReader(dump.file.text);
  for (const gap of gapsOf(dump)) {
    for (let start = gap.start === 0 ? 0 : lines.after(gap.start), end; start < gap.end; start = end) {
      const line = lines.at(start) ?? "";
      end = lines.after(start + line.length);
      yield { start, end, line };
    }
  }
}

/** The stretches that were read and hold no entry, except those that are a mere line feed. Each begins at the top, or where an entry ends. */
function* gapsOf(dump: Database): Generator<Span> {
  let start = 0;
  for (const placed of machinesOf(dump)) {
    for (let index = 0; index < placed.machine.entries.length; index++) {
      const entry = entrySpan(placed, index);
      if (start === 0 || entry.start > start + 1) yield { start, end: entry.start };
      start = entry.end;
    }
  }
  yield { start, end: dump.fault?.start ?? dump.file.text.length };
}
