import type { Validated } from "../../formats/schema/validate";
import { quote } from "../../syntax/quote";
import { parses, repeatedKeys } from "../../syntax/tree";
import type { Problem, Rule } from "../rule";
import { onWholeFiles } from "./documents";

export const duplicateKey: Rule = {
  code: "duplicate-key",
  severity: "error",
  what: "Reports a key that occurs twice in one object. In a predicate database a repeated backend is a warning, and a repeated machine is legal.",
  why: "The scanner rejects such a file. Other readers keep one value and silently lose the other.",
  example: `
--- .skill-veil/waivers.yaml
waivers:
  - rule_id: SKILL_REMOTE_EXEC
    reason: Reviewed
    reason: Pinned installer
    ^^^^^^ duplicate-key`,
  check: {
    ...onWholeFiles(repeatsIn),
    "predicate-machine": repeatsIn,
    "predicate-entry": (entry) => repeatsIn(entry, "results"),
  },
};

function repeatsIn({ document }: Validated, backendsKey?: unknown): Problem[] {
  if (!document.mayRepeatKeys || !parses(document)) return [];
  return repeatedKeys(document).map(({ path, first, repeat }): Problem => {
    const isBackend = path.length === 1 && path[0] === backendsKey;
    return {
      at: { start: repeat.key.start, end: repeat.key.end },
      message: isBackend
        ? `The backend ${quote(repeat.name)} has two results for this predicate, and only the last one counts.`
        : `The key ${quote(repeat.name)} occurs twice in this object.`,
      severity: isBackend ? "warning" : undefined,
      related: [{ at: { start: first.key.start, end: first.key.end }, message: "Its first occurrence." }],
    };
  });
}
