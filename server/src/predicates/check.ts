// Has the rules check each record while a database is read. After an edit, only the records that it touched.

import { problemsIn } from "../core/diagnostics";
import type { CheckedPart, RuleProblem } from "../core/rule";
import type { Snapshot } from "../core/snapshot";
import type { Steps } from "../core/steps";
import { unchangedBetween, type SourceFile } from "../syntax/source";
import { byCause } from "./causes";
import type { Database } from "./database";
import { readDatabase } from "./read";
import { entryRegion, headerRegion } from "./regions";

export interface CheckedDatabase extends Database<RuleProblem> {
  /** An earlier reading that got further. Starting from one that a stray quote cut short would make mending it slow. */
  readonly furthest?: Database<RuleProblem>;
}

export function* checkDatabase(
  file: SourceFile,
  previous: CheckedDatabase | undefined,
  snapshot: Snapshot,
): Steps<CheckedDatabase> {
  const base = previous?.furthest ?? previous;
  const unchanged = base && unchangedBetween(base.file, file);
  const earlier = unchanged && { database: base, unchanged };
  const database = yield* readDatabase(file, (record) => problemsIn(snapshot, record), earlier);
  return earlier && unread(earlier.database) < unread(database) ? { ...database, furthest: base } : database;
}

export function checkedRecords(database: CheckedDatabase): Iterable<CheckedPart> {
  return byCause(recordsWithProblems(database));
}

function* recordsWithProblems({ file, machines, machineStarts }: CheckedDatabase): Generator<CheckedPart> {
  for (const [machineIndex, machine] of machines.entries()) {
    const placed = { machine, start: machineStarts[machineIndex] ?? 0 };
    const { header, entries } = machine;
    if (header.remarks.length > 0) yield { problems: header.remarks, region: headerRegion(file, placed) };
    for (let index = 0, entry; (entry = entries[index]); index++)
      if (entry.remarks.length > 0) yield { problems: entry.remarks, region: entryRegion(file, placed, index) };
  }
}

function unread({ fault, file }: Database): number {
  return fault ? file.text.length - fault.start : 0;
}
