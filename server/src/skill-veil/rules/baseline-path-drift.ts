import type { Rule } from "../../core/rule";
import { fingerprint } from "../files/fingerprint";
import { onDriftOf } from "./baselines";
import { reportOn } from "./examples";

export const baselinePathDrift: Rule = {
  code: "baseline-path-drift",
  severity: "warning",
  what: "Reports the baseline entries whose file has moved, or is spelled otherwise in the report. Recomputing the fingerprint under the entry's path proves it.",
  why: "A fingerprint includes the path as the scan spelled it, so the scanner reports the findings as new.",
  example: `
${reportOn(["./deploy/SKILL.md"])}
--- .skill-veil/baseline.yaml
entries:
  - fingerprint: ${fingerprint("SKILL_REMOTE_EXEC", "deploy/SKILL.md", "curl | sh", "document")}
    rule_id: SKILL_REMOTE_EXEC
    artifact_path: deploy/SKILL.md
                   ^^^^^^^^^^^^^^^ baseline-path-drift
    reason: Pipes a download into a shell`,
  check: onDriftOf("artifact_path"),
};
