// The scanner's findings as SARIF.

import type { Notification, ReportingDescriptor, Result } from "sarif";
import { findingSeverities, levelOf, skillOf, type AuditedFinding, type FindingSeverity } from "../../skill-veil";
import { groupBy } from "../../base/groups";
import { oneLine } from "../../base/quote";
import { basisOf, notScanned } from "./basis";
import { findingRowOf, nearestPlace, otherPartsOf } from "./finding-rows";
import type { FindingsListing } from "./findings-listing";
import { lineRangeOf } from "../rows";
import { sarifLevels, sarifLocation, sarifLog, sarifMessage } from "../sarif";

/** Each lies in the range that GitHub shows under the same name. */
const securitySeverities: Record<FindingSeverity, string> = { low: "2.0", medium: "5.5", high: "8.0", critical: "9.5" };

export function findingsAsSarif(listing: FindingsListing): Iterable<string> {
  const { opened } = listing;
  const basis = basisOf(opened);
  const byRule = groupBy(opened.findings, ({ reported }) => reported.finding.ruleId);
  const toolExecutionNotifications = basis.unscanned.map((file): Notification => ({
    level: "warning",
    message: { text: notScanned },
    locations: [sarifLocation({ file })],
  }));
  return sarifLog([...byRule.values()].map(ruleOf), opened.findings, (each) => resultOf(listing, each), {
    invocations: [{ executionSuccessful: true, toolExecutionNotifications }],
    properties: { ...basis },
  });
}

/** A report describes no rules, so the gravest finding speaks for its rule. */
function ruleOf(findings: readonly AuditedFinding[]): ReportingDescriptor {
  const rank = ({ reported }: AuditedFinding): number => findingSeverities.indexOf(reported.finding.severity);
  const { finding } = findings.reduce((a, b) => (rank(b) > rank(a) ? b : a)).reported;
  const { ruleId, reason, remediation, severity, action, category } = finding;
  // A reason can be about one finding, and GitHub makes the short description the title of every alert.
  const isGeneral = reason !== "" && findings.every(({ reported }) => reported.finding.reason === reason);
  const about = isGeneral ? reason : `skill-veil reports ${ruleId}`;
  return {
    id: ruleId,
    shortDescription: sarifMessage(oneLine(about)),
    fullDescription: sarifMessage(oneLine(about, 500)),
    help: sarifMessage(oneLine(remediation || about, 2000)),
    defaultConfiguration: { level: sarifLevels[levelOf(finding, action)] },
    properties: {
      tags: [...new Set(["security", oneLine(category ?? "security", 100)])],
      "security-severity": securitySeverities[severity],
    },
  };
}

function resultOf({ fails, evidence, isAdded }: FindingsListing, audited: AuditedFinding): Result {
  const { audit, reported } = audited;
  const row = findingRowOf(audited, isAdded);
  const related = otherPartsOf(row).map((part, id) => ({
    id,
    ...sarifLocation(lineRangeOf(part)),
    message: sarifMessage(part.message ?? "Another part of its evidence."),
  }));
  const { ruleId, fingerprint, severity, action, state, artifactPath, actionChangedBy } = row;
  return {
    ruleId,
    level: sarifLevels[levelOf(reported.finding, audited.verdict.action)],
    message: sarifMessage(oneLine(row.reason || ruleId, 1000)),
    locations: [sarifLocation(nearestPlace(audited, row))],
    relatedLocations: related.length > 0 ? related : undefined,
    fingerprints: { "skill-veil/v1": fingerprint },
    partialFingerprints: { "skill-veil/v1": fingerprint },
    suppressions: (row.exposed ? [] : row.suppressedBy).map((entry) => ({
      kind: state === "silenced" ? "inSource" : "external",
      status: "accepted",
      justification: entry.reason,
      location: sarifLocation(entry),
    })),
    properties: {
      severity,
      action,
      state,
      artifactPath,
      actionChangedBy: actionChangedBy ?? undefined,
      fails: fails(audited),
      verdict: skillOf(audit.evidence, reported).verdict,
      evidence: evidence ? reported.finding.matchValue : undefined,
    },
  };
}
