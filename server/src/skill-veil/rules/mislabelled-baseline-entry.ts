import { fixOf } from "../../core/fixes";
import type { Rule } from "../../core/rule";
import { quote } from "../../base/quote";
import type { Change } from "../../syntax/change";
import type { BaselineEntry } from "../files/baseline";
import type { Finding } from "../files/finding";
import { asciiLower, fingerprint } from "../files/fingerprint";
import { namesOf } from "../files/paths";
import { projectOf } from "../verdicts/project";
import { reportOn } from "./examples";

export const mislabelledBaselineEntry: Rule = {
  code: "mislabelled-baseline-entry",
  severity: "warning",
  what: "Reports a baseline entry whose `rule_id` or `artifact_path` is not that of the finding it hides.",
  why: "The scanner reads the fingerprint alone, so a reviewer who reads the rest approves something else.",
  example: `
${reportOn(["./deploy/SKILL.md"])}
--- .skill-veil/baseline.yaml
entries:
  - fingerprint: ${fingerprint("SKILL_REMOTE_EXEC", "./deploy/SKILL.md", "curl | sh", "document")}
    rule_id: HARMLESS
             ^^^^^^^^ mislabelled-baseline-entry
    artifact_path: ./deploy/SKILL.md
    reason: A typo in a heading`,
  check: {
    *baseline(baseline, snapshot) {
      const project = projectOf(snapshot, baseline.file.path);
      if (!project.uses(baseline)) return;
      const { pins } = project.baselineMatch;
      const suspects = new Map<BaselineEntry, Finding>();
      for (const { id, finding } of project.evidence.findings) {
        for (const entry of pins[id] ?? [])
          if (entry.ruleId !== finding.ruleId || entry.artifactPath !== finding.artifactPath)
            suspects.set(entry, finding);
      }
      for (const [entry, { ruleId, artifactPath = null, severity }] of suspects) {
        const wrong: (Change & { kind: "set" })[] = [];
        if (asciiLower(entry.ruleId ?? "") !== asciiLower(ruleId))
          wrong.push({ kind: "set", path: ["entries", entry.index, "rule_id"], value: ruleId });
        if (!leadsTo(entry.artifactPath, artifactPath ?? ""))
          wrong.push({ kind: "set", path: ["entries", entry.index, "artifact_path"], value: artifactPath });
        if (!wrong[0]) continue;
        yield {
          at: wrong[0].path,
          message: `This entry hides another finding than it says: a ${severity} ${quote(ruleId)} ${artifactPath === null ? "without a path" : `in ${quote(artifactPath)}`}.`,
          fixes: () => [fixOf("Name the finding that it hides", wrong)],
        };
      }
    },
  },
};

/** A path that is left out, or spelled with other dots and slashes, misleads nobody. */
function leadsTo(label: string | undefined, path: string): boolean {
  return label === undefined || label === path || namesOf(label).join("/") === namesOf(path).join("/");
}
