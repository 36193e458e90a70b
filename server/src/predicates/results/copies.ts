// Finds results that a set holds twice, as a folder does that has dumps and the JSON migrated from them.

import { relativeTo } from "../../core/paths";
import { count } from "../../base/quote";
import { FirstSeen } from "../first-seen";
import { recordCount, type EntryRow, type ResultSet } from "./rows";
import type { ResultTable } from "./table";

/** A copy has an earlier entry's machine, text, answers and times. A second run never repeats the nanoseconds. */
export class Copies {
  private readonly seen: FirstSeen;
  private readonly tables: ResultTable[] = [];
  private copies = 0;
  private example: [original: ResultTable, copy: ResultTable] | undefined;

  constructor(private readonly set: ResultSet) {
    this.seen = new FirstSeen(recordCount(set));
  }

  add({ table, results, bestNs, copyKey }: EntryRow): void {
    if (results.length === 0) return;
    if (this.tables.at(-1) !== table) this.tables.push(table);
    const original = this.tables[this.seen.note(copyKey, this.tables.length - 1) ?? Infinity];
    // One run can time out on a repeated predicate twice, and then no measured time tells the two apart.
    if (!original || (original === table && bestNs === Infinity)) return;
    this.copies++;
    this.example ??= [original, table];
  }

  notes(): string[] {
    if (!this.example) return [];
    const [original, copy] = this.example.map(({ path }) => relativeTo(this.set.base, path));
    const where = original === copy ? `within ${copy}` : `in ${original} and in ${copy}`;
    return [
      `The same results are counted twice: ${count(this.copies, "entry is a copy", "entries are copies")} of another, ` +
        `such as ${where}. Choose paths that hold each result once.`,
    ];
  }
}
