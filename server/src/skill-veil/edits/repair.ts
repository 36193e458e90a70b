// Mends a project's entries where the findings prove how, and says what is left for a person to decide.

import { hash } from "node:crypto";
import type { FileEdit, Refusal } from "../../core/results";
import type { Change } from "../../syntax/change";
import { remembered } from "../../base/groups";
import { count } from "../../base/quote";
import type { Baseline } from "../files/baseline";
import type { FiledEntry, SuppressionEntry, SuppressionFile } from "../files/entries";
import { repeatKey, type SelectorEntry, type SelectorFile } from "../files/selector-file";
import type { PlacedFinding } from "../findings/evidence";
import { causeOfDrift, driftedByCause, whyAmbiguous, whyPathReused, whyStale, whyUnused } from "../moves/causes";
import { reachOf } from "../moves/dead-entries";
import { driftOf, type UnjudgedEntry } from "../moves/drift";
import { mostOffered } from "../moves/fingerprint-search";
import { entriesOfReusedPaths } from "../moves/reused-paths";
import { unmatchedEntriesOf } from "../moves/unused";
import type { SuppressionFormat } from "../project/project-files";
import { wholeSpelling } from "../verdicts/narrowest";
import type { Project } from "../verdicts/project";
import { editOrCreate, whyBroken } from "./additions";
import { rekeying, repointing } from "./amend";
import { noteOn, notesOnFollowing, notesOnKept, type RepairNote } from "./repair-notes";

export interface RepairOptions {
  /** Which of the dead entries to remove. */
  readonly prune?: boolean | ((dead: FiledEntry) => boolean);
  /** The pairs that a person has reviewed. */
  readonly accept?: readonly string[];
  /** Other changes to make in the same edits, and the findings that they baseline. No entry is offered to those. */
  readonly along?: {
    readonly changes: ReadonlyMap<SuppressionFormat, readonly Change[]>;
    readonly baselined: ReadonlySet<PlacedFinding>;
  };
}

export interface Repair {
  readonly edits: readonly FileEdit[];
  readonly notes: readonly RepairNote[];
  /** Those of `accept` that were on offer. */
  readonly accepted: readonly string[];
}

type FileRepair = Omit<Repair, "edits"> & { readonly changes: readonly Change[] };

/** An entry whose finding is not certain. It is dead if nothing here speaks for it. */
interface DoubtfulEntry<Entry> {
  readonly entry: Entry;
  readonly message: string;
  readonly candidates: readonly PlacedFinding[];
  /** It misses a file by its spelling. */
  readonly isNearMiss?: boolean;
  readonly whyKept?: string;
}

export function repair(project: Project, options: RepairOptions = {}): Repair | Refusal {
  const { baseline, waivers, policy } = project;
  const refusal = whyBroken(project, baseline) ?? whyBroken(project, waivers) ?? whyBroken(project, policy);
  if (refusal) return { refusal };
  const parts = {
    baseline: baseline && repairBaseline(baseline, project, options),
    waivers: waivers && repairSelectors(waivers, project, options),
    policy: policy && repairSelectors(policy, project, options),
  };
  // The baseline is written last. Outside git it is the proof of a move, which a rerun needs if this run is cut short.
  const edits = (["policy", "waivers", "baseline"] as const).flatMap((format) => {
    const changes = [...(parts[format]?.changes ?? []), ...(options.along?.changes.get(format) ?? [])];
    return changes.length > 0 ? editOrCreate(project, format, changes) : [];
  });
  return (
    edits.find((edit) => "refusal" in edit) ?? {
      edits: edits.filter((edit) => "edits" in edit),
      notes: Object.values(parts).flatMap((part) => part?.notes ?? []),
      accepted: Object.values(parts).flatMap((part) => part?.accepted ?? []),
    }
  );
}

/** The token that `repair --accept` takes: 12 hex digits for the entry, and 12 for the finding. */
export function pairOf(entry: SuppressionEntry, { finding }: PlacedFinding): string {
  const id = "at" in entry ? hash("sha256", `${entry.at[0]} ${repeatKey(entry)}`) : (entry.fingerprint ?? "");
  return `${id.slice(0, 12)}:${finding.fingerprint.slice(0, 12)}`;
}

