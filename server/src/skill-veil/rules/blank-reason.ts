import type { Problem, Rule } from "../../core/rule";
import type { Path } from "../../syntax/tree";
import { isBlank } from "../files/load";
import { onEntries } from "./entries";

export const blankReason: Rule = {
  code: "blank-reason",
  severity: "error",
  what: "Reports a blank reason, and in a baseline also a blank fingerprint or rule id.",
  why: "The scanner rejects the whole file and aborts the scan.",
  example: `
--- .skill-veil/waivers.yaml
waivers:
  - rule_id: SKILL_REMOTE_EXEC
    reason: " "
            ^^^ blank-reason`,
  check: {
    ...onEntries(({ at, reason }) => (isBlank(reason ?? "") ? blank(at, "reason") : undefined)),
    *baseline({ entries, malformedEntries }) {
      for (const { index, sound, fingerprint, ruleId, reason } of entries) {
        if (sound || malformedEntries.has(index)) continue;
        for (const [key, value = ""] of Object.entries({ fingerprint, rule_id: ruleId, reason })) {
          if (isBlank(value)) yield blank(["entries", index], key);
        }
      }
    },
  },
};

function blank(entry: Path, key: string): Problem {
  return { at: [...entry, key], message: `The ${key} is blank, so the scanner rejects the whole file.` };
}
