import type { Rule } from "../../core/rule";
import { count } from "../../base/quote";
import { isExpired, type SelectorEntry } from "../files/selector-file";
import { formatDate } from "../files/timestamp";
import type { PlacedFinding } from "../findings/evidence";
import type { Project } from "../verdicts/project";
import { renewal } from "../edits/amend";
import { mostLinked } from "./baselines";
import { onEntries, removal } from "./entries";

export const expiredEntry: Rule = {
  code: "expired-entry",
  severity: "warning",
  what: "Reports a waiver or override that is past its expiry, and says where the baseline masks that.",
  why: "It no longer applies, and its findings are back. One that is also in the baseline stays hidden for good, so the review that the expiry was to force never comes.",
  example: `
--- .skill-veil/waivers.yaml
waivers:
  - rule_id: SKILL_REMOTE_EXEC
    reason: Until the installer is signed
    expires_at: 2020-06-30T00:00:00Z
                ^^^^^^^^^^^^^^^^^^^^ expired-entry`,
  check: onEntries((entry, { file, project, now }) => {
    if (!entry.expiry || !isExpired(entry, now)) return undefined;
    const masked = file === project.waivers ? (project.snapshot.ifReady(() => maskedBy(entry, project)) ?? []) : [];
    const outcome =
      masked.length > 0
        ? `, but the baseline still hides ${count(masked.length, "finding")} that it covered`
        : " and no longer applies";
    return {
      at: [...entry.at, "expires_at"],
      message: `This ${file.noun} expired on ${formatDate(entry.expiry.milliseconds)}${outcome}.`,
      related: masked.slice(0, mostLinked).map(({ id }) => ({
        region: project.baseline,
        at: ["entries", project.baselineMatch.pins[id]?.[0]?.index ?? 0],
        part: "head",
        message: "The baseline entry that masks the expiry.",
      })),
      fixes() {
        const fixes = [renewal(file, entry, now), removal(file, entry)];
        return project.selections.of(entry).matches.length > 0 ? fixes : fixes.reverse();
      },
    };
  }),
};

function maskedBy(entry: SelectorEntry, { selections, audit, baseline }: Project): readonly PlacedFinding[] {
  return baseline ? selections.of(entry).matches.filter((reported) => audit.stateOf(reported) === "baselined") : [];
}
