import { removalOf } from "../../core/fixes";
import type { Fix, Rule } from "../../core/rule";
import { rekeying } from "../edits/amend";
import { placeInReport, whyStale } from "../moves/causes";
import { changeInBrief, changeSinceAccepted } from "../review/since-accepted";
import { linksTo, mostLinked, onDrift } from "./baselines";
import { reportOn } from "./examples";

export const staleBaselineEntry: Rule = {
  code: "stale-baseline-entry",
  severity: "warning",
  what: "Reports a baseline entry that matches nothing, where a current scan with its rule has read its file, or neither git nor the disk has that file.",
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
  check: onDrift(function* ({ stale }, project) {
    const removeAll = (): Fix[] => {
      const dead = stale.filter(({ whyKept, successors }) => whyKept === undefined && successors.length === 0);
      const entries = dead.map(({ entry }) => entry);
      return dead.length > 1 ? [removalOf(`Remove all ${dead.length} stale entries`, "entries", entries)] : [];
    };
    for (const each of stale) {
      const { entry, successors } = each;
      yield {
        at: ["entries", entry.index, "fingerprint"],
        message: whyStale(each),
        unnecessary: successors.length === 0,
        get related() {
          return linksTo(successors, "What the rule reports now.", project);
        },
        fixes: () => [
          ...successors.slice(0, mostLinked).map((reported): Fix => ({
            // A getter, because the title runs git, and a command that fixes in bulk never reads it.
            get title() {
              const { baseline: owner } = project;
              const change = owner ? changeInBrief(changeSinceAccepted(project, { owner, entry }, reported)) : "";
              return `Keep the reason, and accept the finding${change} in ${placeInReport(reported.finding, true)}`;
            },
            safety: "review",
            changes: rekeying([{ entry, reported }]),
          })),
          removalOf("Remove this entry", "entries", [entry]),
          ...removeAll(),
        ],
      };
    }
  }),
};
