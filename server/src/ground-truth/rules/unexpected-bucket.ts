import { changeTo } from "../../core/fixes";
import type { Rule } from "../../core/rule";
import { expected } from "../sample";
import { bucketRuling, dissentersOf } from "../verdict";
import { targetWith } from "./examples";
import { named, onSamples } from "./samples";

export const unexpectedBucket: Rule = {
  code: "unexpected-bucket",
  severity: "hint",
  what: "Reports a bucket other than the one that StellaOps' rules give.",
  why: "It may be a slip. It is only a hint, because StellaOps' own samples depart from these rules.",
  example: targetWith(`
    "latticeState": "SU", "reachable": false, "bucket": "direct"
                                                        ^^^^^^^^ unexpected-bucket`),
  check: onSamples(function* (sample, snapshot) {
    for (const target of sample.targets) {
      const ruling =
        target.bucket && dissentersOf(target).length === 0 ? bucketRuling(target, sample.entryPointIds) : undefined;
      if (!ruling || ruling.bucket === target.bucket) continue;
      const at = expected(target, "bucket");
      yield {
        at,
        message: `StellaOps' rules give ${named(snapshot, sample, target.symbolId)} the bucket "${ruling.bucket}", because ${ruling.because}.`,
        related: [{ at: expected(target, ruling.field), message: "The rules go by this." }],
        fixes: () => [changeTo(at, ruling.bucket)],
      };
    }
  }),
};
