// Mends a project's entries where the findings prove how, and says what is left for a person to decide.

import { hash } from "node:crypto";
import { editOf } from "../../core/actions";
import type { FileEdit, Refusal } from "../../core/results";
import type { Change } from "../../syntax/change";
import { groupBy, remembered } from "../../base/groups";
import { count, quote } from "../../base/quote";
import type { Baseline, BaselineEntry } from "../files/baseline";
import type { FiledEntry, SuppressionFile } from "../files/entries";
import { isBlank } from "../files/load";
import { repeatKey, type SelectorEntry, type SelectorFile } from "../files/selector-file";
import type { PlacedFinding } from "../findings/evidence";
import { causeOfDrift, driftedByCause, whyAmbiguous, whyPathReused, whyStale, whyUnused } from "../moves/causes";
import { reachOf } from "../moves/dead-entries";
import { driftOf, type DriftedEntry, type UnjudgedEntry } from "../moves/drift";
import { mostOffered } from "../moves/fingerprint-search";
import { nameMoves } from "../moves/named-moves";
import { entriesOfReusedPaths } from "../moves/reused-paths";
import { isPrunable, unmatchedEntriesOf, type UnusedEntry } from "../moves/unused";
import { whereaboutsOf } from "../moves/whereabouts";
import { wholeSpelling } from "../verdicts/narrowest";
import type { Project } from "../verdicts/project";
import { repointing } from "./amend";
import { changesFor, rekeyingOf, type Rekeying } from "./rekeying";

export interface RepairOptions {
  /** Which of the dead entries to remove. */
  readonly prune?: boolean | ((dead: FiledEntry) => boolean);
  /** These get baseline entries of their own in the same edit, so no other is offered to them. */
  readonly beingBaselined?: ReadonlySet<PlacedFinding>;
  /** The pairs that a person has reviewed. */
  readonly accept?: readonly string[];
}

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

export interface Repair {
  readonly edits: readonly FileEdit[];
  readonly notes: readonly RepairNote[];
  /** Those of `accept` that were on offer. */
  readonly accepted: readonly string[];
}

export interface FileRepair {
  readonly owner: SuppressionFile;
  readonly changes: readonly Change[];
  readonly notes: readonly RepairNote[];
  readonly accepted: readonly string[];
}

export function repair(project: Project, options: RepairOptions = {}): Repair | Refusal {
  const parts = plannedRepairs(project, options);
  if ("refusal" in parts) return parts;
  // The baseline is written last. Outside git it is the proof of a move, which a rerun needs if this run is cut short.
  const edits = parts.toReversed().flatMap(({ owner, changes }) => (changes.length > 0 ? editOf(owner, changes) : []));
  return (
    edits.find((edit) => "refusal" in edit) ?? {
      edits: edits.filter((edit) => "edits" in edit),
      notes: parts.flatMap(({ notes }) => notes),
      accepted: parts.flatMap(({ accepted }) => accepted),
    }
  );
}

export function plannedRepairs(project: Project, options: RepairOptions): FileRepair[] | Refusal {
  const owners = [project.baseline, project.waivers, project.policy].flatMap((owner) => owner ?? []);
  const broken = owners.find(({ wellFormed, document }) => !wellFormed && !isBlank(document.text));
  if (broken) return { refusal: `${project.nameOf(broken.file.path)} has errors. Mend it first.` };
  return owners.map((owner) =>
    owner.format === "baseline" ? repairBaseline(owner, project, options) : repairSelectors(owner, project, options),
  );
}

/** The token that `repair --accept` takes: 12 hex digits for the entry, and 12 for the finding. */
export function pairOf(entry: BaselineEntry | SelectorEntry, { finding }: PlacedFinding): string {
  const id = "at" in entry ? hash("sha256", `${entry.at[0]} ${repeatKey(entry)}`) : (entry.fingerprint ?? "");
  return `${id.slice(0, 12)}:${finding.fingerprint.slice(0, 12)}`;
}

export function summaryOfRepair(notes: readonly RepairNote[]): string {
  const words = { repaired: "repaired", removed: "removed", review: "left for review", dead: "dead", kept: "kept" };
  const parts = Object.entries(words).flatMap(([outcome, word]) => {
    const total = notes.reduce((sum, note) => sum + (note.outcome === outcome ? note.entries : 0), 0);
    return total > 0 ? `${count(total, "entry", "entries")} ${word}` : [];
  });
  return `${parts.join(", ") || "Nothing to repair"}.`;
}

