import { changeTo, setTo } from "../../core/fixes";
import type { Fix, Rule } from "../../core/rule";
import { expected } from "../sample";
import { statesThatAre, type LatticeState } from "../tables";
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
        fixes() {
          const fitsBucket = (state: LatticeState): boolean =>
            bucketRuling({ ...target, state }, sample.entryPointIds)?.bucket === target.bucket;
          const states = statesThatAre(target.reachable === true).filter(fitsBucket);
          const keepingBucket = (state: LatticeState): Fix =>
            setTo(`Change the state to ${state}`, expected(target, "latticeState"), state);
          return [changeTo(at, ruling.bucket), ...states.map(keepingBucket)];
        },
      };
    }
  }),
};
