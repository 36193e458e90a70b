// Runs effects again whenever what they read has changed: in slices, and the urgent ones first.

import type { Observer } from "../core/cache";
import type { Snapshot } from "../core/snapshot";
import { Pending, type Steps } from "../core/steps";
import { inSlices, letRequestsPass } from "../host/slices";

/** A task waits while one of a higher rank has work to do. */
const ranks = ["open", "workspace", "closed", "large"] as const;
export type Rank = (typeof ranks)[number];

interface Task {
  readonly observer: Observer;
  readonly whileWaiting: (() => void) | undefined;
}

export class Scheduler {
  private readonly queues = ranks.map(() => new Set<Task>());
  /** Nothing may be sent before the client is ready. */
  private running = true;
  private clock: NodeJS.Timeout | undefined;

  constructor(
    private readonly snapshot: Snapshot,
    private readonly onError: (error: unknown) => void,
  ) {}

  start(): void {
    // A request that comes along with an edit, such as for completion, goes first.
    void letRequestsPass().then(() => inSlices(this.drain()));
  }

  /**
   * Returns a function that stops it. An effect can be cut off and started again, so it acts only after it has read
   * everything. `whileWaiting` runs when long work holds it up.
   */
  keep(rank: Rank, effect: () => void, whileWaiting?: () => void): () => void {
    const queue = this.queues[ranks.indexOf(rank)] as Set<Task>;
    const enqueue = (): void => {
      queue.add(task);
      if (!this.running) this.start();
      this.running = true;
    };
    const task = { observer: this.snapshot.cache.observe(effect, enqueue), whileWaiting };
    enqueue();
    return () => {
      queue.delete(task);
      task.observer.stop();
    };
  }

  private *drain(): Steps<void> {
    for (let queue; (queue = this.queues.find(({ size }) => size > 0)); yield 0) {
      const task = queue.values().next().value as Task;
      const finished = this.finishes(task);
      // Open documents take turns. Closed files are finished one by one, so that few are in memory.
      if (finished || task.whileWaiting) queue.delete(task);
      if (!finished && task.whileWaiting) queue.add(task);
    }
    this.running = false;
    clearTimeout(this.clock);
    const { snapshot } = this;
    if (snapshot.wakeAt < Infinity)
      this.clock = setTimeout(() => snapshot.timePassed(), snapshot.wakeAt - Date.now()).unref();
  }

  private finishes({ observer, whileWaiting }: Task): boolean {
    try {
      observer.update();
      return true;
    } catch (error) {
      if (!(error instanceof Pending)) this.onError(error);
      else if (error.isLong && whileWaiting)
        this.finishes({ observer: { ...observer, update: whileWaiting }, whileWaiting: undefined });
      return !(error instanceof Pending);
    }
  }
}
