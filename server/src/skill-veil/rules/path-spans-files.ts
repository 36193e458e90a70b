import type { Rule } from "../../core/rule";
import { count, listOf, quote } from "../../syntax/quote";
import { identityOf } from "../join/evidence";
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
    if (entry.artifactPath === undefined) return undefined;
    const { matches } = around.project.selections.of(entry);
    if (matches.every(({ where }) => where === matches[0]?.where)) return undefined;
    const files = new Map(matches.flatMap(({ where }) => (where ? [[identityOf(where), where.path.text]] : [])));
    if (files.size < 2) return undefined;
    const named = [...files.values()].slice(0, 3).map(quote);
    return {
      at: [...entry.at, "artifact_path"],
      message: `This path matches findings in ${count(files.size, "file")}: ${listOf(files.size > 3 ? [...named, "more"] : named, "and")}.`,
      fixes: () => respellings(entry, around),
    };
  }),
};
