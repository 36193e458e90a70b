// Explains a finding: what it is, what covers it, and what nearly does.
import { isNova } from "../../formats/skill-veil/finding";
import { formatDate } from "../../formats/skill-veil/timestamp";
import { linesOf } from "../../syntax/lines";
import type { SourceFile } from "../../syntax/source";
import { covers } from "../../syntax/text";
import { relativeTo } from "../../workspace/local-paths";
import { whyPathMisses } from "../../workspace/path-faults";
import type { Snapshot } from "../../workspace/snapshot";
import { inert } from "../markdown";
import type { Hover } from "../results";
import { filed, locationOf, reasonOf, type FiledEntry } from "./entries";
import { sightingsIn, type Sighting } from "./findings";

export function findingHover(snapshot: Snapshot, file: SourceFile, offset: number): Hover | undefined {
  const here = sightingsIn(snapshot, file).filter(({ span }) => covers(span, offset));
  return here[0] && { span: here[0].span, markdown: here.slice(0, 10).map(explain).join("\n\n---\n\n") };
}

function explain({ project, reported, verdict, outdated }: Sighting): string {
  const { finding, where } = reported;
  const cite = (entry: FiledEntry): string => {
    const { file, span } = locationOf(entry);
    return inert(`${relativeTo(project.root, file.path)}:${linesOf(file).positionAt(span.start).line + 1}`);
  };
  const cited = (entry: FiledEntry): string => `${cite(entry)}: ${inert(reasonOf(entry, finding))}`;
  const { waivers, baseline, policy } = project;
  const until = ({ entry }: FiledEntry): string =>
    "expiry" in entry && entry.expiry ? ` (until ${formatDate(entry.expiry.milliseconds)})` : "";
  const nearMisses =
    verdict.state === "active"
      ? waivers?.entries.filter((entry) => entry.sound && project.selections.of(entry).nearMisses.includes(reported))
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
