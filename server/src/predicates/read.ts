// Splits a database into records and has each new one inspected, in steps that a caller can pause or abandon.

import type { RuleProblem } from "../core/rule";
import type { Steps } from "../base/steps";
import { remembered } from "../base/groups";
import { JsonReader } from "../syntax/json-reader";
import { ReadingStopped } from "../syntax/json-recovery";
import type { SourceFile } from "../syntax/source";
import type { Document, SyntaxFault } from "../syntax/tree";
import {
  headerText,
  listKey,
  type Database,
  type HeaderFacts,
  type Machine,
  type MachineHeader,
  type PredicateEntry,
} from "./database";
import type { LineWithNulls } from "./dump/line";
import { parseRecord, parseValidRecord } from "./raw-tabs";
import { factsOf, headerFactsOf, validateEntry, type EntryFacts, type UnusualEntry } from "./records";
import { Reuse, type EarlierReading, type RecordList } from "./reuse";
import { usualEntryAt } from "./usual-entry";

/** Says what is kept of each new record. */
export interface Inspector {
  /** `doubt` is given for an entry that may break its format's rules. */
  entry(facts: EntryFacts, length: number, doubt?: UnusualEntry | LineWithNulls): PredicateEntry;
  header(facts: HeaderFacts, document: Document): readonly RuleProblem[];
}

export const charactersPerStep = 1 << 17;

export function* readDatabase(file: SourceFile, inspect: Inspector, earlier?: EarlierReading): Steps<Database> {
  const json = new JsonReader(file.text, { parse: parseValidRecord, allowsRawTabs: true });
  const reuse = earlier && new Reuse(earlier, file.text.length);
  const machines: RecordList<Machine> = { items: [], starts: [], origin: 0 };
  // A shuffled file repeats each header thousands of times.
  const headers = new Map<string, MachineHeader>();
  let pausedAt = 0;

  function* readMachine(): Steps<void> {
    const origin = json.offset;
    const entries: RecordList<PredicateEntry> = { items: [], starts: [], origin };
    const list = { start: 0, end: 0 };
    let path = "";
    let length = Infinity;
    try {
      path = json.key();
      if (json.peek() === "{") {
        json.offset++;
        for (let more = json.hasFirst("}"); more; more = json.hasNext("}")) {
          if (json.key() === listKey && json.peek() === "[" && list.start === 0) {
            list.start = ++json.offset - origin;
            list.end = Infinity;
            yield* readEntries(entries);
            list.end = json.offset - 1 - origin;
          } else json.value();
        }
      } else json.value();
      length = json.offset - origin;
    } finally {
      // The entries before a syntax error still count. Copies drop the room that growing arrays reserve.
      const header =
        length === Infinity ? { path, remarks: [] } : headerOf(path, headerText(file, origin, { list, length }));
      machines.items.push({
        length,
        header,
        list,
        entries: entries.items.slice(),
        entryStarts: entries.starts.slice(),
      });
      machines.starts.push(origin);
    }
  }

  function* readEntries(entries: RecordList<PredicateEntry>): Steps<void> {
    for (let more = json.hasFirst("]"); more; more = json.hasNext("]")) {
      const start = json.offset;
      const end = reuse?.copyEntries(start, entries);
      if (end !== undefined) {
        json.offset = end;
        pausedAt += end - start;
        continue;
      }
      const usual = json.tryShortcut(usualEntryAt);
      const unusual = usual ? undefined : validateEntry(json.value());
      entries.items.push(inspect.entry(usual ?? factsOf(unusual?.value), json.offset - start, unusual));
      entries.starts.push(start - entries.origin);
      if (json.offset >= pausedAt + charactersPerStep) yield (pausedAt = json.offset) / file.text.length;
    }
  }

  function headerOf(path: string, text: string): MachineHeader {
    return remembered(headers, text, () => {
      const document = parseRecord(text);
      const facts = headerFactsOf(document, path);
      return { ...facts, remarks: inspect.header(facts, document) };
    });
  }

  let fault: SyntaxFault | undefined;
  try {
    json.take("{", 'A predicate database is a JSON object, which starts with "{".');
    for (let more = json.hasFirst("}"); more; more = json.hasNext("}")) {
      const end = reuse?.copyMachines(json.offset, machines);
      if (end === undefined) yield* readMachine();
      else json.offset = end;
      if (json.offset >= pausedAt + charactersPerStep) yield (pausedAt = json.offset) / file.text.length;
    }
    json.finish();
  } catch (error) {
    if (!(error instanceof ReadingStopped)) throw error;
    fault = error.fault;
  }
  return { format: "predicates", file, machines: machines.items, machineStarts: machines.starts, fault };
}
