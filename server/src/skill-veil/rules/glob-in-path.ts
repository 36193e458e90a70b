import type { Rule } from "../../core/rule";
import { quote } from "../../base/quote";
import { unexpandedPattern } from "../verdicts/path-faults";
import { onEntries, removal } from "./entries";

export const globInPath: Rule = {
  code: "glob-in-path",
  severity: "warning",
  what: "Reports a path that is a glob or a folder.",
  why: "The scanner expands neither, so the entry applies to no file. Each file needs an entry of its own.",
  example: `
--- .skill-veil/waivers.yaml
waivers:
  - artifact_path: skills/**/SKILL.md
                   ^^^^^^^^^^^^^^^^^^ glob-in-path
    reason: Vendored`,
  check: onEntries((entry, { file, project }) => {
    const pattern = unexpandedPattern(entry, project);
    if (!pattern) return undefined;
    return {
      at: [...entry.at, "artifact_path"],
      message: `${quote(entry.artifactPath ?? "")} is a ${pattern}, which the scanner does not expand. Write one ${file.noun} for each file.`,
      fixes: () => [removal(file, entry)],
    };
  }),
};
