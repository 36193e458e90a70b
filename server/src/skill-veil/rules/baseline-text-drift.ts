import type { Rule } from "../../core/rule";
import { fingerprint } from "../files/fingerprint";
import { onDriftOf } from "./baselines";
import { reportOn } from "./examples";

export const baselineTextDrift: Rule = {
  code: "baseline-text-drift",
  severity: "warning",
  what: "Reports the baseline entries that would match but for line ends or Unicode normalisation. Recomputing the fingerprint proves it.",
  why: "The scanner compares fingerprints exactly, so it reports the findings as new.",
  example: `
${reportOn(["./deploy/SKILL.md"])}
--- .skill-veil/baseline.yaml
entries:
  - fingerprint: ${fingerprint("SKILL_REMOTE_EXEC", "./deploy/SKILL.md", "curl | sh\r", "document")}
                 ${"^".repeat(64)} baseline-text-drift
    rule_id: SKILL_REMOTE_EXEC
    artifact_path: ./deploy/SKILL.md
    reason: Accepted in a checkout with CRLF`,
  check: onDriftOf("fingerprint"),
};
