// One run of the scanner over some parcels.

import { mkdirSync } from "node:fs";
import { nameOf } from "../core/paths";
import type { RawTarget } from "../skill-veil";
import { groupBy } from "../base/groups";
import { Parcel } from "./parcel";
import type { Scanner } from "./scanner";

export interface ParcelReport {
  readonly targets: readonly RawTarget[];
  /** The names with which the targets' paths begin, in place of the parcel's folder. No scanned file holds them. */
  readonly prefix: readonly string[];
}

export interface ParcelOrder {
  readonly parcel: Parcel;
  resolve(report: ParcelReport): void;
  reject(error: unknown): void;
}

const costBetweenMarks = 300;
/** An entry file that is not UTF-8 draws a warning when its turn comes. That is the scanner's only sign of progress. */
const mark = {
  name: "progress/AGENTS.md",
  bytes: Buffer.from([0xff]),
  warning: /capability inference.*progress.AGENTS/g,
};

export function costOf(orders: readonly ParcelOrder[]): number {
  return orders.reduce((sum, { parcel }) => sum + parcel.cost, 0);
}

export class ScanRun {
  /** How many of the orders the scanner is known to have passed. */
  private passed = 0;

  constructor(
    private readonly folder: string,
    private readonly orders: ParcelOrder[],
  ) {}

  get costLeft(): number {
    return costOf(this.orders.slice(this.passed));
  }

  /** Settles the orders. It never rejects itself. */
  async run(scanner: Scanner, onProgress: () => void): Promise<void> {
    const { orders } = this;
    const name = nameOf(this.folder);
    try {
      const marks = this.layOut();
      const targets = await scanner.scan(name, (log) => {
        this.passed = marks.splice(0, log.match(mark.warning)?.length ?? 0).at(-1) ?? this.passed;
        onProgress();
      });
      const byPlace = groupBy(targets, ({ skill_path: path }) => path.split(/[\\/]/, 2)[1]);
      for (const [index, order] of orders.entries())
        order.resolve({ targets: byPlace.get(placeOf(index)) ?? [], prefix: [name, placeOf(index)] });
    } catch (error) {
      for (const order of orders) order.reject(error);
    }
    this.passed = orders.length;
  }

  /**
   * Takes up to this much work off the end, for an idle core. The scanner skips a target that has gone, and whatever it
   * still says of one is not used.
   */
  giveAway(cost: number): ParcelOrder[] {
    const given: ParcelOrder[] = [];
    // Without a sign of progress, the run may be all but over.
    for (let left = this.passed > 0 ? cost : 0; this.orders.length > this.passed + 1;) {
      const order = this.orders.at(-1) as ParcelOrder;
      if ((left -= order.parcel.cost) < 0) break;
      try {
        order.parcel.moveTo(`${this.folder}-${placeOf(this.orders.length)}`);
      } catch {
        // Windows refuses once the scanner has opened one of its files.
        break;
      }
      given.push(order);
      this.orders.pop();
    }
    return given;
  }

  /** Returns how many orders come before each mark. */
  private layOut(): number[] {
    const marks: number[] = [];
    let sinceMark = 0;
    mkdirSync(this.folder);
    for (const [index, { parcel }] of this.orders.entries()) {
      parcel.moveTo(`${this.folder}/${placeOf(index)}`);
      sinceMark += parcel.cost;
      // The last mark is also the entry file without which the scanner would refuse a folder of manifests.
      if (parcel.isGuess || (sinceMark < costBetweenMarks && index < this.orders.length - 1)) continue;
      new Parcel(`${parcel.path}-mark`, false).write(mark.name, mark.bytes);
      marks.push(index + 1);
      sinceMark = 0;
    }
    return marks;
  }
}

/** The scanner goes in the order of names. */
function placeOf(index: number): string {
  return String(index).padStart(6, "0");
}
