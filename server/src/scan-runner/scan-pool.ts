// Scans many parcels on all cores. The scanner uses one core and takes most of a second to start, so the parcels are
// dealt into a few runs of equal length.

import { randomBytes } from "node:crypto";
import { availableParallelism } from "node:os";
import { groupBy } from "../base/groups";
import { Parcel, startCost } from "./parcel";
import type { PrivateFolder } from "./private-folder";
import { costOf, ScanRun, type ParcelOrder, type ParcelReport } from "./scan-run";
import type { Scanner } from "./scanner";

/** A run's report is held in memory whole. */
const longestRun = 30_000;

export class ScanPool {
  private readonly token = randomBytes(8).toString("hex");
  private readonly cores = availableParallelism();
  private readonly waiting: ParcelOrder[] = [];
  private planned: ParcelOrder[][] = [];
  private readonly running = new Set<ScanRun>();
  private namesGiven = 0;
  private costAsked = 0;
  private percentShown = 0;

  constructor(
    private readonly scanner: Scanner,
    private readonly home: PrivateFolder,
    /** From 0 to 1. */
    private readonly onProgress?: (fraction: number) => void,
  ) {}

  newParcel(isGuess = false): Parcel {
    this.home.throwIfStopped();
    return new Parcel(`${this.home.path}/parcel-${this.namesGiven++}`, isGuess);
  }

  /** The parcels that are given within one turn of the event loop share their runs. */
  scan(parcel: Parcel): Promise<ParcelReport> {
    this.costAsked += parcel.cost;
    if (this.waiting.length === 0) setImmediate(() => this.startRuns());
    return new Promise((resolve, reject) => this.waiting.push({ parcel, resolve, reject }));
  }

  private startRuns(): void {
    while (this.running.size < this.cores) {
      if (this.planned.length === 0) this.planned = this.plan();
      const orders = this.planned.shift();
      if (!orders) return;
      const run = new ScanRun(`${this.home.path}/${this.token}-${this.namesGiven++}`, orders);
      this.running.add(run);
      // The copies that its results call for are asked for before the next run starts, and so can share that.
      const next = (): void => void setImmediate(() => (this.running.delete(run), this.startRuns()));
      void run.run(this.scanner, () => this.showProgress()).then(next);
    }
  }

  private plan(): ParcelOrder[][] {
    const orders = this.waiting.splice(0);
    // Costs are guesses, so one run can lag. An idle core takes over as much of it as lets both end together.
    const [slowest] = [...this.running].sort((a, b) => b.costLeft - a.costLeft);
    const share = ((slowest?.costLeft ?? 0) - startCost - costOf(orders)) / 2;
    const taken = slowest && share > startCost / 4 ? slowest.giveAway(share) : [];
    const byKind = groupBy([...orders, ...taken], ({ parcel }) => parcel.isGuess);
    return [...byKind.values()].flatMap((some) => dealt(some, this.cores - this.running.size));
  }

  private showProgress(): void {
    const notStarted = costOf([...this.waiting, ...this.planned.flat()]);
    const left = [...this.running].reduce((sum, run) => sum + run.costLeft, notStarted);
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
  const early = orders.filter(({ parcel }) => parcel.mayNeedMore);
  const endsEarly = count > 1 && costOf(early) + startCost < total / count;
  if (endsEarly) runs[0] = { orders: early, cost: costOf(early) + startCost };
  const rest = orders.filter(({ parcel }) => !(endsEarly && parcel.mayNeedMore));
  for (const order of rest.sort((a, b) => b.parcel.cost - a.parcel.cost)) {
    const shortest = runs.reduce((a, b) => (b.cost < a.cost ? b : a));
    shortest.orders.push(order);
    shortest.cost += order.parcel.cost;
  }
  return runs.flatMap((run) => (run.orders.length > 0 ? [run.orders] : []));
}
