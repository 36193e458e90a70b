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
  private running = 0;
  private costAsked = 0;
  private progress = 0;

  constructor(
    private readonly scanner: Scanner,
    /** From 0 to 1. */
    private readonly onProgress?: (fraction: number) => void,
  ) {}

  seemsToKnow({ key }: Parcel): boolean {
    return this.scanner.cache?.seemsToHave(key) ?? false;
  }

  /** The parcels that are given within one turn of the event loop share their runs. */
  async scan(parcel: Parcel): Promise<ParcelReport> {
    this.scanner.home.throwIfStopped();
    const result =
      this.scanner.cache?.get(parcel.key) ?? (await remembered(this.awaited, parcel.key, () => this.order(parcel)));
    const end = result.indexOf("\n");
    return { prefix: result.slice(0, end).split("/"), json: result.slice(end + 1) };
  }

  private order(parcel: Parcel): Promise<string> {
    if (this.costAsked === 0) this.onProgress?.(0);
    this.costAsked += parcel.cost;
    if (this.waiting.length === 0) setImmediate(() => this.startRuns());
    const result = new Promise<string>((resolve, reject) => this.waiting.push({ parcel, resolve, reject }));
    return result.finally(() => this.awaited.delete(parcel.key));
  }

  private startRuns(): void {
    while (this.running < this.cores) {
      if (this.planned.length === 0) {
        const byKind = groupBy(this.waiting.splice(0), ({ parcel }) => parcel.isGuess);
        this.planned = [...byKind.values()].flatMap((some) => dealt(some, this.cores - this.running));
      }
      const orders = this.planned.shift();
      if (!orders) return;
      void this.run(orders);
    }
  }

  private async run(orders: ParcelOrder[]): Promise<void> {
    this.running++;
    const ticks = setInterval(() => this.showProgress(), progressMilliseconds);
    await runOrders(this.scanner, orders);
    clearInterval(ticks);
    this.running--;
    // The copies that its results call for are asked for before the next run starts, and so can share that.
    setImmediate(() => this.startRuns());
  }

  /** The scanner gives no sign of progress, so this goes by the time taken. It slows down, and never reaches the end. */
  private showProgress(): void {
    this.progress += (progressMilliseconds / (startCost + this.costAsked)) * (1 - this.progress ** 2);
    this.onProgress?.(this.progress);
  }
}

/** Gives each parcel, the longest first, to the run that is shortest so far. */
function dealt(orders: readonly ParcelOrder[], cores: number): ParcelOrder[][] {
  const total = costOf(orders);
  const worthStarting = Math.min(cores, Math.floor(total / (startCost / 2)) + 1);
  const count = Math.max(1, worthStarting * Math.ceil(total / (worthStarting * longestRun)));
  const runs = Array.from({ length: count }, () => ({ orders: [] as ParcelOrder[], cost: 0 }));
  for (const order of orders.toSorted((a, b) => b.parcel.cost - a.parcel.cost)) {
    const shortest = runs.reduce((a, b) => (b.cost < a.cost ? b : a));
    shortest.orders.push(order);
    shortest.cost += order.parcel.cost;
  }
  return runs.flatMap((run) => (run.orders.length > 0 ? [run.orders] : []));
}
