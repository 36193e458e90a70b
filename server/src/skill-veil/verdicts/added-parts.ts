// Which parts of a composed finding came after its baseline entry.

import { addTo, remembered } from "../../base/groups";
import { fingerprint } from "../files/fingerprint";
import { formerValuesOf } from "../findings/match-parts";
import type { AuditedFinding } from "./audit";
import type { BaselineMatch } from "./baseline-match";

const unmatchedByPath = new WeakMap<BaselineMatch, Map<string | undefined, (string | undefined)[]>>();

/**
 * The sinks that a data-flow finding has gained since it was baselined. Sinks are left out until the fingerprint equals
 * that of an entry which now matches nothing. That needs no git history, so it also works in the shallow clone of a CI
 * job.
 */
export function addedParts({ audit, reported }: AuditedFinding): readonly string[] {
  const { ruleId, artifactPath, matchValue, matchedOn } = reported.finding;
  const unmatched = remembered(unmatchedByPath, audit.baselineMatch, () => {
    const byPath = new Map<string | undefined, (string | undefined)[]>();
    for (const entry of audit.baselineMatch.unmatched) addTo(byPath, entry.artifactPath, entry.fingerprint);
    return byPath;
  }).get(artifactPath);
  if (!unmatched || !audit.isExposed(reported)) return [];
  for (const { value, added } of formerValuesOf(matchValue))
    if (unmatched.includes(fingerprint(ruleId, artifactPath, value, matchedOn))) return added;
  return [];
}
