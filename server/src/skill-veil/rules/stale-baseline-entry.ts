import { removalOf } from "../../core/fixes";
import type { Rule } from "../../core/rule";
import { quote } from "../../syntax/quote";
import { isFingerprint } from "../files/fingerprint";
import { projectOf } from "../join/project";
import { reportOn } from "./examples";

export const staleBaselineEntry: Rule = {
  code: "stale-baseline-entry",
  severity: "warning",
  what: "Reports a baseline entry that matches nothing, where a readable, unfiltered report covers its file or the file is gone.",
  why: "The scanner never removes such an entry, and it would accept the finding again if that came back.",
  example: `
${reportOn(["./deploy/SKILL.md"])}
--- .skill-veil/baseline.yaml
entries:
  - fingerprint: ${"ab".repeat(32)}
                 ${"^".repeat(64)} stale-baseline-entry
    rule_id: SKILL_OBFUSCATION
    artifact_path: ./deploy/SKILL.md
    reason: Encoded text`,
  check: {
    *baseline(baseline, snapshot) {
      const project = projectOf(snapshot, baseline.file.path);
      if (!project.uses(baseline) || !project.evidence.complete) return;
      const { baselineMatch, coverage } = project;
      const stale = baselineMatch.unmatched.filter(
        (entry) =>
          isFingerprint(entry.fingerprint ?? "") &&
          !baselineMatch.drift.has(entry) &&
          coverage.reachOf(entry.artifactPath) !== "unknown",
      );
      for (const entry of stale) {
        const cause =
          coverage.reachOf(entry.artifactPath) === "gone"
            ? "its file does not exist"
            : "it was fixed, or its text changed";
        yield {
          at: ["entries", entry.index, "fingerprint"],
          message: `No ${quote(entry.ruleId ?? "")} finding has this fingerprint: ${cause}.`,
          unnecessary: true,
          fixes: () => [
            removalOf("Remove this entry", "entries", [entry]),
            ...(stale.length > 1 ? [removalOf(`Remove all ${stale.length} stale entries`, "entries", stale)] : []),
          ],
        };
      }
    },
  },
};
