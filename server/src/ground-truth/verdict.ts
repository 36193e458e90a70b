// What a target's fields say about its reachability, each taken alone.

import type { GroundTruth, Target } from "./sample";
import { reachabilityOf, staticStates, type Bucket } from "./tables";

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

/** Whether the target is reachable, where it says so without contradiction and a call graph has a say. */
export function staticClaimOf({ targetsById }: GroundTruth, target: Target): boolean | undefined {
  const { state, symbolId = "", reachable } = target;
  const isSettled = reachable !== undefined && dissentersOf(target).length === 0;
  return isSettled && state && staticStates.includes(state) && targetsById.get(symbolId)?.length === 1
    ? reachable
    : undefined;
}

/** The bucket that StellaOps' rules give, and why. Undefined where they cannot be applied. */
export function bucketRuling(
  { state, reachable, symbolId, path, pathLength, bucket }: Target,
  entryPointIds: ReadonlySet<string> | undefined,
): { readonly bucket: Bucket; readonly because: string; readonly field: string } | undefined {
  if (!state || reachabilityOf[state] === undefined || reachable === undefined) return undefined;
  if (!reachable) return { bucket: "unreachable", because: "there is no path to the target", field: "reachable" };
  if (!entryPointIds || symbolId === undefined) return undefined;
  if (entryPointIds.has(symbolId))
    return { bucket: "entrypoint", because: "the target is an entry point", field: "reachable" };
  if (state !== "SR") return { bucket: "runtime", because: "the target was seen to run", field: "latticeState" };
  // A probe may have hit another node of the path, which the file does not record.
  const length = path?.length || pathLength;
  if (bucket === "runtime" || !length) return undefined;
  const field = path?.length ? "path" : "pathLength";
  return length <= 2
    ? { bucket: "direct", because: "the path has at most 2 nodes", field }
    : { bucket: "unknown", because: "the path has more than 2 nodes", field };
}
