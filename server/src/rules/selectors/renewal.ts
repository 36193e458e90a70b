// The fix that the two rules on expiry share.
import type { SelectorEntry } from "../../formats/skill-veil/selector-file";
import { expiryAfter, usualTermInDays } from "../../formats/skill-veil/timestamp";
import type { Fix } from "../rule";

export function renewal({ at }: SelectorEntry, now: number): Fix {
  const value = expiryAfter(usualTermInDays, now);
  return {
    title: `Renew for ${usualTermInDays} days`,
    safety: "review",
    changes: [{ kind: "set", path: [...at, "expires_at"], value }],
  };
}
