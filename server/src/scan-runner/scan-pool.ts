// Gives the report on each parcel: from the cache, or else from the scanner. That uses one core and takes most of a
// second to start, so the parcels are dealt into a few runs of equal length.

import { availableParallelism } from "node:os";
import { groupBy, remembered } from "../base/groups";
import { startCost, type Parcel } from "./parcel";
import { costOf, runOrders, type ParcelOrder } from "./scan-run";
import type { Scanner } from "./scanner";

export interface ParcelReport {
  /** The scanner's targets, as a JSON list. */
  readonly json: string;
  /** The names with which the targets' paths begin, in place of the parcel's folder. No scanned file holds them. */
  readonly prefix: readonly string[];
}

/** A run's report is held in memory whole. */
const longestRun = 30_000;
const progressMilliseconds = 250;

export class ScanPool {
  private readonly cores = availableParallelism();
  /** By key, so that equal parcels are scanned once. */
  private readonly awaited = new Map<string, Promise<string>>();
  private readonly waiting: ParcelOrder[] = [];
  private planned: ParcelOrder[][] = [];
  /** Each with the time at which it started. */
  private readonly running = new Map<ParcelOrder[], number>();
  private percentShown = 0;
  private costAsked = 0;

  constructor(
    private readonly scanner: Scanner,
    /** From 0 to 1. */
    private readonly onProgress?: (fraction: number) => void,
  ) {}

  seemsToKnow({ key }: Parcel): boolean {
    return this.scanner.cache?.seemsToHave(key) ?? false;
  }

  /** The parcels that are given within one turn of the event loop share their runs. */
  async scan(parcel: Parcel, mayNeedMore = false): Promise<ParcelReport> {
    this.scanner.home.throwIfStopped();
    const result =
      this.scanner.cache?.get(parcel.key) ??
      (await remembered(this.awaited, parcel.key, () => this.order(parcel, mayNeedMore)));
    const end = result.indexOf("\n");
    return { prefix: result.slice(0, end).split("/"), json: result.slice(end + 1) };
  }

  private order(parcel: Parcel, mayNeedMore: boolean): Promise<string> {
    if (this.costAsked === 0) this.onProgress?.(0);
    this.costAsked += parcel.cost;
    if (this.waiting.length === 0) setImmediate(() => this.startRuns());
    const result = new Promise<string>((resolve, reject) =>
      this.waiting.push({ parcel, mayNeedMore, resolve, reject }),
    );
    return result.finally(() => this.awaited.delete(parcel.key));
  }

  private startRuns(): void {
    while (this.running.size < this.cores) {
      if (this.planned.length === 0) {
        const byKind = groupBy(this.waiting.splice(0), ({ parcel }) => parcel.isGuess);
        this.planned = [...byKind.values()].flatMap((some) => dealt(some, this.cores - this.running.size));
      }
      const orders = this.planned.shift();
      if (!orders) return;
      void this.run(orders);
    }
  }

  private async run(orders: ParcelOrder[]): Promise<void> {
    this.running.set(orders, performance.now());
    const ticks = setInterval(() => this.showProgress(), progressMilliseconds);
    await runOrders(this.scanner, orders);
    clearInterval(ticks);
    // The copies that its results call for are asked for before the next run starts, and so can share that.
    setImmediate(() => {
      this.running.delete(orders);
      this.startRuns();
    });
  }

  /** The scanner gives no sign of progress. So a run comes ever closer to its end, as its time passes what we guessed. */
  private showProgress(): void {
    let left = costOf([...this.waiting, ...this.planned.flat()]);
    for (const [orders, started] of this.running)
      left += costOf(orders) * (1 - Math.tanh((performance.now() - started) / (startCost + costOf(orders))));
    const percent = Math.floor(100 * (1 - left / this.costAsked));
    if (percent > this.percentShown) this.onProgress?.((this.percentShown = percent) / 100);
  }
}

/** Gives each parcel, the longest first, to the run that is shortest so far. */
function dealt(orders: readonly ParcelOrder[], cores: number): ParcelOrder[][] {
  const total = costOf(orders);
  const worthStarting = Math.min(cores, Math.floor(total / (startCost / 2)) + 1);
  const count = Math.max(1, worthStarting * Math.ceil(total / (worthStarting * longestRun)));
  const runs = Array.from({ length: count }, () => ({ orders: [] as ParcelOrder[], cost: 0 }));
  // These share a run that ends early, so that their copies are scanned while the other runs finish.
  const early = orders.filter(({ mayNeedMore }) => mayNeedMore);
  const endsEarly = count > 1 && costOf(early) + startCost < total / count;
  if (endsEarly) runs[0] = { orders: early, cost: costOf(early) + startCost };
  const rest = orders.filter(({ mayNeedMore }) => !(endsEarly && mayNeedMore));
  for (const order of rest.sort((a, b) => b.parcel.cost - a.parcel.cost)) {
    const shortest = runs.reduce((a, b) => (b.cost < a.cost ? b : a));
    shortest.orders.push(order);
    shortest.cost += order.parcel.cost;
  }
  return runs.flatMap((run) => (run.orders.length > 0 ? [run.orders] : []));
}
