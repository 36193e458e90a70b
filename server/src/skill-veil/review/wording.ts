// Entries in words.

import { oneLine, quote } from "../../base/quote";
import { withoutSecret } from "../files/finding";
import type { Selector } from "../files/selector-file";
import { formatTimestamp } from "../files/timestamp";
import type { PlacedFinding } from "../findings/evidence";

/** Such as `RULE in every file`. */
export function selectorInWords({ ruleId, artifactPath, context }: Selector): string {
  const rule = ruleId === undefined ? "every rule" : oneLine(ruleId, 100);
  const where = artifactPath === undefined ? "every file" : quote(artifactPath);
  return `${rule} in ${where}${context === undefined ? "" : ` (context ${oneLine(context)})`}`;
}

export function termInWords(end: number): string {
  return end === Infinity ? "without expiry" : `until ${formatTimestamp(end).replace("T00:00:00Z", "")}`;
}

/** What a person wrote about findings can quote their matched text. */
export function withoutSecretsOf(findings: readonly PlacedFinding[], text: string): string {
  return findings.reduce((rest, { finding }) => withoutSecret(rest, finding.matchValue, finding.category), text);
}
