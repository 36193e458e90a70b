// What the rules on ground truth share.
import type { GroundTruth, Target } from "../../formats/ground-truth/read";
import { parses, type Path } from "../../syntax/tree";
import type { Snapshot } from "../../workspace/snapshot";
import type { Checks, Problem } from "../rule";

/** Half-typed text is not judged on its meaning. */
export function onSamples(check: (sample: GroundTruth, snapshot: Snapshot) => Iterable<Problem>): Checks {
  return { "ground-truth": (sample, snapshot) => (parses(sample.document) ? check(sample, snapshot) : []) };
}

export function expected({ at }: Target, ...steps: Path): Path {
  return [...at, "expected", ...steps];
}