function repairBaseline(owner: Baseline, project: Project, options: RepairOptions): FileRepair {
  const { accept, beingBaselined } = options;
  const drift = driftOf(project);
  const notes = driftedByCause(drift).map((alike) => {
    const first = alike[0] as DriftedEntry;
    const message = `${count(alike.length, "entry", "entries")} hid nothing, because ${causeOfDrift(first)}.`;
    return { ...noteOn(owner, first.entry, "repaired", message), entries: alike.length };
  });
  const rekeyings: Rekeying[] = [...drift.drifted.values()].flat().map(rekeyingOf);
  const dead: BaselineEntry[] = [];
  const accepted: string[] = [];
  const asked = new Set(accept);
  const kept = [...drift.unjudged];
  const offer = (entry: BaselineEntry, all: readonly PlacedFinding[], message: string): void => {
    const chosen = all.find((candidate) => asked.has(pairOf(entry, candidate)));
    if (!chosen)
      return void notes.push({ ...noteOn(owner, entry, "review", message), candidates: all.slice(0, mostOffered) });
    rekeyings.push({ entry, finding: chosen.finding });
    accepted.push(pairOf(entry, chosen));
    notes.push(noteOn(owner, entry, "repaired", "Re-keyed as you asked."));
  };
  const isOpen = (reported: PlacedFinding): boolean => !beingBaselined?.has(reported);
  const bury = (entry: BaselineEntry, message: string): void => {
    const note = noteOnDead({ owner, entry }, message, options);
    if (note.outcome === "removed") dead.push(entry);
    notes.push(note);
  };
  for (const [entry, candidates] of entriesOfReusedPaths(project, owner))
    offer(entry, candidates, whyPathReused(candidates));
  for (const each of drift.ambiguous) {
    const { entry, candidates } = each;
    if (candidates.some(isOpen) || reachOf(project, entry.artifactPath, entry.ruleId).kind === "unknown")
      offer(entry, candidates, whyAmbiguous(each));
    else bury(entry, "The finding that it may have belonged to gets an entry of its own.");
  }
  // As far as we can tell: none of its fingerprints can be recomputed.
  const isOfAnotherScanner =
    project.baselineMatch.unmatched.length === owner.entries.length && drift.drifted.size === 0;
  const unwaived = new Map<readonly PlacedFinding[], PlacedFinding[]>();
  for (const each of drift.stale) {
    const { entry, whyKept } = each;
    const successors = remembered(unwaived, each.successors, () =>
      each.successors
        .filter((reported) => isOpen(reported) && project.audit.stateOf(reported) !== "waived")
        .slice(0, mostOffered),
    );
    const message = whyStale({ ...each, successors });
    if (successors.length > 0) offer(entry, successors, message);
    else if (isOfAnotherScanner && each.successors.some(isOpen))
      kept.push({ entry, cause: "a waived finding in its file may be its own" });
    else if (whyKept !== undefined) kept.push({ entry, cause: whyKept });
    else bury(entry, message);
  }
  return { owner, changes: changesFor(rekeyings, dead), notes: [...notes, ...notesOnKept(owner, kept)], accepted };
}

function repairSelectors(owner: SelectorFile, project: Project, options: RepairOptions): FileRepair {
  const { accept } = options;
  const { unused, unjudged } = unmatchedEntriesOf(owner, project);
  const paths = new Map<SelectorEntry, string>();
  const dead: SelectorEntry[] = [];
  const kept = [...unjudged];
  const accepted: string[] = [];
  const asked = new Set(accept);
  const reused = entriesOfReusedPaths(project, owner);
  const inDoubt = owner.entries.flatMap((entry): UnusedEntry | [] => {
    const candidates = reused.get(entry);
    return candidates ? { entry, candidates, isFileGone: false } : [];
  });
  const notes = [...inDoubt, ...unused].flatMap((each): RepairNote | [] => {
    const { entry, newPath, missed, candidates, whyKept } = each;
    const chosen = candidates.find((candidate) => asked.size > 0 && asked.has(pairOf(entry, candidate)));
    const path = newPath ?? (chosen?.where && wholeSpelling(chosen.where, project));
    if (path !== undefined) {
      paths.set(entry, path);
      if (chosen) accepted.push(pairOf(entry, chosen));
      return [];
    }
    const message = reused.has(entry) ? whyPathReused(candidates) : whyUnused(each, owner.noun);
    if (isPrunable(each)) {
      const note = noteOnDead({ owner, entry }, message, options);
      if (note.outcome === "removed") dead.push(entry);
      return note;
    }
    if (whyKept === undefined || missed || candidates.length > 0)
      return { ...noteOn(owner, entry, "review", message), candidates };
    kept.push({ entry, cause: whyKept });
    return [];
  });
  const all = [...notesOnFollowing(owner, paths, project), ...notes, ...notesOnKept(owner, kept)];
  return { owner, changes: repointing(owner, paths, dead), notes: all, accepted };
}

/** One for each folder or file that has moved. */
function notesOnFollowing(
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
function notesOnKept(owner: SuppressionFile, kept: readonly UnjudgedEntry<FiledEntry["entry"]>[]): RepairNote[] {
  return [...groupBy(kept, ({ cause }) => cause)].map(([cause, alike]) => {
    const { entry } = alike[0] as (typeof kept)[number];
    const { length } = alike;
    const subject = length > 1 ? `This entry and ${count(length - 1, "other")} match` : "This entry matches";
    return { ...noteOn(owner, entry, "kept", `${subject} no finding, but ${cause}.`), entries: length };
  });
}

function noteOnDead(dead: FiledEntry, message: string, { prune }: RepairOptions): RepairNote {
  const isPruned = typeof prune === "function" ? prune(dead) : prune;
  return noteOn(dead.owner, dead.entry, isPruned ? "removed" : "dead", message);
}

function noteOn(
  owner: SuppressionFile,
  { index }: FiledEntry["entry"],
  outcome: RepairNote["outcome"],
  message: string,
): RepairNote {
  // The drift may hold the entries of an earlier text, with other reasons.
  return { owner, entry: owner.entries[index] as FiledEntry["entry"], outcome, entries: 1, message, candidates: [] };
}
