import type { Rule } from "../../core/rule";
import { count, quote } from "../../base/quote";
import { isShort, scannerPathOf, unexpandedPattern } from "../verdicts/path-faults";
import { onEntries, respellings } from "./entries";

export const shortRelativePath: Rule = {
  code: "short-relative-path",
  severity: "warning",
  what: "Reports a relative path with fewer than three components. A leading dot counts as one. It is an info where a report shows that the path does match.",
  why: "The scanner matches by suffix only from three components up. A shorter path matches only a finding spelled exactly so, and a scan of `.` spells every path with a leading `./`.",
  example: `
--- deploy/SKILL.md
# Deploy
--- .skill-veil/waivers.yaml
waivers:
  - rule_id: SKILL_REMOTE_EXEC
    artifact_path: deploy/SKILL.md
                   ^^^^^^^^^^^^^^^ short-relative-path
    reason: The installer is pinned`,
  check: onEntries((entry, around) => {
    const { project, file } = around;
    if (entry.artifactPath === undefined) return undefined;
    const path = scannerPathOf(entry.artifactPath, project);
    if (!isShort(path) || unexpandedPattern(entry, project)) return undefined;
    const { matches, nearMisses } = project.selections.of(entry);
    const spelledSo =
      matches.some(({ where }) => where) ||
      (nearMisses.length === 0 && project.selections.pathsLike(path.text).matching.size > 0);
    const missed = nearMisses[0]?.where?.path.text;
    const consequence = spelledSo
      ? "The report spells it so, but a scan started with another path would not."
      : missed === undefined
        ? 'A scan of "." starts every path with "./".'
        : `The report has ${quote(missed)}, so this ${file.noun} does not apply to it.`;
    return {
      at: [...entry.at, "artifact_path"],
      message: `${quote(path.text)} has ${count(path.length, "component")}. Under three, a path matches only a finding spelled exactly the same. ${consequence}`,
      severity: spelledSo ? "info" : undefined,
      fixes: () => (spelledSo ? [] : respellings(entry, around)),
    };
  }),
};
