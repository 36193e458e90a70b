// Finds the predicates that occur twice in one machine, quickly enough to run after every edit.

import { remembered } from "../base/groups";
import type { Database, PlacedMachine } from "./database";

export interface PlacedEntry extends PlacedMachine {
  readonly index: number;
}

export function repeatedEntries({ machines, machineStarts }: Database): { first: PlacedEntry; repeat: PlacedEntry }[] {
  const repeats: { first: PlacedEntry; repeat: PlacedEntry }[] = [];
  // An open-addressing table of small numbers: a Map of the digests takes ten times as long to fill.
  const total = machines.reduce((sum, { entries }) => sum + entries.length, 0);
  const mask = 2 ** Math.ceil(Math.log2(2 * total + 1)) - 1;
  const [keys, machineSlots, entrySlots] = [0, -1, 0].map((fill) => new Int32Array(mask + 1).fill(fill)) as [
    Int32Array,
    Int32Array,
    Int32Array,
  ];
  const salts = new Map<string, number>();
  machines.forEach((machine, machineIndex) => {
    const { path } = machine.header;
    const salt = remembered(salts, path, () => Math.imul(salts.size, 0x9e3779b1));
    machine.entries.forEach(({ digest, digestKey }, index) => {
      if (digest === undefined) return;
      const key = digestKey ^ salt;
      let slot = key & mask;
      for (; machineSlots[slot] !== -1; slot = (slot + 1) & mask) {
        if (keys[slot] !== key) continue;
        const [otherIndex = 0, entryIndex = 0] = [machineSlots[slot], entrySlots[slot]];
        const other = machines[otherIndex];
        if (other?.header.path !== path || other.entries[entryIndex]?.digest !== digest) continue;
        const first = { machine: other, start: machineStarts[otherIndex] ?? 0, index: entryIndex };
        repeats.push({ first, repeat: { machine, start: machineStarts[machineIndex] ?? 0, index } });
        return;
      }
      keys[slot] = key;
      machineSlots[slot] = machineIndex;
      entrySlots[slot] = index;
    });
  });
  return repeats;
}
