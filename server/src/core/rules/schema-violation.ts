import type { Validated, Violation } from "../../schema/validate";
import { parses } from "../../syntax/tree";
import { changeTo, renameTo } from "../fixes";
import type { Fix, Problem, Rule } from "../rule";

export const schemaViolation: Rule = {
  code: "schema-violation",
  severity: "error",
  what: "Reports what the format's schema forbids: a wrong type or value, a missing key, or a key that is not allowed.",
  why: "The file's consumer rejects the file, or silently drops the record.",
  safelyFixes: "the letter case of a value, and quotes around a number or boolean, in ground truth and databases",
  example: `
--- .skill-veil/policy.yaml
overrides:
  - rule_id: SKILL_REMOTE_EXEC
    action: Block
            ^^^^^ schema-violation
    reason: Never acceptable here`,
  check: { document: problemsOf },
};

function problemsOf({ document, violations, lenient }: Validated): Problem[] {
  // What recovery makes of broken text is a guess.
  return parses(document) ? violations.map((violation) => problemOf(violation, lenient ? "safe" : "review")) : [];
}

function problemOf({ path, part, message, likelyKey, likelyValue }: Violation, whenCertain: Fix["safety"]): Problem {
  const fixes = (): Fix[] => {
    if (likelyKey) return [renameTo(path, likelyKey)];
    return likelyValue ? [changeTo(path, likelyValue.value, likelyValue.certain ? whenCertain : "review")] : [];
  };
  return { at: path, part, message, fixes };
}
