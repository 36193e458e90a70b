// Suppresses a finding, or stops suppressing it.

import { actionOf } from "../../core/actions";
import type { FindingFix } from "../../core/domain";
import { fixOf, removalOf } from "../../core/fixes";
import type { Action, FileEdit, Refusal } from "../../core/results";
import type { Snapshot } from "../../core/snapshot";
import { count, oneLine, quote } from "../../base/quote";
import type { SourceFile } from "../../syntax/source";
import { touches, type Span } from "../../syntax/text";
import { isNova } from "../files/finding";
import { isExpired } from "../files/selector-file";
import { usualTermInDays } from "../files/timestamp";
import type { AuditedFinding } from "../verdicts/audit";
import { findingsIn } from "../verdicts/by-file";
import { wholeSpelling } from "../verdicts/narrowest";
import { findingsOf, projectBehind, type Project } from "../verdicts/project";
import { planWaivers, suppress, whyUnwritable, type Acceptance, type Destination } from "../edits/additions";
import { rekeying, renewal, respelling, type Rekeying } from "../edits/amend";
import { driftOf } from "../moves/drift";
import { driftedByCause } from "../moves/causes";
import { unmatchedEntriesOf } from "../moves/unused";
import { filed, nounOf, reasonOf } from "../files/entries";
import { precedentOf } from "../review/precedents";
import { changeInBrief, changeSinceAccepted } from "../review/since-accepted";
import { locatedIn } from "./findings";

/** The ids of the commands that ask for a reason, and then call `suppressIn`. */
const commands = { waivers: "plumbline.waive", baseline: "plumbline.addToBaseline" };

const mostOffered = 10;

export function findingFixes(snapshot: Snapshot, file: SourceFile, range: Span): FindingFix[] {
  const here = locatedIn(snapshot, file).filter(
    ({ span, reported }) => touches(span, range) && !isNova(reported.finding),
  );
  return here.slice(0, mostOffered).flatMap((located) => {
    const { reported, verdict, audit } = located;
    const editedLength = Math.max(audit.waivers?.file.text.length ?? 0, audit.baseline?.file.text.length ?? 0);
    const ruleId = oneLine(reported.finding.ruleId);
    const about = { source: "skill-veil", code: ruleId };
    const ready = (action: Action): FindingFix => ({ ...about, action, editedLength });
    const project = projectBehind(located);
    const renewals = verdict.state === "waived" ? [] : renewalsOf(located, project);
    if (verdict.waivers.length + verdict.pins.length > 0) return [...removals(located), ...renewals].map(ready);
    const { alsoHidden, left } = planWaivers(project, [reported]);
    const asking = (into: Destination, title: string, refusal?: string): FindingFix => ({
      ...about,
      title,
      command: commands[into],
      argument: { fingerprint: reported.finding.fingerprint, ruleId },
      refusal: whyUnwritable(project, into) ?? refusal,
    });
    // An entry that the finding already had comes first, because it holds a review.
    const joining = [
      ...repointings(located, project),
      ...rekeyings(located, project),
      ...renewals,
      ...likeItsPrecedent(located, project),
    ];
    return [
      ...joining.map(ready),
      asking("waivers", `Waive ${ruleId} in this file${alsoHides(alsoHidden.length)}…`, left[0]?.cause),
      asking("baseline", `Add ${ruleId} to the baseline…`),
    ];
  });
}

/** Waives one finding of a file, or adds it to the baseline. */
export function suppressIn(
  snapshot: Snapshot,
  file: SourceFile,
  fingerprint: string,
  acceptance: Acceptance,
): FileEdit | Refusal {
  const found = findingsIn(snapshot, file.path).find(({ reported }) => reported.finding.fingerprint === fingerprint);
  return found ? editHiding(found, acceptance) : noLongerActive;
}

const noLongerActive = { refusal: "This finding is no longer active." };

function editHiding(audited: AuditedFinding, acceptance: Acceptance): FileEdit | Refusal {
  const addition = suppress(projectBehind(audited), [audited.reported], acceptance);
  if ("refusal" in addition) return addition;
  return addition.edit ?? { refusal: addition.left[0]?.cause ?? noLongerActive.refusal };
}

function alsoHides(others: number): string {
  return others > 0 ? ` (also hides ${count(others, "other finding")})` : "";
}

