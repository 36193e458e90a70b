// Finds the records of an earlier reading that an edit left alone.

import { lastAtOrBefore, type Unchanged } from "../syntax/text";
import type { Database, Machine, PredicateEntry } from "./database";

export interface EarlierReading {
  readonly database: Database;
  readonly unchanged: Unchanged;
}

/** Records that follow one another, with their starts counted from `origin`. */
export interface RecordList<Item> {
  readonly items: Item[];
  readonly starts: number[];
  readonly origin: number;
}

type GapTest = (start: number, end: number) => boolean;

export class Reuse {
  private readonly shift: number;

  constructor(
    private readonly earlier: EarlierReading,
    private readonly newLength: number,
  ) {
    this.shift = newLength - earlier.database.file.text.length;
  }

  /** Appends the unchanged machines that start at the offset, and returns where the last one ends. */
  copyMachines(offset: number, into: RecordList<Machine>): number | undefined {
    const { machines, machineStarts } = this.earlier.database;
    return this.copyRun(offset, machines, machineStarts, 0, into);
  }

  /** The same for entries. They end before the first gap between two that `passes` rejects. */
  copyEntries(offset: number, into: RecordList<PredicateEntry>, passes?: GapTest): number | undefined {
    const { machines, machineStarts } = this.earlier.database;
    const index = lastAtOrBefore(machineStarts, this.earlierOffset(offset), (start) => start);
    const machine = machines[index];
    return (
      machine && this.copyRun(offset, machine.entries, machine.entryStarts, machineStarts[index] ?? 0, into, passes)
    );
  }

  /** -1 within the edit. */
  private earlierOffset(offset: number): number {
    const { head, tail } = this.earlier.unchanged;
    return offset < head ? offset : offset >= this.newLength - tail ? offset - this.shift : -1;
  }

  private copyRun<Item extends { length: number }>(
    offset: number,
    items: readonly Item[],
    starts: readonly number[],
    origin: number,
    into: RecordList<Item>,
    passes?: GapTest,
  ): number | undefined {
    const wanted = this.earlierOffset(offset) - origin;
    let index = lastAtOrBefore(starts, wanted, (start) => start);
    if (starts[index] !== wanted) return undefined;
    // A record that ends right at the edit may have grown: 12 becomes 123.
    const limit = offset < this.earlier.unchanged.head ? this.earlier.unchanged.head : this.newLength + 1;
    let end: number | undefined;
    for (let item = items[index]; item; item = items[++index]) {
      const start = offset + (starts[index] ?? 0) - wanted;
      if (start + item.length >= limit || (end !== undefined && passes?.(end, start) === false)) break;
      into.items.push(item);
      into.starts.push(start - into.origin);
      end = start + item.length;
    }
    return end;
  }
}
