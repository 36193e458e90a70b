// Findings as they appear in their source files.
import type { Severity } from "../../formats/config";
import type { Action, FindingSeverity } from "../../formats/skill-veil/finding";
import { formatDate, timeLeft } from "../../formats/skill-veil/timestamp";
import { groupBy } from "../../syntax/groups";
import { linesOf } from "../../syntax/lines";
import { count, oneLine, quote } from "../../syntax/quote";
import { spanOf } from "../../syntax/region";
import type { SourceFile } from "../../syntax/source";
import type { Verdict } from "../../workspace/audit";
import type { Reported } from "../../workspace/evidence";
import { locate, type Whereabouts } from "../../workspace/locate";
import type { Project } from "../../workspace/project";
import type { Snapshot } from "../../workspace/snapshot";
import { notice } from "../diagnostics";
import type { Diagnostic, Location } from "../results";
import { filed, locationOf, nounOf, reasonOf, suppressorsOf } from "./entries";

export interface Judged {
  readonly project: Project;
  readonly reported: Reported;
  readonly verdict: Verdict;
}

export type Sighting = Judged & Whereabouts;

export const scanAdvice = "skill-veil scan . --format json --output artifacts/current.json";

export function judge(project: Project, reported: Reported): Judged {
  return { project, reported, verdict: project.audit.verdictOn(reported) };
}

export function sightingsIn(snapshot: Snapshot, file: SourceFile, activeOnly = false): Sighting[] {
  return snapshot.projects().flatMap((project) =>
    project.evidence
      .findingsIn(file.path)
      .filter((reported) => !activeOnly || project.audit.stateOf(reported) === "active")
      .map((reported) => ({ ...judge(project, reported), ...locate(file, reported.finding) })),
  );
}

/** In its source file, or else in the report. */
export function whereIs({ where, finding, scan, indexInScan }: Reported, snapshot: Snapshot): Location {
  const file = where?.file === undefined ? undefined : snapshot.disk.read(where.file);
  if (file) return { file, span: locate(file, finding).span };
  return { file: scan.report.file, span: spanOf(scan.report, [...scan.target.at, "findings", indexInScan, "rule_id"]) };
}

export function findingDiagnostics(snapshot: Snapshot, file: SourceFile, isOpen: boolean): Diagnostic[] {
  const diagnostics = sightingsIn(snapshot, file, !isOpen).map(diagnosticOf);
  const pinned = isOpen ? pinnedWithoutReport(snapshot.projectOf(file.path), file.path) : 0;
  if (pinned === 0) return diagnostics;
  const message = `The baseline pins ${count(pinned, "finding")} in this file. To see where, get a report: run "Plumbline: Scan", or ${scanAdvice}`;
  return [...diagnostics, notice("no-report", message)];
}

export function messageOf({ project, reported: { finding }, verdict }: Judged): string {
  const about = oneLine(finding.reason, 400) || oneLine(finding.ruleId);
  const [suppressor] = suppressorsOf(verdict, project);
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

export function levelOf(action: Action, severity: FindingSeverity): Severity {
  if (action === "log") return "info";
  return action === "block" || severity === "critical" || severity === "high" ? "error" : "warning";
}

export function labelsOf(snapshot: Snapshot, file: SourceFile): { line: number; text: string }[] {
  const suppressed = sightingsIn(snapshot, file).filter(({ verdict }) => verdict.state !== "active");
  return [...groupBy(suppressed, ({ span }) => linesOf(file).positionAt(span.start).line)].map(([line, sightings]) => {
    const { verdict, project, reported, outdated } = sightings[0] as Sighting;
    const [suppressor] = suppressorsOf(verdict, project);
    const ends = verdict.waivers.map(({ expiry }) => expiry);
    const last = ends.every((end) => end !== undefined)
      ? ends.toSorted((a, b) => b.milliseconds - a.milliseconds)[0]
      : undefined;
    const parts = [
      `${verdict.state}: ${suppressor ? oneLine(reasonOf(suppressor, reported.finding), 60) : ""}`,
      last && `${timeLeft(last, snapshot.now)} left`,
      outdated && "outdated",
      sightings.length > 1 && `${sightings.length - 1} more`,
    ];
    return { line, text: parts.filter(Boolean).join(" · ") };
  });
}

function diagnosticOf(sighting: Sighting): Diagnostic {
  const { project, reported, verdict, span, outdated } = sighting;
  const active = verdict.state === "active";
  const age = outdated
    ? " [outdated: the matched text is no longer in the file]"
    : project.showsEarlierReport
      ? " [outdated: the report no longer parses]"
      : "";
  const entries = active
    ? [...filed(project.waivers, verdict.expired), ...filed(project.baseline, verdict.drifted)]
    : suppressorsOf(verdict, project);
  return {
    source: "skill-veil",
    code: oneLine(reported.finding.ruleId),
    severity: active ? levelOf(verdict.action, reported.finding.severity) : "info",
    suppressed: !active,
    message: messageOf(sighting) + age,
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
  const name = path.slice(path.lastIndexOf("/") + 1);
  const namesakes = baseline.entries.filter(({ sound, artifactPath }) => sound && artifactPath?.endsWith(name));
  const pinned = [...groupBy(namesakes, ({ artifactPath }) => artifactPath ?? "")].flatMap(([written, entries]) =>
    coverage.onlyFileMeantBy(written) === path ? entries : [],
  );
  return new Set(pinned.map(({ fingerprint }) => fingerprint)).size;
}
