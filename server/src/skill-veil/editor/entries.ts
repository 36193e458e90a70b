// The entries of waiver, policy and baseline files, seen alike.

import type { Location } from "../../core/results";
import { spanOf } from "../../syntax/region";
import type { Baseline, BaselineEntry } from "../files/baseline";
import { withoutSecret, type Finding } from "../files/finding";
import type { SelectorEntry, SelectorFile } from "../files/selector-file";
import type { AuditedFinding } from "../join/audit";
import type { PlacedFinding } from "../join/evidence";
import type { Project } from "../join/project";

export type SuppressionFile = SelectorFile | Baseline;
export type SuppressionEntry = SelectorEntry | BaselineEntry;

export interface FiledEntry {
  readonly owner: SuppressionFile;
  readonly entry: SuppressionEntry;
}

export function filed(owner: SuppressionFile | undefined, entries: readonly SuppressionEntry[]): FiledEntry[] {
  return owner ? entries.map((entry) => ({ owner, entry })) : [];
}

/** Waivers first, as the scanner applies them. */
export function suppressorsOf({ verdict, audit }: AuditedFinding): FiledEntry[] {
  return [...filed(audit.waivers, verdict.waivers), ...filed(audit.baseline, verdict.pins)];
}

export function locationOf({ owner, entry }: FiledEntry): Location {
  return { file: owner.file, span: spanOf(owner, [owner.listKey, entry.index], "head") };
}

export function nounOf(owner: SuppressionFile): string {
  return owner.format === "baseline" ? "baseline entry" : owner.noun;
}

/** A baseline copies the finding's own reason, which can quote the matched text. */
export function reasonOf({ entry }: FiledEntry, { matchValue, category }: Finding): string {
  return withoutSecret(entry.reason ?? "", matchValue, category);
}

/** Whether or not the entry has expired. */
export function findingsOf({ owner, entry }: FiledEntry, project: Project): readonly PlacedFinding[] {
  if (!entry.sound) return [];
  return owner.format === "baseline" ? project.baselineMatch.findingsOf(entry) : project.selections.of(entry).matches;
}
