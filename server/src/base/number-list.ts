// A growing list of numbers. A plain array of millions costs the garbage collector more than all the work on them.

export class NumberList {
  length = 0;
  private room: Float64Array;

  constructor(capacity = 8) {
    this.room = new Float64Array(capacity);
  }

  /** A view of them, which holds until the next `push`. */
  get values(): Float64Array {
    return this.room.subarray(0, this.length);
  }

  push(value: number): void {
    if (this.length === this.room.length) {
      const larger = new Float64Array(2 * this.length);
      larger.set(this.room);
      this.room = larger;
    }
    this.room[this.length++] = value;
  }

  pushPair(first: number, second: number): void {
    this.push(first);
    this.push(second);
  }
}
