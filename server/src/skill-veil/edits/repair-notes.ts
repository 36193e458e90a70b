// What a repair says of the entries that it has changed, and of those that it has left.

import { groupBy } from "../../base/groups";
import { count, quote } from "../../base/quote";
import type { FiledEntry, SuppressionFile } from "../files/entries";
import type { SelectorEntry, SelectorFile } from "../files/selector-file";
import type { PlacedFinding } from "../findings/evidence";
import type { UnjudgedEntry } from "../moves/drift";
import { nameMoves } from "../moves/named-moves";
import { whereaboutsOf } from "../moves/whereabouts";
import type { Project } from "../verdicts/project";

export interface RepairNote extends FiledEntry {
  /**
   * "review", "dead" and "kept" leave the entry as it is. "kept" means that it matches nothing, but cannot be shown to
   * be dead.
   */
  readonly outcome: "repaired" | "removed" | "review" | "dead" | "kept";
  /** How many entries the note stands for. */
  readonly entries: number;
  readonly message: string;
  /** The findings that a person may accept for it. */
  readonly candidates: readonly PlacedFinding[];
  /** The entry still matches, so no diagnostic tells of it. */
  readonly isPathReused?: boolean;
}

export function summaryOfRepair(notes: readonly RepairNote[]): string {
  const words = { repaired: "repaired", removed: "removed", review: "left for review", dead: "dead", kept: "kept" };
  const parts = Object.entries(words).flatMap(([outcome, word]) => {
    const total = notes.reduce((sum, note) => sum + (note.outcome === outcome ? note.entries : 0), 0);
    return total > 0 ? `${count(total, "entry", "entries")} ${word}` : [];
  });
  return `${parts.join(", ") || "Nothing to repair"}.`;
}

/** One for each folder or file that has moved. */
export function notesOnFollowing(
  owner: SelectorFile,
  paths: ReadonlyMap<SelectorEntry, string>,
  project: Project,
): RepairNote[] {
  const files = [...paths].map(([entry, now]) => {
    const written = entry.artifactPath ?? "";
    return { entry, written, now, formerPath: whereaboutsOf(project, written).formerPath };
  });
  const moves = nameMoves(project.snapshot, files);
  return [...groupBy(files, ({ written }) => JSON.stringify(moves.get(written))).values()].map((alike) => {
    const { entry, written, now } = alike[0] as (typeof files)[number];
    const { from = "", to = "" } = moves.get(written) ?? {};
    const message =
      alike.length === 1
        ? `This ${owner.noun} follows its file to ${quote(now)}.`
        : from === to
          ? `${count(alike.length, owner.noun)} get the report's spelling of their paths.`
          : `${count(alike.length, owner.noun)} follow their files from ${quote(from)} to ${quote(to)}.`;
    return { ...noteOn(owner, entry, "repaired", message), entries: alike.length };
  });
}

/** One for each cause, since a sparse checkout can leave out thousands of files. */
export function notesOnKept(owner: SuppressionFile, kept: readonly UnjudgedEntry<FiledEntry["entry"]>[]): RepairNote[] {
  return [...groupBy(kept, ({ cause }) => cause)].map(([cause, alike]) => {
    const { entry } = alike[0] as (typeof kept)[number];
    const { length } = alike;
    const subject = length > 1 ? `This entry and ${count(length - 1, "other")} match` : "This entry matches";
    return { ...noteOn(owner, entry, "kept", `${subject} no finding, but ${cause}.`), entries: length };
  });
}

export function noteOn(
  owner: SuppressionFile,
  { index }: FiledEntry["entry"],
  outcome: RepairNote["outcome"],
  message: string,
): RepairNote {
  // The drift may hold the entries of an earlier text, with other reasons.
  return { owner, entry: owner.entries[index] as FiledEntry["entry"], outcome, entries: 1, message, candidates: [] };
}
