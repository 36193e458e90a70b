import { removalOf, setTo } from "../../core/fixes";
import type { Rule } from "../../core/rule";
import { isFingerprint } from "../files/fingerprint";

export const malformedFingerprint: Rule = {
  code: "malformed-fingerprint",
  severity: "warning",
  what: "Reports a fingerprint that is not 64 lower-case hex digits.",
  why: "The scanner accepts the entry, but compares fingerprints exactly, so it never matches.",
  example: `
--- .skill-veil/baseline.yaml
entries:
  - fingerprint: ${"AB".repeat(32)}
                 ${"^".repeat(64)} malformed-fingerprint
    rule_id: SKILL_OBFUSCATION
    reason: Encoded text`,
  check: {
    *baseline({ entries }) {
      for (const { index, fingerprint = "", sound } of entries) {
        if (!sound || isFingerprint(fingerprint)) continue;
        const path = ["entries", index, "fingerprint"];
        const value = fingerprint.trim().toLowerCase();
        yield {
          at: path,
          message: "A fingerprint is 64 lower-case hex digits. This one never matches.",
          fixes: () => [
            isFingerprint(value) && entries.every((other) => other.fingerprint !== value)
              ? setTo("Write it as the scanner does", path, value)
              : removalOf("Remove this entry", "entries", [{ index }]),
          ],
        };
      }
    },
  },
};
