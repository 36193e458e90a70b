// Runs effects again whenever what they read has changed: in slices, and the urgent ones first.

import type { Observer } from "../core/cache";
import type { Snapshot } from "../core/snapshot";
import { Pending, type Steps } from "../base/steps";
import { inSlices, letRequestsPass } from "../host/slices";

/** From most to least urgent. A task waits while a more urgent one has work to do. */
const ranks = ["open", "workspace", "closed", "large"] as const;
export type Rank = (typeof ranks)[number];

/** What only a request asked for stays this long at least, so that the next hover or completion finds it. */
const usualSweepMilliseconds = 30_000;

interface Task {
  readonly observer: Observer;
  readonly whileWaiting: (() => void) | undefined;
}

export class Scheduler {
  private readonly queues = ranks.map(() => new Set<Task>());
  /** Whether the queues are being worked off. True at first, so that nothing is sent before `start` is called. */
  private running = true;
  /** Fires when a result that read the time goes out of date. */
  private clock: NodeJS.Timeout | undefined;

  constructor(
    private readonly snapshot: Snapshot,
    private readonly onError: (error: unknown) => void,
    sweepMilliseconds = usualSweepMilliseconds,
  ) {
    // While tasks are queued, paused work may only be waiting for its turn.
    setInterval(() => this.running || snapshot.cache.sweep(), sweepMilliseconds).unref();
  }

  get isRunning(): boolean {
    return this.running;
  }

  start(): void {
    // A request that comes along with an edit, such as for completion, goes first.
    void letRequestsPass().then(() => inSlices(this.drain()));
  }

  /**
   * Runs an effect now and after each change to what it read. Returns a function that ends this.
   * `Pending` can cut the effect off and start it again, so it must read everything before it acts.
   * `whileWaiting` runs in its place while long work holds it up.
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

  /** False where the task has paused. One that fails is reported, and counts as finished. */
  private finishes({ observer, whileWaiting }: Task): boolean {
    const pending = this.attempt(() => observer.update());
    if (pending?.isLong && whileWaiting) this.attempt(whileWaiting);
    return !pending;
  }

  private attempt(work: () => void): Pending | undefined {
    try {
      work();
    } catch (error) {
      if (error instanceof Pending) return error;
      this.onError(error);
    }
    return undefined;
  }
}
