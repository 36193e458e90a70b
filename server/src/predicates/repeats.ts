// Finds the predicates that occur twice in one machine, quickly enough to run after every edit.

import { remembered } from "../base/groups";
import { lastAtOrBefore } from "../syntax/text";
import type { Database, Machine, PlacedMachine } from "./database";
import { FirstSeen } from "./first-seen";

export interface PlacedEntry extends PlacedMachine {
  readonly index: number;
}

export function repeatedEntries({ machines, machineStarts }: Database): { first: PlacedEntry; repeat: PlacedEntry }[] {
  const repeats: { first: PlacedEntry; repeat: PlacedEntry }[] = [];
  const seen = new FirstSeen(machines.reduce((sum, { entries }) => sum + entries.length, 0));
  const salts = new Map<string, number>();
  /** Entries are numbered through the whole file. These are the numbers at which the machines begin. */
  const firstNumbers: number[] = [];
  const entryNumbered = (number: number): PlacedEntry => {
    const at = lastAtOrBefore(firstNumbers, number, (first) => first);
    return { machine: machines[at] as Machine, start: machineStarts[at] ?? 0, index: number - (firstNumbers[at] ?? 0) };
  };
  let next = 0;
  for (const { header, entries } of machines) {
    const salt = remembered(salts, header.path, () => salts.size * 0x9e3779b1);
    firstNumbers.push(next);
    for (const { textKey } of entries) {
      const first = Number.isNaN(textKey) ? undefined : seen.note(textKey + salt, next);
      if (first !== undefined) repeats.push({ first: entryNumbered(first), repeat: entryNumbered(next) });
      next++;
    }
  }
  return repeats;
}
