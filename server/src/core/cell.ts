// The graph of who has read what. `cache.ts` decides when a cell is made, verified or dropped, and states the invariants.

import { addIfNew } from "../base/groups";
import type { Steps } from "../base/steps";

export interface Recipe<T> {
  /** Gives the value, or steps that lead to it. `previous` is the last value, where there is one. */
  make(key: unknown, previous: T | undefined): T | Steps<T>;
  /** Whether `make` gives steps. */
  readonly inSteps: boolean;
  /** Where a new value is the same as the old one, the old one is kept and its readers are not redone. */
  same(a: T, b: T): boolean;
}

/** One input, result or observer. */
export class Cell {
  /** "suspect": something that it read, directly or not, may have changed. "outdated": it must be made anew. */
  state: "current" | "suspect" | "outdated" = "outdated";
  /** An error is kept like a value, and thrown at each reader. Undefined before the first run and after `unload`. */
  outcome: { value: unknown } | { error: unknown } | undefined;
  /** The revision at which the outcome last changed. */
  changedAt = 0;
  /** The revision at which its sources were last read or verified. */
  verifiedAt = 0;
  /** What it has read, in the order of reading. */
  sources: Cell[] = [];
  /** What earlier runs read. Dropping those waits until this run ends, since it will read most of them again. */
  formerSources: Cell[] | undefined;
  readonly readers = new Set<Cell>();
  /** The generator of a run that has not ended. The state then describes what that has read so far. */
  steps: Steps<unknown> | undefined;
  pauses = 0;
  onSuspect: (() => void) | undefined;

  /** An input has no recipe, and an observer has no table. `key` spells the `argument` that the recipe gets. */
  constructor(
    readonly key: string,
    readonly table?: Map<string, Cell>,
    readonly recipe?: Recipe<unknown>,
    readonly argument?: unknown,
  ) {
    table?.set(key, this);
  }
}

export function link(source: Cell, reader: Cell): void {
  if (addIfNew(source.readers, reader)) reader.sources.push(source);
}

export function unlinkSources(cell: Cell): void {
  for (const source of cell.sources) source.readers.delete(cell);
  cell.formerSources = cell.formerSources ? [...new Set([...cell.formerSources, ...cell.sources])] : cell.sources;
  cell.sources = [];
}

export function markSuspect(cell: Cell): void {
  if (cell.state === "suspect") return;
  if (cell.state === "current") {
    cell.state = "suspect";
    cell.onSuspect?.();
  }
  cell.readers.forEach(markSuspect);
}
