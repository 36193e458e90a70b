// What the rules on ground truth share.

import type { Checks, Problem } from "../../core/rule";
import type { Snapshot } from "../../core/snapshot";
import { parses } from "../../syntax/tree";
import { ownComparison, quotedName, type GraphComparison } from "../comparison";
import type { GroundTruth } from "../sample";

/** Half-typed text is not judged on its meaning. */
export function onSamples(check: (sample: GroundTruth, snapshot: Snapshot) => Iterable<Problem>): Checks {
  return { "ground-truth": (sample, snapshot) => (parses(sample.document) ? check(sample, snapshot) : []) };
}

/** Asks for the graph even while the text is broken, or it would be dropped and read again at every stray quote. */
export function onSamplesWithGraphs(
  check: (sample: GroundTruth, comparison: GraphComparison, snapshot: Snapshot) => Iterable<Problem>,
): Checks {
  return {
    "ground-truth"(sample, snapshot) {
      const comparison = ownComparison(snapshot, sample);
      return comparison && parses(sample.document) ? check(sample, comparison, snapshot) : [];
    },
  };
}

/** A symbol as a message names it. The graph's name for a hash comes later, if the graph is still being read. */
export function named(snapshot: Snapshot, sample: GroundTruth, id = ""): string {
  const comparison = snapshot.ifReady(() => ownComparison(snapshot, sample));
  return quotedName(id, sample, comparison);
}
