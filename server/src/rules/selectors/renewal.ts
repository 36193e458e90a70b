// The fix that the two rules on expiry share.
import type { SelectorEntry } from "../../formats/skill-veil/selector-file";
import { expiryAfter, usualTermInDays } from "../../formats/skill-veil/timestamp";
import { setTo } from "../fixes";
import type { Fix } from "../rule";

export function renewal({ at }: SelectorEntry, now: number): Fix {
  return setTo(`Renew for ${usualTermInDays} days`, [...at, "expires_at"], expiryAfter(usualTermInDays, now));
}
