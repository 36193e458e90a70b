// Who calls whom, packed into flat arrays so that a million calls are quick to walk.

import { NumberList } from "../../base/number-list";
import type { Steps } from "../../base/steps";

const perStep = 1 << 14;

export class Calls {
  private constructor(
    /** Where each node's callees begin in `all`. */
    private readonly starts: Int32Array,
    private readonly all: Int32Array,
  ) {}

  /** The list has each call's caller and callee in turn. `nodeOf` renumbers the nodes. */
  static *pack({ values: ends }: NumberList, nodeOf: Int32Array): Steps<Calls> {
    const starts = new Int32Array(nodeOf.length + 1);
    const all = new Int32Array(ends.length / 2);
    const endAt = (index: number): number => nodeOf[ends[index] as number] as number;
    yield* inBatches(all.length, (call) => (starts[endAt(2 * call)] as number)++);
    yield* inBatches(nodeOf.length, (node) => ((starts[node + 1] as number) += starts[node] as number));
    // Filled from the back, which leaves each count at its node's start, and the callees in the file's order.
    yield* inBatches(all.length, (done) => {
      const call = all.length - 1 - done;
      all[--(starts[endAt(2 * call)] as number)] = endAt(2 * call + 1);
    });
    return new Calls(starts, all);
  }

  get count(): number {
    return this.all.length;
  }

  /** Returns how many callees there were. */
  each(node: number, visit: (callee: number, caller: number) => void): number {
    const start = this.starts[node] as number;
    const end = this.starts[node + 1] as number;
    for (let at = start; at < end; at++) visit(this.all[at] as number, node);
    return end - start;
  }

  has(caller: number, callee: number): boolean {
    return this.from(caller).includes(callee);
  }

  /** The nodes that no other node calls. */
  *uncalled(): Steps<number[]> {
    const isCalled = new Uint8Array(this.starts.length - 1);
    const mark = (callee: number, caller: number): unknown => callee !== caller && (isCalled[callee] = 1);
    yield* inBatches(isCalled.length, (node) => this.each(node, mark));
    const found: number[] = [];
    yield* inBatches(isCalled.length, (node) => isCalled[node] || found.push(node));
    return found;
  }

  from(node: number): Int32Array {
    return this.all.subarray(this.starts[node], this.starts[node + 1]);
  }
}

export function* inBatches(count: number, work: (index: number) => unknown, size = perStep): Steps<void> {
  for (let start = 0; start < count; start += size) {
    for (let index = start; index < Math.min(count, start + size); index++) work(index);
    yield 1;
  }
}
