// A project within another is scanned by both, each in its own spelling. Such a finding counts once, and the entries
// of both projects apply to it.

import { addTo } from "../../base/groups";
import { isInside, relativeTo } from "../../core/paths";
import { strictness } from "../files/finding";
import type { PlacedFinding } from "../findings/evidence";
import type { Audit } from "./audit";

/** The findings that another of these projects lists in their place. */
export function repeatsAmong(audits: readonly Audit[]): ReadonlySet<PlacedFinding> {
  const repeats = new Set<PlacedFinding>();
  const rootOf = ({ evidence }: Audit): string => evidence.local.root;
  for (const inner of audits)
    for (const outer of audits) {
      if (outer === inner || !isInside(rootOf(outer), rootOf(inner))) continue;
      const prefix = `${relativeTo(rootOf(outer), rootOf(inner))}/`;
      for (const file of inner.evidence.pathsByFile.keys())
        for (const [own, outers] of twinsIn(file, inner, outer, prefix))
          repeats.add(prevails(outer, outers, inner, own) ? own : outers);
    }
  return repeats;
}

/** Pairs of one finding as both projects have it. `prefix` leads from the outer root to the inner one. */
function twinsIn(file: string, inner: Audit, outer: Audit, prefix: string): [PlacedFinding, PlacedFinding][] {
  // A composed value can name files, each in its project's spelling.
  const keyOf = ({ finding }: PlacedFinding): string =>
    JSON.stringify([finding.ruleId, finding.severity, finding.line, finding.matchValue.replaceAll(prefix, "")]);
  const unpaired = new Map<string, PlacedFinding[]>();
  for (const reported of outer.evidence.findingsIn(file)) addTo(unpaired, keyOf(reported), reported);
  return inner.evidence.findingsIn(file).flatMap((own) => {
    const twin = unpaired.get(keyOf(own))?.shift();
    return twin ? [[own, twin]] : [];
  });
}

/** An entry of either project hides the finding. Otherwise an override decides, and last the stricter action. */
function prevails(outer: Audit, outers: PlacedFinding, inner: Audit, own: PlacedFinding): boolean {
  const rankOf = (audit: Audit, reported: PlacedFinding): number[] => {
    const { override, demoted, action } = audit.verdictOn(reported);
    return [Number(!audit.isExposed(reported)), Number(override !== undefined || demoted), strictness[action]];
  };
  const innerRank = rankOf(inner, own);
  const lead = rankOf(outer, outers).map((rank, index) => rank - (innerRank[index] as number));
  return (lead.find((each) => each !== 0) ?? 0) > 0;
}
