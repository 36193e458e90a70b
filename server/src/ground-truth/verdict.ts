// What a target's fields say about its reachability, each taken alone.

import type { Target } from "./read";
import { reachabilityOf } from "./tables";

export interface Witness {
  readonly field: "latticeState" | "bucket" | "path";
  readonly description: string;
  readonly reachable: boolean;
}

export function witnessesOf({ state, bucket, path }: Target): Witness[] {
  const witnesses: Witness[] = [];
  const byState = state && reachabilityOf[state];
  if (byState !== undefined)
    witnesses.push({ field: "latticeState", description: `the state ${state}`, reachable: byState });
  if (bucket === "unreachable")
    witnesses.push({ field: "bucket", description: 'the bucket "unreachable"', reachable: false });
  if (path?.length) witnesses.push({ field: "path", description: "a path to it", reachable: true });
  return witnesses;
}

export function dissentersOf(target: Target): Witness[] {
  return target.reachable === undefined
    ? []
    : witnessesOf(target).filter(({ reachable }) => reachable !== target.reachable);
}
