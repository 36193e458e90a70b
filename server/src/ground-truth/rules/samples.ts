// What the rules on ground truth share.

import type { Checks, Problem } from "../../core/rule";
import type { Snapshot } from "../../core/snapshot";
import { parses, type Path } from "../../syntax/tree";
import type { GroundTruth, Target } from "../read";

/** Half-typed text is not audits on its meaning. */
export function onSamples(check: (sample: GroundTruth, snapshot: Snapshot) => Iterable<Problem>): Checks {
  return { "ground-truth": (sample, snapshot) => (parses(sample.document) ? check(sample, snapshot) : []) };
}

export function expected({ at }: Target, ...steps: Path): Path {
  return [...at, "expected", ...steps];
}
