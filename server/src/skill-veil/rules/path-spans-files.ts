import type { Rule } from "../../core/rule";
import { count, quote, someOf } from "../../base/quote";
import { filesOf } from "../findings/evidence";
import { onEntries, respellings } from "./entries";
import { reportOn } from "./examples";

export const pathSpansFiles: Rule = {
  code: "path-spans-files",
  severity: "warning",
  what: "Reports a path that matches findings in different files.",
  why: "A suffix matches every file that ends with it, so the entry also hides findings that nobody reviewed.",
  example: `
${reportOn(["./a/tools/deploy/SKILL.md", "./b/tools/deploy/SKILL.md"])}
--- .skill-veil/waivers.yaml
waivers:
  - artifact_path: tools/deploy/SKILL.md
                   ^^^^^^^^^^^^^^^^^^^^^ path-spans-files
    reason: The installer is pinned`,
  check: onEntries((entry, around) => {
    const matches = entry.artifactPath === undefined ? [] : around.project.selections.of(entry).matches;
    const files = matches.length < 2 ? [] : filesOf(matches);
    if (files.length < 2) return undefined;
    return {
      at: [...entry.at, "artifact_path"],
      message: `This path matches findings in ${count(files.length, "file")}: ${someOf(files, quote)}.`,
      fixes: () => respellings(entry, around),
    };
  }),
};
