// All that a maintainer does after reading a red gate, as one edit of each suppression file.

import type { FileEdit, Refusal } from "../../core/results";
import type { Base } from "../../core/revision";
import { addTo, remembered } from "../../base/groups";
import { count } from "../../base/quote";
import type { Change } from "../../syntax/change";
import { filed, type FiledEntry, type SuppressionEntry } from "../files/entries";
import { isBlank } from "../files/load";
import { isExpired, repeatKey } from "../files/selector-file";
import { formatDate } from "../files/timestamp";
import type { PlacedFinding } from "../findings/evidence";
import { driftOf } from "../moves/drift";
import { unmatchedEntriesOf } from "../moves/unused";
import { whereaboutsOf } from "../moves/whereabouts";
import type { SuppressionFormat } from "../project/project-files";
import { projectAt, type Project } from "../verdicts/project";
import { needsReason, pinning, whyUnwritable } from "./additions";
import { repair } from "./repair";
import { summaryOfRepair, type RepairNote } from "./repair-notes";

export interface AcceptRequest {
  /** The findings that nothing hides, and that fail the gate. */
  readonly failing: readonly PlacedFinding[];
  /** Those whose code the change has edited, and that fail until they are reviewed again. Some may be failing too. */
  readonly edited: readonly PlacedFinding[];
  readonly reason: string;
  /** Without it nothing is pruned. */
  readonly base?: Base;
}

export interface Accepted {
  readonly edits: readonly FileEdit[];
  readonly baselined: readonly PlacedFinding[];
  /** The entries that get the new reason, as they are now. */
  readonly renewed: readonly FiledEntry[];
  /** What was repaired or pruned, and the change's entries that are on offer. */
  readonly notes: readonly RepairNote[];
}

export function accept(project: Project, request: AcceptRequest): Accepted | Refusal {
  const reason = request.reason.trim().toWellFormed();
  if (isBlank(reason)) return needsReason;
  const edited = new Set(request.edited);
  const following = entriesAfterRepair(project);
  const baselined: PlacedFinding[] = [];
  const renewed = new Map<SuppressionEntry, FiledEntry & { readonly isSameReason: boolean }>();
  const failing = new Set(request.failing);
  for (const reported of new Set([...failing, ...edited])) {
    const entries = failing.has(reported) ? (following.get(reported) ?? []) : entriesHiding(project, reported);
    const [own] = entries;
    const isSameReason = entries.some(({ entry }) => withoutSpace(entry.reason) === withoutSpace(reason));
    if (!own) baselined.push(reported);
    else if (edited.has(reported) && !renewed.get(own.entry)?.isSameReason)
      renewed.set(own.entry, { ...own, isSameReason });
  }
  const refusal = baselined.length > 0 && whyUnwritable(project, "baseline");
  if (refusal) return { refusal };
  const changes = new Map<SuppressionFormat, Change[]>([
    ["baseline", [...pinning(project, baselined, reason).changes]],
  ]);
  for (const { owner, entry, isSameReason } of renewed.values()) {
    // A reason that stays the same would not show that anyone has looked again.
    const value = isSameReason ? `${reason} (${formatDate(project.snapshot.now)})` : reason;
    addTo(changes, owner.format, { kind: "set", path: [owner.listKey, entry.index, "reason"], value });
  }
  const isOfChange = request.base && touchedSince(request.base, project);
  const repaired = repair(project, { prune: isOfChange, along: { changes, baselined: new Set(baselined) } });
  if ("refusal" in repaired) return repaired;
  const notes = repaired.notes.filter((note) =>
    note.outcome === "review" ? isOfChange?.(note) : note.outcome !== "dead" && note.outcome !== "kept",
  );
  return { edits: repaired.edits, baselined, renewed: [...renewed.values()], notes };
}

/** Such as "2 findings baselined, 1 review renewed. 1 entry removed." */
export function summaryOfAcceptance(all: readonly Accepted[]): string {
  const baselined = all.flatMap((each) => each.baselined).length;
  const renewed = all.flatMap((each) => each.renewed).length;
  const notes = all.flatMap((each) => each.notes);
  const parts = [
    ...(baselined > 0 ? [`${count(baselined, "finding")} baselined`] : []),
    ...(renewed > 0 ? [`${count(renewed, "review")} renewed`] : []),
  ];
  return `${parts.join(", ") || "No finding to accept"}.${notes.length > 0 ? ` ${summaryOfRepair(notes)}` : ""}`;
}

/** The narrowest first. An entry without a path is a standing decision, which one file's review does not rewrite. */
function entriesHiding(project: Project, reported: PlacedFinding): FiledEntry[] {
  const { audit, baseline, waivers, policy, selections } = project;
  const { pins, override, waivers: waiving } = audit.verdictOn(reported);
  const narrowestFirst = waiving.toSorted((a, b) => selections.of(a).matches.length - selections.of(b).matches.length);
  const hiding = [...filed(baseline, pins), ...filed(waivers, narrowestFirst)];
  return (hiding.length === 0 && override ? filed(policy, [override]) : hiding).filter(
    ({ entry }) => "fingerprint" in entry || entry.artifactPath !== undefined,
  );
}

/** The entries that the repair gives back to each finding, and with which it passes any gate. */
function entriesAfterRepair(project: Project): Map<PlacedFinding, FiledEntry[]> {
  const { baseline, waivers, policy, selections, snapshot } = project;
  const found = new Map<PlacedFinding, FiledEntry[]>();
  for (const [reported, [first]] of driftOf(project).drifted)
    found.set(reported, filed(baseline, first ? [baseline?.entries[first.entry.index] ?? first.entry] : []));
  for (const owner of [waivers, policy].flatMap((each) => each ?? []))
    for (const { entry, newPath } of unmatchedEntriesOf(owner, project).unused) {
      if (newPath === undefined || isExpired(entry, snapshot.now) || (entry.action ?? "log") !== "log") continue;
      for (const reported of selections.of({ ...entry, artifactPath: newPath }).matches)
        addTo(found, reported, { owner, entry });
    }
  return found;
}

function withoutSpace(text = ""): string {
  return text.replace(/\s/g, "");
}

/** Whether the change has touched the file of an entry that matches nothing, or has added that entry itself. */
function touchedSince(base: Base, project: Project): (unmatched: FiledEntry) => boolean {
  const keyOf = (entry: SuppressionEntry): string | undefined => ("at" in entry ? repeatKey(entry) : entry.fingerprint);
  const former = new Map<string, Set<string | undefined>>();
  return ({ owner: { format }, entry }) => {
    if (entry.artifactPath === undefined) return false;
    const { files, formerPath } = whereaboutsOf(project, entry.artifactPath);
    if ([...files, formerPath ?? ""].some((file) => base.changed.has(file))) return true;
    const keys = remembered(
      former,
      format,
      () => new Set(projectAt(base.snapshot, project.root)[format]?.entries.map(keyOf)),
    );
    return !keys.has(keyOf(entry));
  };
}
