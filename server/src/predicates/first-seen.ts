// A hash table from 52-bit hashes to small numbers. It fills several times as fast as a Map, which boxes each key.

import { remembered } from "../base/groups";

export class FirstSeen {
  size = 0;
  private readonly keys: Float64Array;
  /** Each is one more than was given, so that zero marks a free slot. */
  private readonly values: Int32Array;
  private readonly salts = new Map<string, number>();

  /** No more than `capacity` different keys may be noted. */
  constructor(capacity: number) {
    const slots = 2 ** Math.ceil(Math.log2(1.5 * capacity + 1));
    this.keys = new Float64Array(slots);
    this.values = new Int32Array(slots);
  }

  /** A number to add to a key, so that the same key under another name is another key. */
  saltOf(name: string): number {
    return this.salts.get(name) ?? remembered(this.salts, name, () => this.salts.size * 0x9e3779b1);
  }

  /** The value with which the key was first noted. Undefined where that is now. */
  note(key: number, value = 0): number | undefined {
    const { keys, values } = this;
    const mask = keys.length - 1;
    let slot = key & mask;
    for (; values[slot] !== 0; slot = (slot + 1) & mask) if (keys[slot] === key) return (values[slot] as number) - 1;
    keys[slot] = key;
    values[slot] = value + 1;
    this.size++;
    return undefined;
  }
}
