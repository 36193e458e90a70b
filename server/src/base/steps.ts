// Long work, which a server runs in slices so that it can answer in between.

/** Work that yields how far it has come, from 0 to 1. */
export type Steps<Result> = Generator<number, Result, void>;

/** Thrown where a slice ends before a result is ready. Asking again continues the work. */
export class Pending extends Error {
  constructor(
    readonly progress: number,
    /** The work has filled several slices already. An answer that is useful without it should not wait any longer. */
    readonly isLong: boolean,
  ) {
    super("The result is not ready yet.");
  }
}

/**
 * Asks again after each pause, until the answer is ready. A generator must read results that can pause through this.
 * Otherwise their `Pending` would end the generator, and it would start over.
 */
export function* awaited<T>(ask: () => T): Steps<T> {
  for (;;) {
    try {
      return ask();
    } catch (error) {
      if (!(error instanceof Pending)) throw error;
      yield error.progress;
    }
  }
}

/** Runs one of several equal parts, and gives the progress of the whole. */
export function* asPart<T>(steps: Steps<T>, index: number, parts: number): Steps<T> {
  for (;;) {
    const step = steps.next();
    yield (index + (step.done ? 1 : step.value)) / parts;
    if (step.done) return step.value;
  }
}

/** Runs steps to their end without pausing. */
export function atOnce<T>(steps: Steps<T>): T {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}

/** Like `map`, with a step every so many items. */
export function* mapInSteps<T, U>(items: readonly T[], each: (item: T, index: number) => U): Steps<U[]> {
  const mapped: U[] = [];
  for (const item of items) {
    mapped.push(each(item, mapped.length));
    if (mapped.length % 256 === 0) yield mapped.length / items.length;
  }
  return mapped;
}
