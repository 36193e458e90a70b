import type { Rule } from "../../core/rule";
import { isExpired } from "../files/selector-file";
import { formatDate } from "../files/timestamp";
import { onEntries, removal } from "./entries";
import { renewal } from "./renewal";

export const expiredEntry: Rule = {
  code: "expired-entry",
  severity: "warning",
  what: "Reports a waiver or override that is past its expiry.",
  why: "It no longer applies, and its findings are back.",
  example: `
--- .skill-veil/waivers.yaml
waivers:
  - rule_id: SKILL_REMOTE_EXEC
    reason: Until the installer is signed
    expires_at: 2020-06-30T00:00:00Z
                ^^^^^^^^^^^^^^^^^^^^ expired-entry`,
  check: onEntries((entry, { file, now }) =>
    entry.expiry && isExpired(entry, now)
      ? {
          at: [...entry.at, "expires_at"],
          message: `This ${file.noun} expired on ${formatDate(entry.expiry.milliseconds)} and no longer applies.`,
          fixes: () => [removal(file, entry), renewal(entry, now)],
        }
      : undefined,
  ),
};
