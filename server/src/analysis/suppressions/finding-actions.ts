// Suppresses a finding, or stops suppressing it.
import { isNova } from "../../formats/skill-veil/finding";
import { isBlank, schemaVersion } from "../../formats/skill-veil/load";
import type { Selector } from "../../formats/skill-veil/selector-file";
import { expiryAfter } from "../../formats/skill-veil/timestamp";
import { removalOf } from "../../rules/fixes";
import { parseJson } from "../../syntax/json";
import { count, oneLine } from "../../syntax/quote";
import type { SourceFile } from "../../syntax/source";
import type { Fields } from "../../syntax/spelling";
import { applyEdits, touches, type Span } from "../../syntax/text";
import { parseYaml } from "../../syntax/yaml";
import { rekeying } from "../../workspace/baseline-match";
import { narrowestSelector } from "../../workspace/narrowest";
import type { Project } from "../../workspace/project";
import type { Snapshot } from "../../workspace/snapshot";
import { actionOf, editOf } from "../actions";
import type { Action, FileEdit, Refusal } from "../results";
import { findingsOf, nounOf, suppressorsOf } from "./entries";
import { sightingsIn, type Judged } from "./findings";

export interface FindingActions {
  readonly ruleId: string;
  readonly fingerprint: string;
  /** Offered where a waiver can be written. It needs a reason from the user first. */
  readonly waive?: { readonly title: string; readonly refusal?: string };
  readonly actions: readonly Action[];
}

export function findingActions(snapshot: Snapshot, file: SourceFile, range: Span): FindingActions[] {
  const here = sightingsIn(snapshot, file).filter(
    ({ span, reported }) => touches(span, range) && !isNova(reported.finding),
  );
  return here.slice(0, 10).map((sighting) => {
    const { ruleId, fingerprint } = sighting.reported.finding;
    const about = { ruleId: oneLine(ruleId), fingerprint };
    if (sighting.verdict.state !== "active") return { ...about, actions: removals(sighting) };
    const selector = narrowestSelector(sighting.reported, sighting.project);
    const trial = waiverFor(snapshot, sighting.project, selector, "trial", null);
    const hidden = selector ? sighting.project.selections.of(selector).matches : [];
    const title = `Waive ${about.ruleId} in this file${alsoHides(hidden)}…`;
    const waive = { title, refusal: "refusal" in trial ? trial.refusal : undefined };
    return { ...about, waive, actions: [...rekeyings(sighting), pinning(snapshot, sighting)] };
  });
}

export function waive(
  snapshot: Snapshot,
  file: SourceFile,
  fingerprint: string,
  reason: string,
  days: number | null,
): FileEdit | Refusal {
  const sighting = sightingsIn(snapshot, file, true).find(
    ({ reported }) => reported.finding.fingerprint === fingerprint,
  );
  if (!sighting) return { refusal: "This finding is no longer active." };
  if (isBlank(reason)) return { refusal: "A waiver needs a reason." };
  const { reported, project } = sighting;
  return waiverFor(snapshot, project, narrowestSelector(reported, project), reason.trim().toWellFormed(), days);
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

function pinning(snapshot: Snapshot, { reported: { finding }, project }: Judged): Action {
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

function rekeyings({ verdict, reported, project: { baseline } }: Judged): Action[] {
  const changes = verdict.drifted.flatMap((entry) => rekeying(entry, reported.finding));
  return baseline && changes.length > 0
    ? [actionOf(baseline, { title: "Re-key its baseline entry to the report's spelling", safety: "review", changes })]
    : [];
}

function removals({ verdict, project, reported }: Judged): Action[] {
  const suppressors = suppressorsOf(verdict, project);
  // A baseline may repeat an entry, and removing one copy would change nothing.
  const distinct = suppressors.slice(0, verdict.waivers.length + 1);
  return distinct.map((suppressor) => {
    const { owner, entry } = suppressor;
    const title = `Remove the ${nounOf(owner)} for ${oneLine(reported.finding.ruleId)}${alsoHides(findingsOf(suppressor, project))}`;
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
  if (!existing && snapshot.disk.kind(path)) return { refusal: `The ${format} file cannot be read. Mend it first.` };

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
