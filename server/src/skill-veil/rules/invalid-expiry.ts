import { changeTo } from "../../core/fixes";
import type { Rule } from "../../core/rule";
import { quote } from "../../base/quote";
import { parseTimestamp } from "../files/timestamp";
import { onEntries } from "./entries";

export const invalidExpiry: Rule = {
  code: "invalid-expiry",
  severity: "error",
  what: "Reports an expiry that the scanner cannot read, such as a date alone or a time without a zone.",
  why: "The scanner rejects the whole file and aborts the scan.",
  example: `
--- .skill-veil/waivers.yaml
waivers:
  - rule_id: SKILL_REMOTE_EXEC
    reason: Until the installer is signed
    expires_at: 2099-06-30
                ^^^^^^^^^^ invalid-expiry`,
  check: onEntries(({ at, expiresAt, expiry }) => {
    if (expiresAt === undefined || expiry) return undefined;
    const path = [...at, "expires_at"];
    const written = expiresAt.trim();
    const completed = [
      `${written}T00:00:00Z`,
      `${written}Z`,
      `${written}:00Z`,
      `${written}:00`,
      written.replace(/Z$/i, ":00Z"),
    ];
    const value = completed.find(parseTimestamp);
    return {
      at: path,
      message: `The scanner cannot read ${quote(expiresAt)} and rejects the whole file. It needs a real date, a time with seconds, and a zone, such as ${value === undefined ? "2030-01-31T00:00:00Z" : quote(value)}.`,
      fixes: () => (value === undefined ? [] : [changeTo(path, value)]),
    };
  }),
};
