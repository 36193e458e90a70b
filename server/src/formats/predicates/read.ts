// Splits a database into records and has each new one inspected, in steps that a caller can pause or abandon.
import { remembered } from "../../syntax/groups";
import { parseJson } from "../../syntax/json";
import type { SourceFile } from "../../syntax/source";
import {
  listKey,
  shellText,
  type Database,
  type DatabaseFault,
  type Entry,
  type Machine,
  type Shell,
} from "./database";
import { JsonReader, ReadingStopped } from "./json-reader";
import { readEntry, readShell, type EntryRecord, type ShellRecord } from "./records";
import { Reuse, type EarlierReading, type RecordList } from "./reuse";

/** Work that yields how far it has come, from 0 to 1. */
export type Steps<Result> = Generator<number, Result, void>;

export type Inspect<Note> = (record: EntryRecord | ShellRecord) => readonly Note[];

const charactersPerStep = 1 << 17;

export function readDatabase<Note>(
  file: SourceFile,
  inspect: Inspect<Note>,
  earlier?: EarlierReading<Note>,
): Steps<Database<Note>> {
  return new DatabaseReader(file, inspect, earlier && new Reuse(earlier, file.text.length)).read();
}

class DatabaseReader<Note> {
  private readonly json: JsonReader;
  private readonly machines: RecordList<Machine<Note>> = { items: [], starts: [], origin: 0 };
  // A shuffled file repeats each shell thousands of times.
  private readonly shells = new Map<string, Shell<Note>>();
  private nextPause = charactersPerStep;

  constructor(
    private readonly file: SourceFile,
    private readonly inspect: Inspect<Note>,
    private readonly reuse: Reuse<Note> | undefined,
  ) {
    this.json = new JsonReader(file.text);
  }

  *read(): Steps<Database<Note>> {
    const { json, machines } = this;
    let fault: DatabaseFault | undefined;
    try {
      json.take("{", 'A predicate database is a JSON object, which starts with "{".');
      for (let more = json.hasFirst("}"); more; more = json.hasNext("}")) {
        const end = this.reuse?.copyMachines(json.offset, machines);
        if (end === undefined) yield* this.readMachine();
        else json.offset = end;
        if (this.pauseIsDue()) yield this.progress();
      }
      json.offset++;
      if (json.peek() !== "") json.stop("There is more text after the end of the JSON value.");
    } catch (error) {
      if (!(error instanceof ReadingStopped)) throw error;
      fault = error.fault;
    }
    return { format: "predicates", file: this.file, machines: machines.items, machineStarts: machines.starts, fault };
  }

  private *readMachine(): Steps<void> {
    const { json } = this;
    const origin = json.offset;
    const entries: RecordList<Entry<Note>> = { items: [], starts: [], origin };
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
            list.end = json.offset++ - origin;
          } else json.value();
        }
        json.offset++;
      } else json.value();
      length = json.offset - origin;
    } finally {
      // The entries before a syntax error still count. Copies drop the room that growing arrays reserve.
      const shell =
        length === Infinity ? { path, notes: [] } : this.shellOf(path, shellText(this.file, origin, { list, length }));
      this.machines.items.push({
        length,
        shell,
        list,
        entries: entries.items.slice(),
        entryStarts: entries.starts.slice(),
      });
      this.machines.starts.push(origin);
    }
  }

  private *readEntries(entries: RecordList<Entry<Note>>): Steps<void> {
    const { json } = this;
    for (let more = json.hasFirst("]"); more; more = json.hasNext("]")) {
      const start = json.offset;
      const end = this.reuse?.copyEntries(start, entries);
      if (end !== undefined) {
        json.offset = end;
        this.nextPause += end - start;
        continue;
      }
      const record = readEntry(json.value());
      const { digest } = record;
      const digestKey = parseInt(digest?.slice(0, 7) ?? "0", 16);
      entries.items.push({ length: json.offset - start, digest, digestKey, notes: this.inspect(record) });
      entries.starts.push(start - entries.origin);
      if (this.pauseIsDue()) yield this.progress();
    }
  }

  private shellOf(path: string, text: string): Shell<Note> {
    return remembered(this.shells, text, () => {
      const record = readShell(parseJson(text), path);
      return { path, sha512: record.sha512, notes: this.inspect(record) };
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
