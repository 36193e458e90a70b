// Suppresses a finding, or stops suppressing it.

import { actionOf, editOf } from "../../core/actions";
import { removalOf } from "../../core/fixes";
import type { Action, FileEdit, Refusal } from "../../core/results";
import type { Snapshot } from "../../core/snapshot";
import { parseJson } from "../../syntax/json";
import { count, oneLine } from "../../syntax/quote";
import type { SourceFile } from "../../syntax/source";
import type { Fields } from "../../syntax/spelling";
import { applyEdits, touches, type Span } from "../../syntax/text";
import { parseYaml } from "../../syntax/yaml";
import { isNova } from "../files/finding";
import { isBlank, schemaVersion } from "../files/load";
import type { Selector } from "../files/selector-file";
import { expiryAfter } from "../files/timestamp";
import type { AuditedFinding } from "../join/audit";
import { rekeying } from "../join/baseline-match";
import { narrowestSelector } from "../join/narrowest";
import { projectBehind, type Project } from "../join/project";
import { findingsOf, nounOf, suppressorsOf } from "./entries";
import { locatedIn } from "./findings";

export interface FindingActions {
  readonly ruleId: string;
  readonly fingerprint: string;
  /** Offered where a waiver can be written. It needs a reason from the user first. */
  readonly waive?: { readonly title: string; readonly refusal?: string };
  readonly actions: readonly Action[];
}

export function findingActions(snapshot: Snapshot, file: SourceFile, range: Span): FindingActions[] {
  const here = locatedIn(snapshot, file).filter(
    ({ span, reported }) => touches(span, range) && !isNova(reported.finding),
  );
  return here.slice(0, 10).map((located) => {
    const { ruleId, fingerprint } = located.reported.finding;
    const about = { ruleId: oneLine(ruleId), fingerprint };
    if (located.verdict.state !== "active") return { ...about, actions: removals(located) };
    const project = projectBehind(located);
    const selector = narrowestSelector(located.reported, project);
    const trial = waiverFor(snapshot, project, selector, "trial", null);
    const hidden = selector ? project.selections.of(selector).matches : [];
    const title = `Waive ${about.ruleId} in this file${alsoHides(hidden)}…`;
    const waive = { title, refusal: "refusal" in trial ? trial.refusal : undefined };
    return { ...about, waive, actions: [...rekeyings(located), pinning(snapshot, located)] };
  });
}

export function waive(
  snapshot: Snapshot,
  file: SourceFile,
  fingerprint: string,
  reason: string,
  days: number | null,
): FileEdit | Refusal {
  const located = locatedIn(snapshot, file, true).find(({ reported }) => reported.finding.fingerprint === fingerprint);
  if (!located) return { refusal: "This finding is no longer active." };
  if (isBlank(reason)) return { refusal: "A waiver needs a reason." };
  const project = projectBehind(located);
  return waiverFor(snapshot, project, narrowestSelector(located.reported, project), reason.trim().toWellFormed(), days);
}

function alsoHides({ length }: readonly unknown[]): string {
  return length > 1 ? ` (also hides ${count(length - 1, "other finding")})` : "";
}

function waiverFor(
  snapshot: Snapshot,
  project: Project,
  selector: Selector | undefined,
  reason: string,
  days: number | null,
): FileEdit | Refusal {
  if (!selector)
    return {
      refusal: "Every path that matches this file also matches another. Add the finding to the baseline instead.",
    };
  const { ruleId, artifactPath, context } = selector;
  const expiry = days === null ? undefined : expiryAfter(days, snapshot.now);
  const fields = { rule_id: ruleId, artifact_path: artifactPath, context, reason, expires_at: expiry };
  return addition(snapshot, project, "waivers", project.waivers?.entries.length ?? 0, fields);
}

function pinning(snapshot: Snapshot, audited: AuditedFinding): Action {
  const project = projectBehind(audited);
  const { finding } = audited.reported;
  const { fingerprint, ruleId, artifactPath } = finding;
  const fields = {
    fingerprint,
    rule_id: ruleId,
    artifact_path: artifactPath,
    reason: isBlank(finding.reason) ? ruleId : finding.reason,
  };
  const edit = (): FileEdit | Refusal => {
    // "baseline update" sorts by fingerprint, and should find nothing to move.
    const known = project.baseline?.entries.map((entry) => entry.fingerprint ?? "") ?? [];
    const sorted = known.every((each, index) => (known[index - 1] ?? "") <= each);
    return addition(
      snapshot,
      project,
      "baseline",
      sorted ? known.filter((each) => each < fingerprint).length : known.length,
      fields,
    );
  };
  return { title: `Add ${oneLine(ruleId)} to the baseline`, safe: false, size: 1, edit };
}

function rekeyings({ verdict, reported, audit: { baseline } }: AuditedFinding): Action[] {
  const changes = verdict.drifted.flatMap((entry) => rekeying(entry, reported.finding));
  return baseline && changes.length > 0
    ? [actionOf(baseline, { title: "Re-key its baseline entry to the report's spelling", safety: "review", changes })]
    : [];
}

function removals(audited: AuditedFinding): Action[] {
  const { verdict, reported } = audited;
  const suppressors = suppressorsOf(audited);
  // A baseline may repeat an entry, and removing one copy would change nothing.
  const distinct = suppressors.slice(0, verdict.waivers.length + 1);
  return distinct.map((suppressor) => {
    const { owner, entry } = suppressor;
    const title = `Remove the ${nounOf(owner)} for ${oneLine(reported.finding.ruleId)}${alsoHides(findingsOf(suppressor, projectBehind(audited)))}`;
    return actionOf(owner, removalOf(title, owner.listKey, owner.format === "baseline" ? verdict.pins : [entry]));
  });
}

function addition(
  snapshot: Snapshot,
  project: Project,
  format: "waivers" | "baseline",
  index: number,
  fields: Fields,
): FileEdit | Refusal {
  const path = project.pathOf(format);
  const list = format === "waivers" ? "waivers" : "entries";
  const changes = [{ kind: "insert", list, index, fields }] as const;
  const existing = project[format];
  if (project.local.resolve(path) === undefined) return { refusal: `The ${format} file lies outside the workspace.` };
  if (existing && !isBlank(existing.document.text)) return editOf(existing, changes);
  if (!existing && snapshot.kind(path)) return { refusal: `The ${format} file cannot be read. Mend it first.` };

  const file = existing?.file ?? { path, text: "", encoding: "utf-8" };
  const document = path.endsWith(".json")
    ? parseJson(`{\n  "schema_version": "${schemaVersion}",\n  "${list}": []\n}\n`)
    : parseYaml(`schema_version: ${schemaVersion}\n${list}:\n`);
  const filled = editOf({ file, document }, changes);
  if ("refusal" in filled) return filled;
  return {
    file,
    edits: [{ start: 0, end: file.text.length, text: applyEdits(document.text, filled.edits) }],
    create: !existing,
  };
}
