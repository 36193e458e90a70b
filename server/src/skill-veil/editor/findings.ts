// Findings as they appear in their source files.

import type { Severity } from "../../core/config";
import type { Diagnostic, Location } from "../../core/results";
import { cached, type Snapshot } from "../../core/snapshot";
import { sameItems } from "../../base/groups";
import { oneLine, quote } from "../../base/quote";
import type { SourceFile } from "../../syntax/source";
import type { BaselineEntry } from "../files/baseline";
import type { Finding, FindingSeverity, RecommendedAction } from "../files/finding";
import { endOf } from "../files/selector-file";
import { formatDate } from "../files/timestamp";
import type { Directive } from "../files/directives";
import { directiveBehind } from "../findings/silenced";
import { suppressorsOf, trips, type AuditedFinding } from "../verdicts/audit";
import { editorThresholdOf, usualThreshold } from "../verdicts/threshold";
import { findingsIn } from "../verdicts/by-file";
import { evidenceLinks } from "../findings/match-links";
import { locate, type FindingSpan } from "../findings/locate";
import { driftedFrom, formerEntryOf, type DriftedEntry } from "../moves/drift";
import { causeOfDrift } from "../moves/causes";
import { filed, locationOf, nounOf, reasonOf, type FiledEntry } from "../files/entries";

type FindingWithDrift = AuditedFinding & {
  readonly drifted: readonly DriftedEntry[];
  readonly formerEntry: BaselineEntry | undefined;
};
export type LocatedFinding = FindingWithDrift & FindingSpan & { readonly file: SourceFile };

export function locatedIn(snapshot: Snapshot, file: SourceFile, activeOnly = false): LocatedFinding[] {
  const found = activeOnly ? activeFindingsIn(snapshot, file.path) : findingsIn(snapshot, file.path).map(withDrift);
  return found.map((each) => ({ ...each, file, ...locate(file, each.reported.finding) }));
}

export function findingDiagnostics(snapshot: Snapshot, file: SourceFile, isOpen: boolean): Diagnostic[] {
  return locatedIn(snapshot, file, !isOpen).map(diagnosticOf);
}

export function messageOf(
  audited: AuditedFinding,
  [drifted] = driftedFrom(audited),
  formerEntry = formerEntryOf(audited),
): string {
  const { verdict, audit } = audited;
  const { finding } = audited.reported;
  const about = oneLine(finding.reason, 400) || oneLine(finding.ruleId);
  const [suppressor] = suppressorsOf(audited);
  if (suppressor) {
    const reason = oneLine(reasonOf(suppressor, finding), 400);
    return `${verdict.state === "waived" ? "Waived" : "Baselined"}: ${reason}${reason === about ? "" : ` (${about})`}`;
  }
  if (verdict.silencedBy && !audit.isExposed(audited.reported))
    return `Silenced by a directive that names its rule: ${about}`;
  const expiry = verdict.expired.reduce((latest, entry) => Math.max(latest, endOf(entry)), -Infinity);
  const silence = audit.acceptsDirectives
    ? "Inline text hides this from the scanner without naming its rule, so the gate still counts it."
    : "The skill's own text hides this from the scanner.";
  const notes = [
    ...(verdict.silencedBy ? [silence] : []),
    ...(verdict.expired.length > 0 ? [`Its waiver expired on ${formatDate(expiry)}.`] : []),
    ...(drifted ? [`Its baseline entry no longer matches, because ${causeOfDrift(drifted)}.`] : []),
    ...filed(audit.baseline, formerEntry ? [formerEntry] : []).map(
      (entry) => `Its baseline entry was for other text, with the reason ${quote(reasonOf(entry, finding))}.`,
    ),
  ];
  return notes.length > 0 ? [about.replace(/\.?$/, "."), ...notes].join(" ") : about;
}

/** Only what fails the gate is an error, and a NOVA finding never does. */
export function levelOf(
  finding: Finding,
  action: RecommendedAction,
  threshold: FindingSeverity = usualThreshold,
): Severity {
  return trips(finding, action, threshold) ? "error" : action === "log" ? "info" : "warning";
}

/** Where the inline text is that hides a finding from the scanner. Undefined once it has been edited away. */
export function silencerOf({
  audit,
  reported,
}: AuditedFinding): (Location & { readonly directive: Directive }) | undefined {
  const { snapshot } = audit.evidence.local;
  const directive = directiveBehind(snapshot, reported);
  const file = directive && snapshot.read(reported.where?.file ?? "");
  return file && { file, span: directive.span, directive };
}

function withDrift(audited: AuditedFinding): FindingWithDrift {
  return { ...audited, drifted: driftedFrom(audited), formerEntry: formerEntryOf(audited) };
}

/**
 * An edit of a waiver redoes the whole audit. The comparison below keeps this result where nothing has changed, so that
 * thousands of closed files are not diagnosed again.
 */
const activeFindingsIn = cached(
  (snapshot, path) =>
    findingsIn(snapshot, path)
      .filter(({ audit, reported }) => audit.isExposed(reported))
      .map(withDrift),
  (a, b) => a.length === b.length && a.every((each, index) => readsAlike(each, b[index] as FindingWithDrift)),
);

function readsAlike(one: FindingWithDrift, other: FindingWithDrift): boolean {
  // An edit makes new entries, so a finding that points at one is redone.
  const entriesOf = (each: FindingWithDrift): object[] => lapsedEntriesOf(each).map(({ entry }) => entry);
  return (
    one.reported === other.reported &&
    one.verdict.action === other.verdict.action &&
    sameItems(entriesOf(one), entriesOf(other))
  );
}

/** The entries that hid it once, or may have. */
function lapsedEntriesOf({ audit, verdict, drifted, formerEntry }: FindingWithDrift): FiledEntry[] {
  const pins = [...drifted.map(({ entry }) => entry), ...(formerEntry ? [formerEntry] : [])];
  return [...filed(audit.waivers, verdict.expired), ...filed(audit.baseline, pins)];
}

function diagnosticOf(located: LocatedFinding): Diagnostic {
  const { audit, reported, file, span, outdated, aboutWholeFile } = located;
  const active = audit.isExposed(reported);
  const age = outdated ? " [outdated: the matched text is no longer in the file]" : "";
  const remark = aboutWholeFile ? " [about the whole file]" : "";
  const entries = active ? lapsedEntriesOf(located) : suppressorsOf(located);
  return {
    source: "skill-veil",
    code: oneLine(reported.finding.ruleId),
    severity: active
      ? levelOf(reported.finding, located.verdict.action, editorThresholdOf(audit.evidence.local))
      : "info",
    suppressed: !active,
    message: messageOf(located, located.drifted, located.formerEntry) + remark + age,
    span: () => span,
    related: () => [
      ...entries.slice(0, 10).map((entry) => ({
        ...locationOf(entry),
        message: `The ${nounOf(entry.owner)} that ${active ? "no longer applies" : "suppresses it"}.`,
      })),
      ...[silencerOf(located) ?? []].flat().map((place) => ({ ...place, message: "The text that silences it." })),
      ...evidenceLinks(audit.evidence.local.snapshot, file, reported, located),
    ],
    fixes: () => [],
  };
}
