// Finds a dump's malformed lines. They get no records, which would take hundreds of times the file's size:
// they are looked for in the text between the entries, and only the first few of each kind are kept.

import type { Steps } from "../../core/steps";
import { remembered } from "../../base/groups";
import type { Span } from "../../syntax/text";
import { entrySpan, machinesOf, type Database, type MalformedLines } from "../database";
import { mostMarkedApart } from "../one-for-many";
import { charactersPerStep } from "../read";
import { isCommentOrBlank, readLine } from "./line";
import { LineReader } from "./line-reader";

export function* malformedLinesOf(dump: Database): Steps<MalformedLines[]> {
  const lines = new LineReader(dump.file.text);
  const kinds = new Map<string, { message: string; count: number; first: Span[] }>();
  let nextPause = charactersPerStep;
  for (const gap of gapsOf(dump)) {
    for (let start = gap.start, line; start < gap.end; start += line.length + 1) {
      line = lines.at(start) ?? "";
      const flaw = isCommentOrBlank(line) ? undefined : readLine(line);
      if (flaw && "message" in flaw) {
        const { message } = flaw;
        const kind = remembered(kinds, message, () => ({ message, count: 0, first: [] }));
        if (kind.count++ <= mostMarkedApart) kind.first.push({ start: start + flaw.start, end: start + flaw.end });
      }
      if (start < nextPause) continue;
      nextPause = start + charactersPerStep;
      yield 1;
    }
  }
  return [...kinds.values()];
}

/** The stretches that were read and hold no entry, except those that are a mere line feed. */
function* gapsOf(dump: Database): Generator<Span> {
  let start = 0;
  for (const placed of machinesOf(dump)) {
    for (let index = 0; index < placed.machine.entries.length; index++) {
      const entry = entrySpan(placed, index);
      if (entry.start > start) yield { start, end: entry.start };
      start = entry.end + 1;
    }
  }
  yield { start, end: dump.fault?.start ?? dump.file.text.length };
}
