// The fix that the two rules on expiry share.

import { setTo } from "../../core/fixes";
import type { Fix } from "../../core/rule";
import type { SelectorEntry } from "../files/selector-file";
import { expiryAfter, usualTermInDays } from "../files/timestamp";

export function renewal({ at }: SelectorEntry, now: number): Fix {
  return setTo(`Renew for ${usualTermInDays} days`, [...at, "expires_at"], expiryAfter(usualTermInDays, now));
}
