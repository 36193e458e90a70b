// The entries of waiver, policy and baseline files, seen alike.
import type { Baseline, BaselineEntry } from "../../formats/skill-veil/baseline";
import { withoutSecret, type Finding } from "../../formats/skill-veil/finding";
import type { SelectorEntry, SelectorFile } from "../../formats/skill-veil/selector-file";
import { spanOf } from "../../syntax/region";
import type { Verdict } from "../../workspace/audit";
import type { Reported } from "../../workspace/evidence";
import type { Project } from "../../workspace/project";
import type { Location } from "../results";
import type { Subject } from "../subject";

export type SuppressionFile = SelectorFile | Baseline;
export type Entry = SelectorEntry | BaselineEntry;

export interface FiledEntry {
  readonly owner: SuppressionFile;
  readonly entry: Entry;
}

export function isSuppressionFile(subject: Subject | undefined): subject is SuppressionFile {
  return subject !== undefined && "listKey" in subject;
}

export function filed(owner: SuppressionFile | undefined, entries: readonly Entry[]): FiledEntry[] {
  return owner ? entries.map((entry) => ({ owner, entry })) : [];
}

/** Waivers first, as the scanner applies them. */
export function suppressorsOf({ waivers, pins }: Verdict, project: Project): FiledEntry[] {
  return [...filed(project.waivers, waivers), ...filed(project.baseline, pins)];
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
export function findingsOf({ owner, entry }: FiledEntry, project: Project): readonly Reported[] {
  if (!entry.sound) return [];
  return owner.format === "baseline" ? project.baselineMatch.findingsOf(entry) : project.selections.of(entry).matches;
}
