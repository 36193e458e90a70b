import { removalOf } from "../../core/fixes";
import type { Rule } from "../../core/rule";
import { isExpired, type SelectorEntry } from "../files/selector-file";
import type { ReportedPath } from "../join/evidence";
import { isShort, scannerPathOf, unexpandedPattern, whyPathMisses } from "../join/path-faults";
import { onFiles, removal, respellings, type RuleContext } from "./entries";
import { reportOn } from "./examples";

export const unusedEntry: Rule = {
  code: "unused-entry",
  severity: "warning",
  what: "Reports a waiver or override that matches nothing, where a readable, unfiltered report covers its file or the file is gone.",
  why: "A forgotten entry can hide a later finding that nobody has reviewed.",
  example: `
${reportOn(["./deploy/SKILL.md"])}
--- .skill-veil/waivers.yaml
waivers:
  - rule_id: SKILL_OBFUSCATION
    ^^^^^^^^^^^^^^^^^^^^^^^^^^ unused-entry
    artifact_path: ./deploy/SKILL.md
    reason: A checksum, not a payload`,
  check: onFiles(function* (around) {
    const { file, project } = around;
    if (!project.uses(file) || !project.evidence.complete) return;
    const unused = file.entries.filter((entry) => isUnused(entry, around));
    const missOf = (entry: SelectorEntry): ReportedPath | undefined =>
      project.selections.of(entry).nearMisses[0]?.where;
    const dead = unused.filter((entry) => !missOf(entry));
    const pruneAll = removalOf(`Remove all ${dead.length} unused ${file.noun}s`, file.listKey, dead);
    for (const entry of unused) {
      const missed = missOf(entry);
      const cause = missed
        ? `: ${whyPathMisses(entry.artifactPath ?? "", missed)}`
        : project.coverage.reachOf(entry.artifactPath) === "gone"
          ? ", and its file does not exist"
          : " in the report";
      yield {
        at: entry.at,
        part: "head",
        message: `This ${file.noun} matches no finding${cause}.`,
        unnecessary: !missed,
        fixes: () =>
          missed
            ? [...respellings(entry, project), removal(file, entry)]
            : [removal(file, entry), ...(dead.length > 1 ? [pruneAll] : [])],
      };
    }
  }),
};

/** An entry that another rule explains better is left to that rule. */
function isUnused(entry: SelectorEntry, { project, now }: RuleContext): boolean {
  if (!entry.sound || isExpired(entry, now)) return false;
  const { matches, nearMisses } = project.selections.of(entry);
  if (matches.length > 0 || unexpandedPattern(entry, project)) return false;
  if (nearMisses.length > 0 && isShort(scannerPathOf(entry.artifactPath ?? "", project))) return false;
  return project.coverage.reachOf(entry.artifactPath) !== "unknown";
}
