import { schemaAt } from "../../schema/schema";
import type { Validated } from "../../schema/validate";
import { quote } from "../../base/quote";
import { parses, repeatedKeys } from "../../syntax/tree";
import type { Problem, Rule } from "../rule";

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
  check: { document: repeatsIn },
};

function repeatsIn({ document, schema }: Validated): Problem[] {
  if (!document.mayRepeatKeys || !parses(document)) return [];
  return repeatedKeys(document).map(({ path, first, repeat }): Problem => {
    const noun = schemaAt(schema, path)?.lastKeyWins;
    return {
      at: { start: repeat.key.start, end: repeat.key.end },
      message: noun
        ? `The ${noun} ${quote(repeat.name)} occurs twice here, and only the last one counts.`
        : `The key ${quote(repeat.name)} occurs twice in this object.`,
      severity: noun ? "warning" : undefined,
      related: [{ at: { start: first.key.start, end: first.key.end }, message: "Its first occurrence." }],
    };
  });
}
