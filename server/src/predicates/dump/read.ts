// Splits a .pdump file into the same records as a JSON database. A bad line spoils no other.

import type { Steps } from "../../base/steps";
import { remembered } from "../../base/groups";
import type { SourceFile } from "../../syntax/source";
import type { Span } from "../../syntax/text";
import { linesIn } from "../../syntax/token-stream";
import { mostMarkedApart } from "../causes";
import type { BadLines, Database, Machine, MachineHeader, PredicateEntry } from "../database";
import { charactersPerStep, type Inspector } from "../read";
import { Reuse, type EarlierReading, type RecordList } from "../reuse";
import { formalismOf, isBlank, nullsIn, readLine, sourceMark, withoutBreak } from "./line";

export function* readDump(file: SourceFile, inspect: Inspector, earlier?: EarlierReading): Steps<Database> {
  const { text } = file;
  const reuse = earlier && new Reuse(earlier, text.length);
  const lines = linesIn(text);
  const machines: Machine[] = [];
  const machineStarts: number[] = [];
  const headers = new Map<string, MachineHeader>();
  const malformed = new Map<string, BadLines>();
  const blank = noLines();
  let path = "";
  let entries: RecordList<PredicateEntry> = { items: [], starts: [], origin: 0 };

  function endMachine(end: number): void {
    const { items, starts, origin } = entries;
    entries = { items: [], starts: [], origin: end };
    if (path === "" && items.length === 0) return;
    const header = remembered(headers, path, () => ({
      path: structuredClone(path),
      formalism: formalismOf(path),
      remarks: [],
    }));
    const list = { start: 0, end: end - origin };
    machines.push({ length: list.end, header, list, entries: items.slice(), entryStarts: starts.slice() });
    machineStarts.push(origin);
  }

  // Bad lines get no records, so a line between two entries is read again after every edit.
  const isLineBreak = (start: number, end: number): boolean => end === start + 1 || text.slice(start, end) === "\r\n";
  function takeEntry(start: number, line: string): void {
    const copiedTo = reuse?.copyEntries(start, entries, isLineBreak);
    if (copiedTo !== undefined) {
      lines.offset = copiedTo;
      return void lines.next();
    }
    const read = readLine(line);
    if ("message" in read)
      return note(remembered(malformed, read.message, noLines), { start: start + read.start, end: start + read.end });
    entries.items.push(inspect.entry(read, line.length, nullsIn(line, read)));
    entries.starts.push(start - entries.origin);
  }

  for (let start = 0, nextPause = charactersPerStep; start < text.length; start = lines.offset) {
    const line = withoutBreak(lines.next());
    if (line.startsWith(sourceMark)) {
      endMachine(start);
      path = line.slice(sourceMark.length).trim();
    } else if (isBlank(line)) note(blank, { start, end: start + line.length });
    else if (!line.startsWith("#")) takeEntry(start, line);
    if (start < nextPause) continue;
    nextPause = start + charactersPerStep;
    yield start / text.length;
  }
  endMachine(text.length);
  return { format: "pdump", file, machines, machineStarts, fault: undefined, malformed, blank };
}

function noLines(): BadLines {
  return { count: 0, first: [] };
}

function note(lines: BadLines, span: Span): void {
  if (lines.count++ <= mostMarkedApart) lines.first.push(span);
}
