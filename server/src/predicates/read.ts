// Splits a database into records and has each new one inspected, in steps that a caller can pause or abandon.

import type { RuleProblem } from "../core/rule";
import type { Steps } from "../core/steps";
import { remembered } from "../base/groups";
import { JsonReader, ReadingStopped, type ReadingFault } from "../syntax/json-reader";
import type { SourceFile } from "../syntax/source";
import type { Document } from "../syntax/tree";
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

export function readDatabase(file: SourceFile, inspect: Inspector, earlier?: EarlierReading): Steps<Database> {
  return new DatabaseReader(file, inspect, earlier && new Reuse(earlier, file.text.length)).read();
}

class DatabaseReader {
  private readonly json: JsonReader<Document>;
  private readonly machines: RecordList<Machine> = { items: [], starts: [], origin: 0 };
  // A shuffled file repeats each header thousands of times.
  private readonly headers = new Map<string, MachineHeader>();
  private nextPause = charactersPerStep;

  constructor(
    private readonly file: SourceFile,
    private readonly inspect: Inspector,
    private readonly reuse: Reuse | undefined,
  ) {
    this.json = new JsonReader(file.text, { parse: parseValidRecord, allowsRawTabs: true });
  }

  *read(): Steps<Database> {
    const { json, machines } = this;
    let fault: ReadingFault | undefined;
    try {
      json.take("{", 'A predicate database is a JSON object, which starts with "{".');
      for (let more = json.hasFirst("}"); more; more = json.hasNext("}")) {
        const end = this.reuse?.copyMachines(json.offset, machines);
        if (end === undefined) yield* this.readMachine();
        else json.offset = end;
        if (this.pauseIsDue()) yield this.progress();
      }
      json.finish();
    } catch (error) {
      if (!(error instanceof ReadingStopped)) throw error;
      fault = error.fault;
    }
    return { format: "predicates", file: this.file, machines: machines.items, machineStarts: machines.starts, fault };
  }

  private *readMachine(): Steps<void> {
    const { json } = this;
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
            yield* this.readEntries(entries);
            list.end = json.offset - 1 - origin;
          } else json.value();
        }
      } else json.value();
      length = json.offset - origin;
    } finally {
      // The entries before a syntax error still count. Copies drop the room that growing arrays reserve.
      const header =
        length === Infinity
          ? { path, remarks: [] }
          : this.headerOf(path, headerText(this.file, origin, { list, length }));
      this.machines.items.push({
        length,
        header,
        list,
        entries: entries.items.slice(),
        entryStarts: entries.starts.slice(),
      });
      this.machines.starts.push(origin);
    }
  }

  private *readEntries(entries: RecordList<PredicateEntry>): Steps<void> {
    const { json } = this;
    for (let more = json.hasFirst("]"); more; more = json.hasNext("]")) {
      const start = json.offset;
      const end = this.reuse?.copyEntries(start, entries);
      if (end !== undefined) {
        json.offset = end;
        this.nextPause += end - start;
        continue;
      }
      const usual = json.tryShortcut(usualEntryAt);
      const unusual = usual ? undefined : validateEntry(json.value());
      entries.items.push(this.inspect.entry(usual ?? factsOf(unusual?.value), json.offset - start, unusual));
      entries.starts.push(start - entries.origin);
      if (this.pauseIsDue()) yield this.progress();
    }
  }

  private headerOf(path: string, text: string): MachineHeader {
    return remembered(this.headers, text, () => {
      const document = parseRecord(text);
      const facts = headerFactsOf(document, path);
      return { ...facts, remarks: this.inspect.header(facts, document) };
    });
  }

  private pauseIsDue(): boolean {
    return this.json.offset >= this.nextPause;
  }

  private progress(): number {
    this.nextPause = this.json.offset + charactersPerStep;
    return this.json.offset / this.file.text.length;
  }
}
