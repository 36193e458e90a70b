// The baseline entries that a finding may have had before its text changed.

import { groupBy, oncePer } from "../../base/groups";
import type { BaselineEntry } from "../files/baseline";
import type { PlacedFinding } from "../findings/evidence";
import { driftOf, type Drift } from "../moves/drift";
import type { AuditedFinding } from "../verdicts/audit";
import { projectBehind } from "../verdicts/project";

/** The first entry for its rule and file that matches nothing now. Only a person can tell whether that is its own. */
export function formerEntryOf(audited: AuditedFinding): BaselineEntry | undefined {
  const { audit, reported } = audited;
  if (audit.baselineMatch.unmatched.length === 0 || !audit.isExposed(reported)) return undefined;
  const entry = entriesBySuccessor(driftOf(projectBehind(audited))).get(reported);
  // The drift outlasts an edit of a reason.
  return entry && (audit.baseline?.entries[entry.index] ?? entry);
}

const entriesBySuccessor = oncePer(({ stale }: Drift) => {
  const index = new Map<PlacedFinding, BaselineEntry>();
  for (const [successors, [first]] of groupBy(stale, (each) => each.successors))
    if (first) for (const reported of successors) index.set(reported, first.entry);
  return index;
});
