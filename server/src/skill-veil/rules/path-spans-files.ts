import type { Rule } from "../../core/rule";
import { remembered } from "../../base/groups";
import { count, listOf, quote } from "../../base/quote";
import { identityOf } from "../findings/evidence";
import type { Selection } from "../verdicts/selection";
import { onFiles, respellings } from "./entries";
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
  check: onFiles(function* (around) {
    // Entries that differ only in their expiry select the same findings.
    const filesOf = new Map<Selection, string[]>();
    for (const entry of around.file.entries) {
      if (entry.malformed || entry.artifactPath === undefined) continue;
      const selection = around.project.selections.of(entry);
      const { matches } = selection;
      if (matches.length < 2) continue;
      const files = remembered(filesOf, selection, () => [
        ...new Map(matches.flatMap(({ where }) => (where ? [[identityOf(where), where.path.text]] : []))).values(),
      ]);
      if (files.length < 2) continue;
      const named = files.slice(0, 3).map(quote);
      yield {
        at: [...entry.at, "artifact_path"],
        message: `This path matches findings in ${count(files.length, "file")}: ${listOf(files.length > 3 ? [...named, "more"] : named, "and")}.`,
        fixes: () => respellings(entry, around),
      };
    }
  }),
};
