import type { Rule } from "../../core/rule";
import { listOf } from "../../base/quote";
import { readingsOf } from "../readings";
import { expected } from "../sample";
import { dissentersOf } from "../verdict";
import { targetWith } from "./examples";
import { named, onSamples } from "./samples";

export const contradictoryVerdict: Rule = {
  code: "contradictory-verdict",
  severity: "error",
  what: "Reports `reachable` against the state (SR, RO and CR are reachable; SU and CU are not), the bucket `unreachable`, or a path.",
  why: "No analysis can meet both expectations.",
  example: targetWith(`
    "latticeState": "CU", "bucket": "unreachable", "reachable": true
                                                                ^^^^ contradictory-verdict`),
  check: onSamples(function* (sample, snapshot) {
    for (const target of sample.targets) {
      const dissenters = dissentersOf(target);
      if (dissenters.length === 0) continue;
      const at = expected(target, "reachable");
      const said = listOf(
        dissenters.map(({ description }) => description),
        "and",
      );
      yield {
        at,
        message: `"reachable" is ${target.reachable}, but ${said} ${dissenters.length > 1 ? "say" : "says"} that ${named(snapshot, sample, target.symbolId)} is ${target.reachable ? "unreachable" : "reachable"}.`,
        related: dissenters.map(({ field }) => ({ at: expected(target, field), message: "This says the opposite." })),
        fixes: () => readingsOf(sample, target),
      };
    }
  }),
};
