// Waives or baselines a finding, or the rows that were chosen in the tree, and repairs a project's entries.

import type { FileEdit, Refusal } from "../../core/results";
import type { Snapshot } from "../../core/snapshot";
import {
  expiryAfter,
  extentOf,
  projectAround,
  projectAt,
  remarksOn,
  repair,
  resolutionsIn,
  summaryOfRepair,
  suppress,
  suppressIn,
  usualTermInDays,
  type Addition,
} from "../../skill-veil";
import { groupBy } from "../../base/groups";
import { onCompanionRequest } from "../companion";
import { toLocation } from "../convert";
import { branchAt } from "./findings";
import { usualReasons, type WaiveArguments } from "../messages";
import type { TriageOutcome, TriageRequest } from "../messages/triage";
import type { Focus, Session } from "../session";
import { pathOf } from "../uris";
import { applyEdit, applyPlanned } from "../workspace-edit";

const labels = { waivers: "Waive findings", baseline: "Add to baseline" };

export function serveTriage(session: Session): void {
  onCompanionRequest(session, "plumbline/triage", (asked) =>
    carryOut(session, labels[asked.into], (now) => triage(now, asked)),
  );
  onCompanionRequest(session, "plumbline/repair", ({ uri }) =>
    carryOut(session, "Repair entries", (snapshot) => repairAround(snapshot, pathOf(uri))),
  );
}

export async function carryOut(
  session: Session,
  label: string,
  plan: (now: Snapshot) => Planned,
): Promise<TriageOutcome> {
  const applied = await applyPlanned(session, label, () => session.ask(plan));
  if ("refusal" in applied) return { message: applied.refusal, needsAttention: true };
  const { edits, ...outcome } = applied;
  const [first] = edits;
  const start = first?.edits[0]?.start ?? 0;
  return { ...outcome, location: first && toLocation(session, { file: first.file, span: { start, end: start } }) };
}

export async function suppressOne(session: Session, given: WaiveArguments, into: TriageRequest["into"]): Promise<void> {
  const { uri, fingerprint, days = usualTermInDays, reason = await chooseReason(session) } = given;
  if (reason === undefined) return;
  const plan = ({ snapshot, file }: Focus): FileEdit | Refusal => {
    const expiresAt = days === null ? undefined : expiryAfter(days, snapshot.now);
    return suppressIn(snapshot, file, fingerprint, { into, reason, expiresAt });
  };
  await applyEdit(session, labels[into], () => session.askAbout(uri, plan), uri);
}

/** Offers stock reasons, because the protocol has no prompt for free text. */
async function chooseReason({ connection }: Session): Promise<string | undefined> {
  const choices = usualReasons.map((title) => ({ title }));
  return (await connection.window.showInformationMessage("Why is this finding acceptable?", ...choices))?.title;
}

type Planned = (TriageOutcome & { readonly edits: readonly FileEdit[] }) | Refusal;

function triage(snapshot: Snapshot, { rows, into, reason, days }: TriageRequest): Planned {
  // A scan may have ended while the reason was typed, and nobody has seen what it added.
  if (rows.some((row) => branchAt(snapshot, row)?.digest !== row.digest))
    return { refusal: "The findings have changed since you chose them, so nothing was done. Choose again." };
  const expiresAt = days ? expiryAfter(days, snapshot.now) : undefined;
  const additions: Addition[] = [];
  for (const [root, own] of groupBy(rows, (row) => row.root)) {
    const findings = new Set(own.flatMap((row) => branchAt(snapshot, row)?.findings ?? []));
    const addition = suppress(projectAt(snapshot, pathOf(root)), [...findings], { into, reason, expiresAt });
    if ("refusal" in addition) return addition;
    additions.push(addition);
  }
  const remarks = remarksOn(additions);
  return {
    edits: additions.flatMap(({ edit }) => edit ?? []),
    message: [`${into === "waivers" ? "Waived" : "Baselined"} ${extentOf(into, additions)}.`, ...remarks].join(" "),
    needsAttention: remarks.length > 0,
  };
}

function repairAround(snapshot: Snapshot, path: string): Planned {
  const project = projectAround(snapshot, path);
  const merges = resolutionsIn(project);
  const merged = merges.map(({ outcome }) => outcome).join(" ");
  if (merges.length > 0) return { edits: merges.map(({ edit }) => edit), message: merged, needsAttention: true };
  if (project.evidence.scans.length === 0) return { refusal: "Entries are repaired from a report. Scan first." };
  const plan = repair(project);
  if ("refusal" in plan) return plan;
  const needsAttention = plan.notes.some(({ outcome }) => outcome !== "repaired");
  const message = [
    summaryOfRepair(plan.notes),
    plan.notes.some(({ outcome }) => outcome === "review" || outcome === "dead") &&
      'The Problems panel has their fixes, and "plumbline repair" lists them all.',
    plan.notes.some(({ outcome }) => outcome === "kept") && "The lens above a kept entry says what is unknown.",
  ];
  return { edits: plan.edits, message: message.filter(Boolean).join(" "), needsAttention };
}
