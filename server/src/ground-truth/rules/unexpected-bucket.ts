import { changeTo } from "../../core/fixes";
import type { Rule } from "../../core/rule";
import type { GroundTruth, Target } from "../read";
import { reachabilityOf, type Bucket } from "../tables";
import { dissentersOf } from "../verdict";
import { targetWith } from "./examples";
import { expected, onSamples } from "./samples";

export const unexpectedBucket: Rule = {
  code: "unexpected-bucket",
  severity: "hint",
  what: "Reports a bucket other than the one that StellaOps' rules give.",
  why: "It may be a slip. It is only a hint, because StellaOps' own samples depart from these rules.",
  example: targetWith(`
    "latticeState": "SU", "reachable": false, "bucket": "direct"
                                                        ^^^^^^^^ unexpected-bucket`),
  check: onSamples(function* (sample) {
    for (const target of sample.targets) {
      const ruling = target.bucket && dissentersOf(target).length === 0 ? bucketFor(target, sample) : undefined;
      if (!ruling || ruling.bucket === target.bucket) continue;
      const at = expected(target, "bucket");
      yield {
        at,
        message: `StellaOps' rules give the bucket "${ruling.bucket}", because ${ruling.because}.`,
        related: [{ at: expected(target, ruling.field), message: "The rules go by this." }],
        fixes: () => [changeTo(at, ruling.bucket)],
      };
    }
  }),
};

interface Ruling {
  readonly bucket: Bucket;
  readonly because: string;
  readonly field: string;
}

function bucketFor(
  { state, reachable, symbolId, path, pathLength, bucket }: Target,
  { entryPointIds }: GroundTruth,
): Ruling | undefined {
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
