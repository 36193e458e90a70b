// Runs long work in slices, so that other requests are answered in between.

import { setImmediate } from "node:timers/promises";
import type { Steps } from "../base/steps";

const sliceMilliseconds = 8;
/** A message is read, handled and answered within so many turns of the event loop. */
const turnsOfRequest = 4;
/** Outside a slice there is no end to wait for. */
let deadline = Infinity;

export function sliceIsOver(): boolean {
  return deadline !== Infinity && performance.now() >= deadline;
}

/** With a single turn, a request would wait for a slice at each of its stages. */
export async function letRequestsPass(): Promise<void> {
  for (let turn = 0; turn < turnsOfRequest; turn++) await setImmediate();
}

/** `onPause` hears how far the work has come. It stops the work by throwing. */
export async function inSlices<T>(steps: Steps<T>, onPause?: (progress: number) => void): Promise<T> {
  for (;;) {
    const step = slice(steps);
    if (step.done) return step.value;
    await letRequestsPass();
    onPause?.(step.value);
  }
}

function slice<T>(steps: Steps<T>): IteratorResult<number, T> {
  deadline = performance.now() + sliceMilliseconds;
  try {
    for (;;) {
      const step = steps.next();
      if (step.done || sliceIsOver()) return step;
    }
  } finally {
    deadline = Infinity;
  }
}
