// A hash table from 52-bit hashes to small numbers. It fills several times as fast as a Map, which boxes each key.

export class FirstSeen {
  size = 0;
  private readonly keys: Float64Array;
  /** Each is one more than was given, so that zero marks a free slot. */
  private readonly values: Int32Array;

  /** No more than `capacity` different keys may be noted. */
  constructor(capacity: number) {
    const slots = 2 ** Math.ceil(Math.log2(1.5 * capacity + 1));
    this.keys = new Float64Array(slots);
    this.values = new Int32Array(slots);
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
