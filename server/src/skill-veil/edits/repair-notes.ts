// What a repair says of the entries that it has changed, and of those that it has left.

import { groupBy } from "../../base/groups";
import { count, quote } from "../../base/quote";
import type { FiledEntry, SuppressionFile } from "../files/entries";
import type { SelectorEntry, SelectorFile } from "../files/selector-file";
import type { PlacedFinding } from "../findings/evidence";
import type { UnjudgedEntry } from "../moves/drift";
import { nameMove } from "../moves/whereabouts";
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
  const moveOf = ([{ artifactPath = "" }, now]: [SelectorEntry, string]): string => {
    const { from, to } = nameMove(project, artifactPath, now);
    return from === to
      ? "get the report's spelling of their paths"
      : `follow their files from ${quote(from)} to ${quote(to)}`;
  };
  return [...groupBy(paths, moveOf)].map(([move, alike]) => {
    const [entry, now] = alike[0] as [SelectorEntry, string];
    const message =
      alike.length === 1
        ? `This ${owner.noun} follows its file to ${quote(now)}.`
        : `${count(alike.length, owner.noun)} ${move}.`;
    return noteOn(owner, entry, "repaired", message, alike.length);
  });
}

/** One for each cause, since a sparse checkout can leave out thousands of files. */
export function notesOnKept(owner: SuppressionFile, kept: readonly UnjudgedEntry<FiledEntry["entry"]>[]): RepairNote[] {
  return [...groupBy(kept, ({ cause }) => cause)].map(([cause, alike]) => {
    const { entry } = alike[0] as (typeof kept)[number];
    const { length } = alike;
    const subject = length > 1 ? `This entry and ${count(length - 1, "other")} match` : "This entry matches";
    return noteOn(owner, entry, "kept", `${subject} no finding, but ${cause}.`, length);
  });
}

export function noteOn(
  owner: SuppressionFile,
  { index }: FiledEntry["entry"],
  outcome: RepairNote["outcome"],
  message: string,
  entries = 1,
): RepairNote {
  // The drift may hold the entries of an earlier text, with other reasons.
  return { owner, entry: owner.entries[index] as FiledEntry["entry"], outcome, entries, message, candidates: [] };
}
