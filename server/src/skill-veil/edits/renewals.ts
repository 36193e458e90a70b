// Gives waivers that still apply a later expiry.

import type { Change } from "../../syntax/change";
import { endOf, type SelectorEntry } from "../files/selector-file";
import { parseTimestamp } from "../files/timestamp";
import type { PlacedFinding } from "../findings/evidence";
import type { Project } from "../verdicts/project";

export interface Renewal {
  readonly entries: readonly SelectorEntry[];
  /** The findings that the renewed waivers also hide, apart from those that were asked for. */
  readonly others: readonly PlacedFinding[];
  readonly changes: readonly Change[];
}

/**
 * Renews the narrowest waiver of each finding, among the waivers that are `eligible`. A renewal never shortens a
 * waiver, and keeps its reason, which is someone's review.
 */
export function planRenewal(
  { audit, selections }: Project,
  findings: readonly PlacedFinding[],
  expiresAt: string | undefined,
  eligible: (entry: SelectorEntry) => boolean,
): Renewal {
  const wantedEnd = parseTimestamp(expiresAt ?? "")?.milliseconds ?? -Infinity;
  const matchesOf = (entry: SelectorEntry): readonly PlacedFinding[] => selections.of(entry).matches;
  const chosen = new Set<SelectorEntry>();
  for (const reported of findings) {
    const waivers = audit.verdictOn(reported).waivers.filter(eligible);
    if (waivers.some((entry) => endOf(entry) >= wantedEnd)) continue;
    const [narrowest] = waivers.sort((a, b) => matchesOf(a).length - matchesOf(b).length || endOf(b) - endOf(a));
    if (narrowest) chosen.add(narrowest);
  }
  const entries = [...chosen];
  const asked = new Set(findings);
  return {
    entries,
    others: [...new Set(entries.flatMap(matchesOf))].filter((reported) => !asked.has(reported)),
    changes: entries.map(({ at }) => ({ kind: "set", path: [...at, "expires_at"], value: expiresAt ?? "" })),
  };
}
