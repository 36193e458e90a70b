import type { Rule } from "../../core/rule";
import { onEntries, removal } from "./entries";

export const duplicateEntry: Rule = {
  code: "duplicate-entry",
  severity: "error",
  what: "Reports an entry with the same rule id, path, context and expiry as an earlier one. The rule id's letter case makes no difference, nor does an override's action.",
  why: "The scanner rejects the whole file and aborts the scan.",
  safelyFixes: "a repeated waiver that also has the same reason",
  example: `
--- .skill-veil/waivers.yaml
waivers:
  - rule_id: SKILL_REMOTE_EXEC
    reason: Reviewed
  - rule_id: SKILL_REMOTE_EXEC
    ^^^^^^^^^^^^^^^^^^^^^^^^^^ duplicate-entry
    reason: Reviewed`,
  check: onEntries((entry, { file }) => {
    const { repeats } = entry;
    if (!repeats) return undefined;
    // Another reason is worth keeping, and the place of an override decides ties.
    const losesNothing = repeats.reason === entry.reason && file.format === "waivers";
    return {
      at: entry.at,
      part: "head",
      message: `This ${file.noun} repeats the selectors and expiry of an earlier one, so the scanner rejects the whole file.`,
      related: [{ at: repeats.at, part: "head", message: `The earlier ${file.noun}.` }],
      fixes: () => [removal(file, entry, losesNothing ? "safe" : "review")],
    };
  }),
};
