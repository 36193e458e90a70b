// Runs long work in slices, so that other requests are answered in between.
import { setImmediate } from "node:timers/promises";
import type { Steps } from "../analysis";

const sliceMilliseconds = 8;

/** Gives undefined where `proceed`, which is asked after every pause, says no. */
export async function inSlices<T>(
  steps: Steps<T>,
  proceed: (progress: number) => boolean = () => true,
): Promise<T | undefined> {
  let deadline = performance.now() + sliceMilliseconds;
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
    if (performance.now() < deadline) continue;
    await setImmediate();
    if (!proceed(step.value)) return undefined;
    deadline = performance.now() + sliceMilliseconds;
  }
}

export function atOnce<T>(steps: Steps<T>, onProgress?: (progress: number) => void): T {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
    onProgress?.(step.value);
  }
}
