// Entries that still match, but may do so by accident: their file has moved, and another has taken its path.

import { fileHistoryOf } from "../../core/file-history";
import { isFailure } from "../../core/host";
import { addTo } from "../../base/groups";
import type { SuppressionEntry, SuppressionFile } from "../files/entries";
import { fingerprintAt } from "../files/former-fingerprints";
import type { PlacedFinding } from "../findings/evidence";
import type { Project } from "../verdicts/project";

/**
 * Each such entry, with the findings without an entry that it would hide in the file that left. It reads git's history
 * though every entry matches, so it is for a repair, and too slow for a diagnostic.
 */
export function entriesOfReusedPaths(project: Project, owner: SuppressionFile): Map<SuppressionEntry, PlacedFinding[]> {
  const { snapshot, evidence, audit, selections } = project;
  const found = new Map<SuppressionEntry, PlacedFinding[]>();
  const entriesOn = (reported: PlacedFinding): readonly SuppressionEntry[] => {
    const { pins, waivers, override } = audit.verdictOn(reported);
    return { baseline: pins, waivers, policy: override ? [override] : [] }[owner.format];
  };
  const isOpen = (reported: PlacedFinding): boolean => audit.isExposed(reported) && entriesOn(reported).length === 0;
  const wouldHide = (entry: SuppressionEntry, reported: PlacedFinding): boolean =>
    "at" in entry
      ? selections.of({ ...entry, artifactPath: reported.finding.artifactPath }).matches.includes(reported)
      : fingerprintAt(reported.finding, entry.artifactPath) === entry.fingerprint;
  if (!evidence.findings.some(isOpen)) return found;
  for (const file of evidence.pathsByFile.keys()) {
    const entries = new Set(evidence.findingsIn(file).flatMap(entriesOn));
    const history = entries.size > 0 ? fileHistoryOf(snapshot, file) : undefined;
    const leads = history && !isFailure(history) ? history.leads : [];
    for (const reported of leads.flatMap((lead) => evidence.findingsIn(lead)).filter(isOpen))
      for (const entry of entries) if (wouldHide(entry, reported)) addTo(found, entry, reported);
  }
  return found;
}
