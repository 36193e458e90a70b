// What the rules on ground truth share.

import type { Checks, Problem } from "../../core/rule";
import type { Snapshot } from "../../core/snapshot";
import { parses } from "../../syntax/tree";
import type { GroundTruth } from "../sample";

/** Half-typed text is not judged on its meaning. */
export function onSamples(check: (sample: GroundTruth, snapshot: Snapshot) => Iterable<Problem>): Checks {
  return { "ground-truth": (sample, snapshot) => (parses(sample.document) ? check(sample, snapshot) : []) };
}