function repairBaseline(owner: Baseline, project: Project, options: RepairOptions): FileRepair {
  const drift = driftOf(project);
  const isOpen = (reported: PlacedFinding): boolean => !options.along?.baselined.has(reported);
  const ambiguous = drift.ambiguous.map((each) => {
    const { entry, candidates } = each;
    return candidates.some(isOpen) || reachOf(project, entry.artifactPath, entry.ruleId).kind === "unknown"
      ? { entry, candidates, message: whyAmbiguous(each) }
      : { entry, candidates: [], message: "The finding that it may have belonged to gets an entry of its own." };
  });
  // As far as we can tell: none of its fingerprints can be recomputed.
  const isOfAnotherScanner = project.baselineMatch.unmatched.length === owner.entries.length && !drift.drifted.size;
  const unwaived = new Map<readonly PlacedFinding[], PlacedFinding[]>();
  const stale = drift.stale.map((each) => {
    const successors = remembered(unwaived, each.successors, () =>
      each.successors.filter((one) => isOpen(one) && project.audit.stateOf(one) !== "waived").slice(0, mostOffered),
    );
    const mayBeWaived = isOfAnotherScanner && each.successors.some(isOpen);
    const whyKept = mayBeWaived ? "a waived finding in its file may be its own" : each.whyKept;
    return { entry: each.entry, candidates: successors, message: whyStale({ ...each, successors }), whyKept };
  });
  const { chosen, dead, notes, accepted } = settle(project, owner, [...ambiguous, ...stale], drift.unjudged, options);
  const rekeyings = [...[...drift.drifted.values()].flat(), ...chosen];
  const repaired = [
    ...driftedByCause(drift).map((alike) => {
      const [first] = alike;
      const message = `${count(alike.length, "entry", "entries")} hid nothing, because ${causeOfDrift(first)}.`;
      return noteOn(owner, first.entry, "repaired", message, alike.length);
    }),
    ...chosen.map(({ entry }) => noteOn(owner, entry, "repaired", "Re-keyed as you asked.")),
  ];
  return { changes: rekeying(rekeyings, dead), notes: [...repaired, ...notes], accepted };
}

function repairSelectors(owner: SelectorFile, project: Project, options: RepairOptions): FileRepair {
  const { unused, unjudged } = unmatchedEntriesOf(owner, project);
  const doubtful = unused
    .filter(({ newPath }) => newPath === undefined)
    .map((each) => ({ ...each, message: whyUnused(each, owner.noun), isNearMiss: each.missed !== undefined }));
  const { chosen, dead, notes, accepted } = settle(project, owner, doubtful, unjudged, options);
  const paths = new Map<SelectorEntry, string>();
  for (const { entry, newPath } of unused) if (newPath !== undefined) paths.set(entry, newPath);
  for (const { entry, reported } of chosen) {
    const path = reported.where && wholeSpelling(reported.where, project);
    if (path !== undefined) paths.set(entry, path);
  }
  const changes = repointing(owner, paths, dead);
  return { changes, notes: [...notesOnFollowing(owner, paths, project), ...notes], accepted };
}

/** Gives each entry the finding that a person has chosen for it. Failing that, it is offered, kept or dead. */
function settle<Entry extends SuppressionEntry>(
  project: Project,
  owner: SuppressionFile,
  doubtful: readonly DoubtfulEntry<Entry>[],
  unjudged: readonly UnjudgedEntry<Entry>[],
  { prune, accept, along }: RepairOptions,
): Omit<FileRepair, "changes"> & { chosen: { entry: Entry; reported: PlacedFinding }[]; dead: Entry[] } {
  // Where a change is accepted, the gate has shown the file that took the path as edited.
  const reused = [...(along ? [] : entriesOfReusedPaths(project, owner))].map(
    ([entry, candidates]): DoubtfulEntry<Entry> => ({
      entry: entry as Entry,
      candidates,
      message: whyPathReused(candidates),
    }),
  );
  const asked = new Set(accept);
  const chosen: { entry: Entry; reported: PlacedFinding }[] = [];
  const dead: Entry[] = [];
  const kept = [...unjudged];
  const notes: RepairNote[] = [];
  for (const { entry, message, candidates, isNearMiss, whyKept } of [...reused, ...doubtful]) {
    const choice = asked.size > 0 && candidates.find((candidate) => asked.has(pairOf(entry, candidate)));
    if (choice) chosen.push({ entry, reported: choice });
    else if (isNearMiss || candidates.length > 0)
      notes.push({ ...noteOn(owner, entry, "review", message), candidates: candidates.slice(0, mostOffered) });
    else if (whyKept !== undefined) kept.push({ entry, cause: whyKept });
    else {
      const isPruned = typeof prune === "function" ? prune({ owner, entry }) : prune;
      if (isPruned) dead.push(entry);
      notes.push(noteOn(owner, entry, isPruned ? "removed" : "dead", message));
    }
  }
  const accepted = chosen.map(({ entry, reported }) => pairOf(entry, reported));
  return { chosen, dead, notes: [...notes, ...notesOnKept(owner, kept)], accepted };
}
