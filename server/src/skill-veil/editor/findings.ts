// Findings as they appear in their source files.

import type { Severity } from "../../core/config";
import { notice } from "../../core/diagnostics";
import { nameOf } from "../../core/paths";
import type { Diagnostic, Location } from "../../core/results";
import type { Snapshot } from "../../core/snapshot";
import { groupBy } from "../../syntax/groups";
import { count, oneLine } from "../../syntax/quote";
import { spanOf } from "../../syntax/region";
import type { SourceFile } from "../../syntax/source";
import type { FindingSeverity, RecommendedAction } from "../files/finding";
import { formatDate } from "../files/timestamp";
import type { Directive } from "../inline/directives";
import { directiveBehind } from "../inline/silenced";
import type { AuditedFinding } from "../join/audit";
import { activeFindingsIn, findingsIn } from "../join/by-file";
import type { PlacedFinding } from "../join/evidence";
import { evidenceLinks } from "../join/evidence-links";
import { locate, type FindingSpan } from "../join/locate";
import { projectBehind, projectOf, type Project } from "../join/project";
import { driftOf } from "../triage/drift";
import { causeOfDrift } from "../triage/rekeying";
import { filed, locationOf, nounOf, reasonOf, suppressorsOf } from "./entries";

export type LocatedFinding = AuditedFinding & FindingSpan & { readonly file: SourceFile };

export function locatedIn(snapshot: Snapshot, file: SourceFile, activeOnly = false): LocatedFinding[] {
  const found = activeOnly ? activeFindingsIn(snapshot, file.path) : findingsIn(snapshot, file.path);
  return found.map((each) => ({ ...each, file, ...locate(file, each.reported.finding) }));
}

/** In its source file, or else in the report. */
export function whereIs(
  { where, finding, scan, indexInScan, silencedBy }: PlacedFinding,
  snapshot: Snapshot,
): Location {
  const file = where?.file === undefined ? undefined : snapshot.read(where.file);
  if (file) return { file, span: locate(file, finding).span };
  return {
    file: scan.report.file,
    span: spanOf(scan.report, [
      ...scan.target.at,
      silencedBy ? "silenced_findings" : "findings",
      indexInScan,
      "rule_id",
    ]),
  };
}

export function findingDiagnostics(snapshot: Snapshot, file: SourceFile, isOpen: boolean): Diagnostic[] {
  const diagnostics = locatedIn(snapshot, file, !isOpen).map(diagnosticOf);
  const pinned = isOpen ? pinnedWithoutReport(projectOf(snapshot, file.path), file.path) : 0;
  if (pinned === 0) return diagnostics;
  const message = `The baseline pins ${count(pinned, "finding")} in this file. To see where, get a report: run "Plumbline: Scan", or "plumbline scan".`;
  return [...diagnostics, notice("no-report", message)];
}

export function messageOf(audited: AuditedFinding): string {
  const { verdict } = audited;
  const { finding } = audited.reported;
  const about = oneLine(finding.reason, 400) || oneLine(finding.ruleId);
  const [suppressor] = suppressorsOf(audited);
  if (suppressor) {
    const reason = oneLine(reasonOf(suppressor, finding), 400);
    return `${verdict.state === "waived" ? "Waived" : "Baselined"}: ${reason}${reason === about ? "" : ` (${about})`}`;
  }
  if (verdict.silencedBy?.namesRule) return `Silenced by a directive that names its rule: ${about}`;
  const expiry = verdict.expired.reduce(
    (latest, entry) => Math.max(latest, entry.expiry?.milliseconds ?? latest),
    -Infinity,
  );
  const [drifted] = (verdict.drifted.length > 0 && driftOf(projectBehind(audited)).proofs.get(audited.reported)) || [];
  const notes = [
    ...(verdict.silencedBy
      ? ["Inline text hides this from the scanner without naming its rule, so the gate still counts it."]
      : []),
    ...(verdict.expired.length > 0 ? [`Its waiver expired on ${formatDate(expiry)}.`] : []),
    ...(drifted ? [`Its baseline entry no longer matches, because ${causeOfDrift(drifted)}.`] : []),
  ];
  return notes.length > 0 ? [about.replace(/\.?$/, "."), ...notes].join(" ") : about;
}

export function levelOf(action: RecommendedAction, severity: FindingSeverity): Severity {
  if (action === "log") return "info";
  return action === "block" || severity === "critical" || severity === "high" ? "error" : "warning";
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

function diagnosticOf(located: LocatedFinding): Diagnostic {
  const { audit, reported, verdict, file, span, outdated, aboutWholeFile } = located;
  const active = audit.isExposed(reported);
  const age = outdated
    ? " [outdated: the matched text is no longer in the file]"
    : audit.evidence.isOutdated
      ? " [outdated: the report no longer parses]"
      : "";
  const entries = active
    ? [...filed(audit.waivers, verdict.expired), ...filed(audit.baseline, verdict.drifted)]
    : suppressorsOf(located);
  return {
    source: "skill-veil",
    code: oneLine(reported.finding.ruleId),
    severity: active ? levelOf(verdict.action, reported.finding.severity) : "info",
    suppressed: !active,
    message: messageOf(located) + (aboutWholeFile ? " [about the whole file]" : "") + age,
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

function pinnedWithoutReport({ baseline, evidence, coverage }: Project, path: string): number {
  if (!baseline || evidence.scans.length > 0) return 0;
  const name = nameOf(path);
  const namesakes = baseline.entries.filter(({ sound, artifactPath }) => sound && artifactPath?.endsWith(name));
  const pinned = [...groupBy(namesakes, ({ artifactPath }) => artifactPath ?? "")].flatMap(([written, entries]) =>
    coverage.onlyFileMeantBy(written) === path ? entries : [],
  );
  return new Set(pinned.map(({ fingerprint }) => fingerprint)).size;
}
