// Finds results that a set holds twice, as a folder does that has dumps and the JSON migrated from them.

import { relativeTo } from "../../core/paths";
import { count } from "../../base/quote";
import { FirstSeen } from "../first-seen";
import { recordCount, type EntryRow, type ResultSet } from "./rows";
import type { ResultTable } from "./table";

/** A copy has an earlier entry's machine, text and solving times. A second run never repeats the nanoseconds. */
export class Copies {
  private readonly seen: FirstSeen;
  private readonly tables: ResultTable[] = [];
  private copies = 0;
  private example: [original: ResultTable, copy: ResultTable] | undefined;

  constructor(private readonly set: ResultSet) {
    this.seen = new FirstSeen(recordCount(set));
  }

  add({ table, machine, textKey, results, bestNs }: EntryRow): void {
    if (bestNs === Infinity) return;
    if (this.tables.at(-1) !== table) this.tables.push(table);
    let key = textKey + this.seen.saltOf(machine);
    for (const { solved, timeNs, backend } of results)
      if (solved) key += Math.imul(timeNs, this.seen.saltOf(backend) | 1);
    const original = this.tables[this.seen.note(key, this.tables.length - 1) ?? this.tables.length];
    if (!original) return;
    this.copies++;
    this.example ??= [original, table];
  }

  notes(): string[] {
    if (!this.example) return [];
    const [original, copy] = this.example.map(({ path }) => relativeTo(this.set.base, path));
    const where = original === copy ? `within ${copy}` : `in ${original} and in ${copy}`;
    return [
      `The same results are counted twice: ${count(this.copies, "solved entry is a copy", "solved entries are copies")} of another, ` +
        `such as ${where}. Choose paths that hold each result once.`,
    ];
  }
}
