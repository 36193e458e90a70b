// The ways to make a target's fields tell one story.

import { isDeepStrictEqual } from "node:util";
import { fixOf } from "../core/fixes";
import type { Fix } from "../core/rule";
import type { Change } from "../syntax/change";
import type { Value } from "../syntax/spelling";
import { valueAt } from "../syntax/tree";
import { expected, type GroundTruth, type Target } from "./sample";
import { defaultConfidence, reachabilityOf, statesThatAre, type LatticeState } from "./tables";
import { bucketRuling } from "./verdict";

export interface Reading {
  readonly reachable: boolean;
  readonly state: LatticeState | undefined;
  /** In place of the target's own. */
  readonly path?: readonly string[];
}

/** Every coherent reading of a target that contradicts itself, the one that changes least first. */
export function readingsOf(sample: GroundTruth, target: Target): Fix[] {
  const fixes = [true, false].flatMap((reachable) => {
    const stateFits = !target.state || (reachabilityOf[target.state] ?? reachable) === reachable;
    return (stateFits ? [target.state] : statesThatAre(reachable)).map((state) =>
      fixTo(sample, target, { reachable, state }),
    );
  });
  return fixes.sort((a, b) => a.changes.length - b.changes.length);
}

export function fixTo(sample: GroundTruth, target: Target, reading: Reading): Fix {
  const { reachable, state } = reading;
  const asState = state ? `, in the state ${state}` : "";
  const without = !reachable && target.path?.length ? ", and drop its path" : "";
  const title = `Make the target ${reachable ? "reachable" : "unreachable"}${asState}${without}`;
  return fixOf(title, changesTo(sample, target, reading));
}

/** Sets the state and all that follows from it. `entryPointIds` includes any that are being added. */
export function changesTo(
  sample: GroundTruth,
  target: Target,
  { reachable, state, path: given }: Reading,
  entryPointIds = sample.entryPointIds,
): Change[] {
  const path = reachable ? (given ?? target.path) : undefined;
  const ruled = bucketRuling({ ...target, reachable, state, path }, entryPointIds)?.bucket;
  const kept = target.bucket === "unreachable" ? undefined : target.bucket;
  const held = (key: string): unknown => valueAt(sample.value, expected(target, key));
  const dropped = (key: string): null | undefined => (reachable || held(key) === undefined ? undefined : null);
  const fields: Record<string, Value | undefined> = {
    latticeState: state,
    bucket: reachable ? (ruled ?? kept ?? "unknown") : "unreachable",
    reachable,
    confidence: held("confidence") === undefined ? defaultConfidence(reachable) : undefined,
    pathLength: given?.length ?? dropped("pathLength"),
    path: given ?? dropped("path"),
  };
  return Object.entries(fields).flatMap(([key, value]): Change[] =>
    value === undefined || isDeepStrictEqual(held(key), value)
      ? []
      : [{ kind: "set", path: expected(target, key), value, before: "reasoning" }],
  );
}
