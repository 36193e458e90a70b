// Findings as the command line presents them. The matched text is never among the fields.

import type { Severity } from "../core/config";
import type { Snapshot } from "../core/snapshot";
import { levelOf, locate, locationOf, messageOf, reasonOf, suppressorsOf, type AuditedFinding } from "../skill-veil";
import { lineRangeOf, type LineRange } from "./rows";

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
  readonly range?: LineRange;
}

export function findingRowOf(audited: AuditedFinding, snapshot: Snapshot): FindingRow {
  const { reported, verdict } = audited;
  const { finding, where } = reported;
  const file = where?.file === undefined ? undefined : snapshot.read(where.file);
  const found = file && locate(file, finding);
  const range = file && found && lineRangeOf({ file, span: found.span });
  return {
    ruleId: finding.ruleId,
    artifactPath: finding.artifactPath ?? null,
    file: range?.file ?? null,
    line: found?.matched && range ? range.line : (finding.line ?? null),
    severity: finding.severity,
    action: verdict.action,
    fingerprint: finding.fingerprint,
    state: verdict.state,
    suppressedBy: suppressorsOf(audited).map((entry) => {
      const { file, line } = lineRangeOf(locationOf(entry));
      return { file, line, reason: reasonOf(entry, finding) };
    }),
    reason: finding.reason,
    message: messageOf(audited),
    outdated: found?.outdated ?? false,
    level: levelOf(verdict.action, finding.severity),
    range,
  };
}
