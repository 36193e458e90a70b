import type { Fix, Rule } from "../../core/rule";
import { quote } from "../../syntax/quote";
import { fingerprint } from "../files/fingerprint";
import { rekeying } from "../join/baseline-match";
import { projectOf } from "../join/project";
import { reportOn } from "./examples";

export const baselinePathDrift: Rule = {
  code: "baseline-path-drift",
  severity: "warning",
  what: "Reports a baseline entry that would match if its path were spelled as in the report. Recomputing the fingerprint under the entry's spelling proves it.",
  why: "A fingerprint includes the path as the scan spelled it, so the scanner reports the finding as new.",
  example: `
${reportOn(["./deploy/SKILL.md"])}
--- .skill-veil/baseline.yaml
entries:
  - fingerprint: ${fingerprint("SKILL_REMOTE_EXEC", "deploy/SKILL.md", "curl | sh", "document")}
    rule_id: SKILL_REMOTE_EXEC
    artifact_path: deploy/SKILL.md
                   ^^^^^^^^^^^^^^^ baseline-path-drift
    reason: Pipes a download into a shell`,
  check: {
    *baseline(baseline, snapshot) {
      const project = projectOf(snapshot, baseline.file.path);
      if (!project.uses(baseline)) return;
      const { drift } = project.baselineMatch;
      const all = (): Fix => ({
        title: `Re-key all ${drift.size} drifted entries`,
        safety: "review",
        changes: [...drift].flatMap(([entry, { finding }]) => rekeying(entry, finding)),
      });
      for (const [entry, { finding }] of drift) {
        const spelling = quote(finding.artifactPath ?? "");
        yield {
          at: ["entries", entry.index, "artifact_path"],
          message: `The report spells this path ${spelling}, which gives another fingerprint, so the finding is active. Scan with the baseline's spelling, or re-key the entry.`,
          fixes: () => [
            { title: `Re-key this entry to ${spelling}`, safety: "review", changes: rekeying(entry, finding) },
            ...(drift.size > 1 ? [all()] : []),
          ],
        };
      }
    },
  },
};
