import type { Rule } from "../../core/rule";
import { hasSelector } from "../files/selector-file";
import { onEntries, removal } from "./entries";

export const noSelector: Rule = {
  code: "no-selector",
  severity: "error",
  what: "Reports a waiver or override without a rule_id, artifact_path or context.",
  why: "The scanner rejects the whole file and aborts the scan.",
  example: `
--- .skill-veil/waivers.yaml
waivers:
  - reason: Reviewed
    ^^^^^^^^^^^^^^^^ no-selector`,
  check: onEntries((entry, { file }) =>
    hasSelector(entry)
      ? undefined
      : {
          at: entry.at,
          part: "head",
          message: `This ${file.noun} needs a rule_id, artifact_path or context. The scanner rejects the whole file without one.`,
          fixes: () => [removal(file, entry)],
        },
  ),
};
