// Finds many strings in one text, at a cost that does not grow with their number times its length.
// With `indexOf` alone, a keystroke in a file with thousands of moved findings takes several times as long.

import { remembered } from "../base/groups";

/** The first `mostScans` searches use `indexOf`. Later ones use an index of the `gram` characters at each offset. */
const gram = 6;
const mostScans = 24;

export class TextSearch {
  private readonly known = new Map<string, number[]>();
  private index: GramIndex | undefined;

  constructor(readonly text: string) {}

  /** Where the string starts, in ascending order. It must not be empty. */
  all(needle: string): readonly number[] {
    return remembered(this.known, needle, () => {
      const { text } = this;
      if (this.known.size >= mostScans && needle.length >= gram)
        return (this.index ??= new GramIndex(text)).all(needle);
      const starts: number[] = [];
      for (let at = text.indexOf(needle); at >= 0; at = text.indexOf(needle, at + 1)) starts.push(at);
      return starts;
    });
  }
}

/** Chains the offsets whose next few characters have the same hash. */
class GramIndex {
  private readonly bits: number;
  private readonly counts: Int32Array;
  private readonly first: Int32Array;
  private readonly next: Int32Array;

  constructor(private readonly text: string) {
    this.bits = Math.min(20, 32 - Math.clz32(text.length + 1));
    this.counts = new Int32Array(1 << this.bits);
    this.first = new Int32Array(1 << this.bits).fill(-1);
    this.next = new Int32Array(text.length);
    for (let at = text.length - gram; at >= 0; at--) {
      const bucket = this.bucketOf(text, at);
      this.next[at] = this.first[bucket] as number;
      this.first[bucket] = at;
      (this.counts[bucket] as number)++;
    }
  }

  all(needle: string): number[] {
    let rarest = { count: Infinity, bucket: 0, offset: 0 };
    for (let offset = 0; offset + gram <= needle.length && rarest.count > 1; offset++) {
      const bucket = this.bucketOf(needle, offset);
      const count = this.counts[bucket] as number;
      if (count < rarest.count) rarest = { count, bucket, offset };
    }
    const starts: number[] = [];
    for (let at = this.first[rarest.bucket] as number; at >= 0; at = this.next[at] as number) {
      if (at >= rarest.offset && this.text.startsWith(needle, at - rarest.offset)) starts.push(at - rarest.offset);
    }
    return starts;
  }

  private bucketOf(text: string, start: number): number {
    let hash = 0;
    for (let at = start; at < start + gram; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x9e3779b1);
    return hash >>> (32 - this.bits);
  }
}
