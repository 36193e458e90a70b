// What the extension has under way: requests, pauses and redraws. The editor's tests wait for it instead of sleeping.

export interface Activity {
  /** How much has begun so far. Where two readings agree and nothing is under way, nothing has happened between them. */
  readonly begun: number;
  readonly underWay: readonly string[];
}

const underWay = new Set<{ what: string }>();
let begun = 0;

export function currentActivity(): Activity {
  return { begun, underWay: [...underWay].map(({ what }) => what) };
}

/** Returns the function that ends it, which may be called more than once. */
export function begin(what: string): () => void {
  const work = { what };
  begun++;
  underWay.add(work);
  return () => void underWay.delete(work);
}

export async function during<T>(what: string, work: () => T | Thenable<T>): Promise<T> {
  const end = begin(what);
  try {
    return await work();
  } finally {
    end();
  }
}

/** A timer that counts as activity until what it starts has ended. */
export class Pause {
  private timer: NodeJS.Timeout | undefined;
  private end: (() => void) | undefined;

  constructor(private readonly what: string) {}

  /** Replaces the pause that is running. */
  start(milliseconds: number, then: () => unknown): void {
    this.cancel();
    this.end = begin(this.what);
    this.timer = setTimeout(() => {
      this.cancel();
      void during(this.what, then);
    }, milliseconds);
  }

  cancel(): void {
    clearTimeout(this.timer);
    this.end?.();
  }
}
