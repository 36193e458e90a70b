// Explains a finding: what it is, what covers it, and what nearly does.

import { relativeTo } from "../../core/paths";
import type { Snapshot } from "../../core/snapshot";
import type { Hover } from "../../schema/offers";
import { linesOf } from "../../syntax/lines";
import { inert } from "../../syntax/markdown";
import type { SourceFile } from "../../syntax/source";
import { covers } from "../../syntax/text";
import { isNova } from "../files/finding";
import { formatDate } from "../files/timestamp";
import { whyPathMisses } from "../join/path-faults";
import { filed, locationOf, reasonOf, type FiledEntry } from "./entries";
import { locatedIn, type LocatedFinding } from "./findings";

export function findingHover(snapshot: Snapshot, file: SourceFile, offset: number): Hover | undefined {
  const here = locatedIn(snapshot, file).filter(({ span }) => covers(span, offset));
  return here[0] && { span: here[0].span, markdown: here.slice(0, 10).map(explain).join("\n\n---\n\n") };
}

function explain({ audit, reported, verdict, outdated }: LocatedFinding): string {
  const { finding, where } = reported;
  const cite = (entry: FiledEntry): string => {
    const { file, span } = locationOf(entry);
    return inert(
      `${relativeTo(audit.evidence.local.root, file.path)}:${linesOf(file).positionAt(span.start).line + 1}`,
    );
  };
  const cited = (entry: FiledEntry): string => `${cite(entry)}: ${inert(reasonOf(entry, finding))}`;
  const { waivers, baseline, policy } = audit;
  const until = ({ entry }: FiledEntry): string =>
    "expiry" in entry && entry.expiry ? ` (until ${formatDate(entry.expiry.milliseconds)})` : "";
  const nearMisses =
    verdict.state === "active"
      ? waivers?.entries.filter((entry) => entry.sound && audit.selections.of(entry).nearMisses.includes(reported))
      : [];
  const facts = [
    ...filed(waivers, verdict.waivers).map((entry) => `Waived by ${cited(entry)}${until(entry)}`),
    ...filed(baseline, verdict.pins).map((entry) => `Baselined by ${cited(entry)}`),
    ...filed(policy, verdict.override ? [verdict.override] : []).map(
      (entry) => `Overridden to \`${verdict.action}\` by ${cited(entry)}${until(entry)}`,
    ),
    ...filed(waivers, verdict.expired).map((entry) => `The waiver at ${cite(entry)} has expired${until(entry)}.`),
    ...filed(baseline, verdict.drifted).map(
      (entry) => `The baseline entry at ${cite(entry)} is for this finding, under another spelling of its path.`,
    ),
    ...filed(waivers, nearMisses ?? []).map(
      (entry) =>
        `The waiver at ${cite(entry)} misses it: ${where && inert(whyPathMisses(entry.entry.artifactPath ?? "", where))}.`,
    ),
    ...(isNova(finding)
      ? ["The scanner adds NOVA findings last, so no waiver, baseline or override applies to them."]
      : []),
    ...(outdated ? ["The matched text is no longer in the file. Scan again."] : []),
  ];
  return [
    `**${inert(finding.ruleId)}** · ${finding.severity} · \`${verdict.action}\` · ${verdict.state}`,
    finding.remediation && `**Remediation:** ${inert(finding.remediation, 1000)}`,
    facts.map((fact) => `- ${fact}`).join("\n"),
  ]
    .filter(Boolean)
    .join("\n\n");
}