function likeItsPrecedent(audited: AuditedFinding, project: Project): Action[] {
  const precedent = audited.audit.isExposed(audited.reported) && precedentOf(audited);
  if (!precedent || whyUnwritable(project, "baseline")) return [];
  const { file, reason } = precedent;
  const title = `Add ${oneLine(audited.reported.finding.ruleId)} to the baseline as in ${oneLine(project.nameOf(file))}: ${quote(oneLine(reason, 60))}`;
  return [{ title, edit: () => editHiding(audited, { into: "baseline", reason }) }];
}

function renewalsOf({ verdict, reported }: AuditedFinding, project: Project): Action[] {
  const { waivers, selections, snapshot } = project;
  // Of several, the narrowest hides the least.
  const [entry] = verdict.expired.toSorted((a, b) => selections.of(a).matches.length - selections.of(b).matches.length);
  if (!waivers || !entry) return [];
  const title = `Renew the waiver for ${oneLine(reported.finding.ruleId)} for ${usualTermInDays} days${alsoHides(selections.of(entry).matches.length - 1)}`;
  return [actionOf(waivers, { ...renewal(waivers, entry, snapshot.now), title })];
}

/**
 * Fixes that point an existing waiver at this finding's file. Only a waiver that hides nothing is offered, or the
 * finding that it hides would come back.
 */
function repointings({ reported }: AuditedFinding, project: Project): Action[] {
  const { waivers, selections, snapshot } = project;
  const path = reported.where && wholeSpelling(reported.where, project);
  if (!waivers || !path) return [];
  const fitting = unmatchedEntriesOf(waivers, project).unused.filter(({ entry, newPath, candidates }) => {
    if (isExpired(entry, snapshot.now)) return false;
    if (selections.of(entry).nearMisses.includes(reported)) return true;
    const leadsHere = newPath === path || candidates.some(({ where }) => where === reported.where);
    return leadsHere && selections.of({ ...entry, artifactPath: path }).matches.includes(reported);
  });
  return fitting.slice(0, mostOffered).map(({ entry }) => {
    const title = selections.of(entry).nearMisses.includes(reported)
      ? `Change the path of the waiver that misses it to ${quote(path)}`
      : `Move its waiver here from ${quote(entry.artifactPath ?? "")}`;
    return actionOf(waivers, { ...respelling(waivers, entry, path), title });
  });
}

function rekeyings({ reported }: AuditedFinding, project: Project): Action[] {
  const drift = driftOf(project);
  const { baseline } = project;
  if (!baseline) return [];
  const action = (title: string, all: readonly Rekeying[]): Action => actionOf(baseline, fixOf(title, rekeying(all)));
  const own = drift.drifted.get(reported)?.[0];
  if (own) {
    const alike = driftedByCause(drift).find((group) => group.includes(own)) ?? [];
    const others = alike.length > 1 ? `, and ${count(alike.length - 1, "other")} with the same cause` : "";
    return [action(`Re-key its baseline entry${others}`, alike)];
  }
  const { finding } = reported;
  const possible = [
    ...drift.ambiguous.filter(({ candidates }) => candidates.includes(reported)),
    ...drift.stale.filter(({ successors }) => successors.includes(reported)),
  ];
  return possible.slice(0, mostOffered).map(({ entry }) => {
    const old = { owner: baseline, entry: baseline.entries[entry.index] ?? entry };
    const reason = quote(oneLine(reasonOf(old, finding), 60));
    const change = changeInBrief(changeSinceAccepted(project, old, reported));
    // A menu cuts a long title off, so what has changed comes before the rule and the reason.
    const what = change ? `the change${change} in ${oneLine(finding.ruleId)}` : oneLine(finding.ruleId);
    return action(`Accept ${what} with its old baseline reason: ${reason}`, [{ entry, reported }]);
  });
}

function removals(audited: AuditedFinding): Action[] {
  const { verdict, reported, audit } = audited;
  // A baseline may repeat an entry, and removing one copy would change nothing.
  const distinct = [
    ...filed(audit.waivers, verdict.waivers.slice(0, mostOffered)),
    ...filed(audit.baseline, verdict.pins.slice(0, 1)),
  ];
  return distinct.map((suppressor) => {
    const { owner, entry } = suppressor;
    const title = `Remove the ${nounOf(owner)} for ${oneLine(reported.finding.ruleId)}${alsoHides(findingsOf(suppressor, projectBehind(audited)).length - 1)}`;
    return actionOf(owner, removalOf(title, owner.listKey, owner.format === "baseline" ? verdict.pins : [entry]));
  });
}
