// Findings as they appear in their source files.

import type { Severity } from "../../core/config";
import { notice } from "../../core/diagnostics";
import { nameOf } from "../../core/paths";
import type { Diagnostic, Location } from "../../core/results";
import type { Snapshot } from "../../core/snapshot";
import { groupBy } from "../../syntax/groups";
import { linesOf } from "../../syntax/lines";
import { count, oneLine, quote } from "../../syntax/quote";
import { spanOf } from "../../syntax/region";
import type { SourceFile } from "../../syntax/source";
import type { FindingSeverity, RecommendedAction } from "../files/finding";
import { formatDate, timeLeft } from "../files/timestamp";
import type { AuditedFinding } from "../join/audit";
import { activeFindingsIn, findingsIn } from "../join/by-file";
import type { PlacedFinding } from "../join/evidence";
import { locate, type FindingSpan } from "../join/locate";
import { projectOf, type Project } from "../join/project";
import { filed, locationOf, nounOf, reasonOf, suppressorsOf } from "./entries";

export type LocatedFinding = AuditedFinding & FindingSpan;

export const scanAdvice = "skill-veil scan . --format json --output artifacts/current.json";

export function locatedIn(snapshot: Snapshot, file: SourceFile, activeOnly = false): LocatedFinding[] {
  const found = activeOnly ? activeFindingsIn(snapshot, file.path) : findingsIn(snapshot, file.path);
  return found.map((each) => ({ ...each, ...locate(file, each.reported.finding) }));
}

/** In its source file, or else in the report. */
export function whereIs({ where, finding, scan, indexInScan }: PlacedFinding, snapshot: Snapshot): Location {
  const file = where?.file === undefined ? undefined : snapshot.read(where.file);
  if (file) return { file, span: locate(file, finding).span };
  return { file: scan.report.file, span: spanOf(scan.report, [...scan.target.at, "findings", indexInScan, "rule_id"]) };
}

export function findingDiagnostics(snapshot: Snapshot, file: SourceFile, isOpen: boolean): Diagnostic[] {
  const diagnostics = locatedIn(snapshot, file, !isOpen).map(diagnosticOf);
  const pinned = isOpen ? pinnedWithoutReport(projectOf(snapshot, file.path), file.path) : 0;
  if (pinned === 0) return diagnostics;
  const message = `The baseline pins ${count(pinned, "finding")} in this file. To see where, get a report: run "Plumbline: Scan", or ${scanAdvice}`;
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
  const expiry = verdict.expired.reduce(
    (latest, entry) => Math.max(latest, entry.expiry?.milliseconds ?? latest),
    -Infinity,
  );
  const [drifted] = verdict.drifted;
  const notes = [
    ...(verdict.expired.length > 0 ? [`Its waiver expired on ${formatDate(expiry)}.`] : []),
    ...(drifted
      ? [
          `Its baseline entry spells the path ${quote(drifted.artifactPath ?? "")} and the report ${quote(finding.artifactPath ?? "")}, so the fingerprints differ.`,
        ]
      : []),
  ];
  return notes.length > 0 ? [about.replace(/\.?$/, "."), ...notes].join(" ") : about;
}

export function levelOf(action: RecommendedAction, severity: FindingSeverity): Severity {
  if (action === "log") return "info";
  return action === "block" || severity === "critical" || severity === "high" ? "error" : "warning";
}

export function labelsOf(snapshot: Snapshot, file: SourceFile): { line: number; text: string }[] {
  const suppressed = locatedIn(snapshot, file).filter(({ verdict }) => verdict.state !== "active");
  return [...groupBy(suppressed, ({ span }) => linesOf(file).positionAt(span.start).line)].map(([line, found]) => {
    const first = found[0] as LocatedFinding;
    const { verdict, reported, outdated } = first;
    const [suppressor] = suppressorsOf(first);
    const ends = verdict.waivers.map(({ expiry }) => expiry);
    const last = ends.every((end) => end !== undefined)
      ? ends.toSorted((a, b) => b.milliseconds - a.milliseconds)[0]
      : undefined;
    const parts = [
      `${verdict.state}: ${suppressor ? oneLine(reasonOf(suppressor, reported.finding), 60) : ""}`,
      last && `${timeLeft(last, snapshot.now)} left`,
      outdated && "outdated",
      found.length > 1 && `${found.length - 1} more`,
    ];
    return { line, text: parts.filter(Boolean).join(" · ") };
  });
}

function diagnosticOf(located: LocatedFinding): Diagnostic {
  const { audit, reported, verdict, span, outdated } = located;
  const active = verdict.state === "active";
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
    message: messageOf(located) + age,
    span: () => span,
    related: () =>
      entries.slice(0, 10).map((entry) => ({
        ...locationOf(entry),
        message: `The ${nounOf(entry.owner)} that ${active ? "no longer applies" : "suppresses it"}.`,
      })),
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
