// One file's results as rows of numbers. A quarter of a million entries fit in 50 MB, and pass quickly between threads.

import { hash } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import { interrupted, sourceInSteps, whyUnreadable } from "../../core/read";
import { cachedInSteps, type Snapshot } from "../../core/snapshot";
import type { Steps } from "../../base/steps";
import { remembered } from "../../base/groups";
import { NumberList } from "../../base/number-list";
import { unread, type SourceFile } from "../../syntax/source";
import { isRecord, valueAt, type Document } from "../../syntax/tree";
import { entrySpan, listKey, machinesOf, type Database, type HeaderFacts, type PredicateEntry } from "../database";
import type { LineWithNulls } from "../dump/line";
import { readers, type Content } from "../entries";
import { databaseFormat, dumpFormat } from "../format";
import type { Inspector } from "../read";
import type { EntryFacts, UnusualEntry } from "../records";
import { answerOrder } from "../view-data";

export interface ResultTable {
  readonly path: string;
  /** Why the whole file is left out. */
  readonly failure?: string;
  /** Records of which something is left out. Other faults are for `check` to report. */
  readonly incomplete: number;
  /** Timeouts that give null as their time. */
  readonly nullTimes: number;
  /** The paths of its machines, also of those without entries. */
  readonly machines: readonly string[];
  /** The tables below give these by their index. */
  readonly names: readonly string[];
  /** Each has its start, end, machine, formalism, probcli version, text key and first result. */
  readonly entries: Float64Array;
  /** Each has its backend, answer, time and timeout. NaN is unknown. */
  readonly results: Float64Array;
}

export const [entryWidth, resultWidth] = [7, 4];

const formats = { predicates: databaseFormat, pdump: dumpFormat };

export const tableAt = cachedInSteps(readTable, isDeepStrictEqual);

export function* readTable(snapshot: Snapshot, path: string): Steps<ResultTable> {
  return yield* tableOf((yield* contentOf(snapshot, path)).file);
}

/** A file counts whole or not at all, as for NeuroB. */
export function* tableOf(file: SourceFile): Steps<ResultTable> {
  const { path } = file;
  const format = formatOf(path);
  const cause = whyUnreadable(file, formats[format]);
  if (cause) return leftOut(path, cause);
  try {
    const builder = new TableBuilder();
    const database = yield* readers[format](file, builder);
    return database.fault ? leftOut(path, database.fault.message) : builder.finish(database);
  } catch (error) {
    return leftOut(path, interrupted(file, error).cause);
  }
}

export function* contentOf(snapshot: Snapshot, path: string): Steps<Content> {
  const format = formatOf(path);
  return { format, file: (yield* sourceInSteps(snapshot, formats[format], path)) ?? unread(path, "The file is gone.") };
}

export function textKeyOf(predicate: string): number {
  return keyOfJson(JSON.stringify(predicate));
}

/** The key is of the text as JSON writes it, so that the usual entry need not be unescaped. */
function keyOfJson(json: string): number {
  const bytes = hash("sha1", json, "binary");
  let key = bytes.charCodeAt(6) & 0xf;
  for (let at = 0; at < 6; at++) key = key * 256 + bytes.charCodeAt(at);
  return key;
}

function formatOf(path: string): Content["format"] {
  return dumpFormat.recognition.name?.test(path) ? "pdump" : "predicates";
}

function leftOut(path: string, failure: string): ResultTable {
  const none = new Float64Array();
  return { path, failure, incomplete: 0, nullTimes: 0, machines: [], names: [], entries: none, results: none };
}

const noRemarks: readonly never[] = [];

class TableBuilder implements Inspector {
  private readonly names = new Map<string, number>();
  private readonly entries = new NumberList(128 * entryWidth);
  private readonly results = new NumberList(512 * resultWidth);
  private incomplete = 0;
  private nullTimes = 0;

  header({ path }: HeaderFacts, { value }: Document): readonly never[] {
    // The entries that were read are cut from a header, so anything but an empty list was not read.
    const list = valueAt(value, [path, listKey]);
    if (!Array.isArray(list) || list.length > 0) this.incomplete++;
    return noRemarks;
  }

  entry(facts: EntryFacts, length: number, doubt?: UnusualEntry | LineWithNulls): PredicateEntry {
    const { version = "", results } = facts;
    const json = facts.predicateJson ?? (facts.predicate === undefined ? undefined : JSON.stringify(facts.predicate));
    const lacksResults = doubt?.format === "unusual-entry" && !isRecord(valueAt(doubt.value, ["results"]));
    let isIncomplete = json === undefined || lacksResults;
    const firstResult = this.results.length;
    for (const { backend, answer = "", timeNs, timeoutNs = 0 } of results) {
      const code = answerOrder.indexOf(answer);
      // A timeout needs no time, and migrated files give it none.
      if (code < 0 || timeNs === undefined || (timeNs === null && answer !== "TIMEOUT")) isIncomplete = true;
      else {
        // A timeout of zero is no limit that a run can have had, and would make every failure free.
        this.results.pushPair(this.indexOf(backend), code);
        this.results.pushPair(timeNs ?? NaN, timeoutNs || NaN);
        if (timeNs === null) this.nullTimes++;
      }
    }
    const textKey = json === undefined ? NaN : keyOfJson(json);
    // What is NaN here is known only at the end.
    for (let unknown = 0; unknown < 4; unknown++) this.entries.push(NaN);
    this.entries.push(this.indexOf(version));
    this.entries.pushPair(textKey, firstResult);
    if (isIncomplete) this.incomplete++;
    return { length, textKey, remarks: noRemarks };
  }

  finish(database: Database): ResultTable {
    const entries = this.entries.values.slice();
    let at = 0;
    for (const placed of machinesOf(database)) {
      const { path, formalism = "" } = placed.machine.header;
      for (let index = 0; index < placed.machine.entries.length; index++, at += entryWidth) {
        const { start, end } = entrySpan(placed, index);
        entries[at] = start;
        entries[at + 1] = end;
        entries[at + 2] = this.indexOf(path);
        entries[at + 3] = this.indexOf(formalism);
      }
    }
    return {
      path: database.file.path,
      incomplete: [...(database.malformed?.values() ?? [])].reduce((sum, { count }) => sum + count, this.incomplete),
      nullTimes: database.format === "pdump" ? 0 : this.nullTimes,
      machines: [...new Set(database.machines.map(({ header }) => header.path))],
      // A copy, because a part of the text would keep all of it in memory.
      names: structuredClone([...this.names.keys()]),
      entries,
      results: this.results.values.slice(),
    };
  }

  private indexOf(name: string): number {
    return this.names.get(name) ?? remembered(this.names, name, () => this.names.size);
  }
}
