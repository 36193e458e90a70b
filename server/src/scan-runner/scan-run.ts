// One run of the scanner over some parcels, and more if it hangs.

import { randomBytes } from "node:crypto";
import { mkdirSync, writeFileSync } from "node:fs";
import type { Steps } from "../base/steps";
import { withShortSummaries } from "../skill-veil";
import { groupBy } from "../base/groups";
import { inSlices } from "../host/slices";
import type { Parcel } from "./parcel";
import { ScannerHung } from "./scan-failure";
import type { Scanner } from "./scanner";

export interface ParcelOrder {
  readonly parcel: Parcel;
  /** The result's first line is the folder that the parcel had, and the rest is a JSON list of its targets. */
  resolve(result: string): void;
  reject(error: unknown): void;
}

const partsAfterHang = 4;

export function costOf(orders: readonly ParcelOrder[]): number {
  return orders.reduce((sum, { parcel }) => sum + parcel.cost, 0);
}

/** Settles the orders. It never rejects itself. */
export async function runOrders(scanner: Scanner, orders: readonly ParcelOrder[]): Promise<void> {
  const hang = await attempt(scanner, orders);
  if (hang) await narrowDown(scanner, orders, hang);
}

/** One file can hang a run, so the run is tried again in parts. Where every part hangs, no one file is to blame. */
async function narrowDown(scanner: Scanner, orders: readonly ParcelOrder[], hang: ScannerHung): Promise<void> {
  const parts = [...groupBy(orders, (order) => orders.indexOf(order) % partsAfterHang).values()];
  const hangs = parts.length > 1 ? await Promise.all(parts.map((part) => attempt(scanner, part))) : [];
  if (hangs.every(Boolean)) for (const order of orders) order.reject(hang);
  else
    await Promise.all(hangs.flatMap((again, index) => (again ? narrowDown(scanner, parts[index] ?? [], again) : [])));
}

/** Settles the orders, unless the scanner hangs. */
async function attempt(scanner: Scanner, orders: readonly ParcelOrder[]): Promise<ScannerHung | undefined> {
  const name = randomBytes(8).toString("hex");
  try {
    const areIntact = await inSlices(layOut(scanner, name, orders));
    const targets = await scanner.scan(name, costOf(orders));
    const byPlace = groupBy(targets.map(withShortSummaries), ({ skill_path: path }) => path.split(/[\\/]/, 2)[1]);
    for (const [index, order] of orders.entries()) {
      const result = `${name}/${index}\n${JSON.stringify(byPlace.get(String(index)) ?? [])}`;
      if (areIntact[index]) scanner.cache?.set(order.parcel.key, result);
      order.resolve(result);
    }
  } catch (error) {
    if (error instanceof ScannerHung) return error;
    for (const order of orders) order.reject(error);
  }
  return undefined;
}

function* layOut({ home }: Scanner, name: string, orders: readonly ParcelOrder[]): Steps<boolean[]> {
  const areIntact: boolean[] = [];
  home.throwIfStopped();
  mkdirSync(`${home.path}/${name}/entry`, { recursive: true });
  // Without an entry file, the scanner would guess at its targets, and refuse a folder of manifests.
  if (!orders[0]?.parcel.isGuess) writeFileSync(`${home.path}/${name}/entry/AGENTS.md`, "");
  for (const [index, { parcel }] of orders.entries()) {
    home.throwIfStopped();
    areIntact.push(parcel.writeInto(`${home.path}/${name}/${index}`));
    yield 0;
  }
  return areIntact;
}
