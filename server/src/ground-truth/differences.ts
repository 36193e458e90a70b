// The targets on which several analysers' scores differ.

import { remembered } from "../base/groups";
import type { TargetOutcome } from "./judge";
import { reachabilityOf, type LatticeState } from "./tables";
import type { Score, ScoredTarget } from "./view-data";

export interface DisputedTarget extends ScoredTarget {
  /** One for each score, in their order. */
  outcomes: TargetOutcome[];
}

/** The scores are of the same samples. A score lists only its misses and unknowns, and has every other target right. */
export function differencesBetween(scores: readonly Score[]): DisputedTarget[] {
  const listed = new Map<string, DisputedTarget>();
  scores.forEach(({ misses, unknowns }, index) => {
    for (const each of [...misses, ...unknowns]) {
      const { file, line, column, language, symbolId, name, state, link } = each;
      const right = reachabilityOf[state as LatticeState] ? "truePositive" : "trueNegative";
      const target = remembered(listed, `${line}:${column}:${file}`, () => ({
        ...{ file, line, column, language, symbolId, name, state, link },
        outcomes: scores.map((): TargetOutcome => right),
      }));
      target.outcomes[index] = "kind" in each ? each.kind : "unknown";
    }
  });
  return [...listed.values()]
    .filter(({ outcomes }) => new Set(outcomes).size > 1)
    .sort((a, b) => (a.file === b.file ? a.link.start - b.link.start : a.file < b.file ? -1 : 1));
}
