// Findings as the command line presents them. The matched text is never among the fields.
import {
  levelOf,
  locate,
  locationOf,
  messageOf,
  reasonOf,
  suppressorsOf,
  type Judged,
  type Severity,
  type Snapshot,
} from "../analysis";
import { extentOf, type Extent } from "./rows";

export interface FindingRow {
  readonly ruleId: string;
  readonly artifactPath: string | null;
  readonly file: string | null;
  readonly line: number | null;
  readonly severity: string;
  readonly action: string;
  readonly fingerprint: string;
  readonly state: string;
  readonly suppressedBy: readonly { readonly file: string; readonly line: number; readonly reason: string }[];
  readonly reason: string;
  readonly message: string;
  readonly outdated: boolean;
  readonly level: Severity;
  readonly extent?: Extent;
}

export function findingRowOf(judged: Judged, snapshot: Snapshot): FindingRow {
  const { project, reported, verdict } = judged;
  const { finding, where } = reported;
  const file = where?.file === undefined ? undefined : snapshot.disk.read(where.file);
  const found = file && locate(file, finding);
  const extent = file && found && extentOf({ file, span: found.span });
  return {
    ruleId: finding.ruleId,
    artifactPath: finding.artifactPath ?? null,
    file: extent?.file ?? null,
    line: found?.matched && extent ? extent.line : (finding.line ?? null),
    severity: finding.severity,
    action: verdict.action,
    fingerprint: finding.fingerprint,
    state: verdict.state,
    suppressedBy: suppressorsOf(verdict, project).map((entry) => {
      const { file, line } = extentOf(locationOf(entry));
      return { file, line, reason: reasonOf(entry, finding) };
    }),
    reason: finding.reason,
    message: messageOf(judged),
    outdated: found?.outdated ?? false,
    level: levelOf(verdict.action, finding.severity),
    extent,
  };
}
