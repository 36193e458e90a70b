// Entries in words.

import { count, oneLine, quote, someOf } from "../../base/quote";
import { folderOf, isInside, nameOf, type Renaming } from "../../core/paths";
import { findingSeverities, withoutSecret, type FindingSeverity } from "../files/finding";
import type { Selector } from "../files/selector-file";
import { formatTimestamp } from "../files/timestamp";
import type { PlacedFinding } from "../findings/evidence";

/** Such as `RULE in every file`. */
export function selectorInWords({ ruleId, artifactPath, context }: Selector): string {
  const rule = ruleId === undefined ? "every rule" : oneLine(ruleId, 100);
  const where = artifactPath === undefined ? "every file" : quote(artifactPath);
  return `${rule} in ${where}${context === undefined ? "" : ` (context ${oneLine(context)})`}`;
}

export function gravestAmong(findings: readonly PlacedFinding[]): FindingSeverity | undefined {
  return findingSeverities.findLast((level) => findings.some(({ finding }) => finding.severity === level));
}

export function termInWords(end: number): string {
  return end === Infinity ? "without expiry" : `until ${formatTimestamp(end).replace("T00:00:00Z", "")}`;
}

/** What a person wrote about findings can quote their matched text. */
export function withoutSecretsOf(findings: readonly PlacedFinding[], text: string): string {
  return findings.reduce((rest, { finding }) => withoutSecret(rest, finding.matchValue, finding.category), text);
}

/** One line for all entries that only followed their files, with moves such as "skills/a → team/a". */
export function movesInWords(followed: readonly Renaming[], spell: (path: string) => string): string {
  const moves = new Set(followed.map(renamedPartOf).map(({ from, to }) => `${spell(from)} → ${spell(to)}`));
  const files = count(new Set(followed.map(({ to }) => to)).size, "file");
  return `${count(followed.length, "entry", "entries")} only followed ${files} that moved: ${someOf([...moves])}.`;
}

/** The file or folder that was renamed: both paths without the names that they end in alike. */
function renamedPartOf({ from, to }: Renaming): Renaming {
  const [oldFolder, newFolder] = [folderOf(from), folderOf(to)];
  const isFolderRenamed =
    nameOf(from) === nameOf(to) && !isInside(oldFolder, newFolder) && !isInside(newFolder, oldFolder);
  return isFolderRenamed ? renamedPartOf({ from: oldFolder, to: newFolder }) : { from, to };
}
