// What hides or downgrades a finding that the base covered too, and whether the change has reviewed it again.

import { filed, locationOf, nounOf, reasonOf, type FiledEntry, type SuppressionEntry } from "../files/entries";
import type { RecommendedAction } from "../files/finding";
import { selectorKey } from "../files/selector-file";
import { ruleActionOf } from "../findings/evidence";
import { directiveBehind } from "../findings/silenced";
import type { AuditedFinding, Verdict } from "../verdicts/audit";
import { suppressorsOf } from "../verdicts/entry-findings";
import { changeOfAction } from "./action-change";
import { startOf, type Cover, type EditedFinding } from "./loosening";
import { withoutSecretsOf } from "./wording";

export type CoveredFinding = Omit<EditedFinding, "location">;

/** `was` is the verdict under the base's entries. Undefined for a directive that has been edited away since the scan. */
export function coveredFindingOf(audited: AuditedFinding, was: Verdict): CoveredFinding | undefined {
  const { audit, reported, verdict } = audited;
  const isHidden = !audit.isExposed(reported);
  const entries = isHidden ? suppressorsOf(audited) : filed(audit.policy, overridesOf(verdict));
  const cover = isHidden ? hiderOf(audited, entries, was) : downgraderOf(audited);
  const isReviewed = isHidden
    ? isRenewed(verdict.waivers, was.waivers) || isRenewed(verdict.pins, was.pins)
    : isRenewed(overridesOf(verdict), overridesOf(was));
  const formerAction = isHidden ? undefined : ruleActionOf(reported);
  return cover && { ...audited, formerAction, entries, cover, isReviewed, bareAction: bareActionOf(audited) };
}

function overridesOf({ override }: Verdict): SuppressionEntry[] {
  return override ? [override] : [];
}

/** Whether there is one more entry, or a new reason. Another path or expiry is no review. */
function isRenewed(entries: readonly SuppressionEntry[], former: readonly SuppressionEntry[]): boolean {
  const wordsOf = ({ reason = "" }: SuppressionEntry): string => reason.replace(/\s+/g, " ").trim();
  const reasons = new Set(former.map(wordsOf));
  return entries.length > former.length || entries.some((entry) => !reasons.has(wordsOf(entry)));
}

/** An entry without a path is a standing decision, and so is a record of dispositions. */
function bareActionOf({ reported, verdict }: AuditedFinding): RecommendedAction {
  const { waivers, override, demoted, action } = verdict;
  if (demoted || waivers.some(({ artifactPath }) => artifactPath === undefined)) return "log";
  return override?.artifactPath === undefined || action === "block" ? action : ruleActionOf(reported);
}

function hiderOf({ audit, reported }: AuditedFinding, entries: readonly FiledEntry[], was: Verdict): Cover | undefined {
  const oldKeys = new Set(was.waivers.map(selectorKey));
  const isOld = ({ entry }: FiledEntry): boolean =>
    "fingerprint" in entry ? was.pins.length > 0 : oldKeys.has(selectorKey(entry));
  const old = entries.find(isOld) ?? (reported.silencedBy?.namesRule ? undefined : entries[0]);
  if (old) {
    const reason = reasonOf(old, reported.finding);
    return { identity: old.entry, noun: nounOf(old.owner), reason, location: () => locationOf(old) };
  }
  const { snapshot } = audit.evidence.local;
  const directive = directiveBehind(snapshot, reported);
  const file = snapshot.read(reported.where?.file ?? "");
  if (!file || (!directive && file.encoding !== "utf-16")) return undefined;
  const reason = directive?.reason && withoutSecretsOf([reported], directive.reason);
  const location = directive ? { file, span: directive.span } : startOf(file.path, file);
  return { identity: directive, noun: "directive", reason, location: () => location };
}

function downgraderOf(audited: AuditedFinding): Cover | undefined {
  const { reported, verdict } = audited;
  const change = changeOfAction(audited);
  const noun = verdict.demoted ? "record of dispositions" : "override";
  const identity = verdict.override ?? reported.finding.ruleId;
  return change && { identity, noun, reason: change.reason, location: () => change };
}
