// Explains a finding: what it is, what shows it, what covers it, and what nearly does. An editor shows the finding's
// diagnostic above this, and that tells of the entries that no longer apply.

import { relativeTo } from "../../core/paths";
import type { Location } from "../../core/results";
import type { Snapshot } from "../../core/snapshot";
import type { Hover } from "../../schema/offers";
import { groupBy } from "../../base/groups";
import { linesOf } from "../../syntax/lines";
import { fileLink, inert } from "../../syntax/markdown";
import type { SourceFile } from "../../syntax/source";
import { covers } from "../../syntax/text";
import { isNova } from "../files/finding";
import { formatDate } from "../files/timestamp";
import { evidenceLinks, evidenceText } from "../findings/match-links";
import { isFlowOfSecret, nearestSecret } from "../findings/secrets";
import { whyPathMisses } from "../verdicts/path-faults";
import { isPartOfVerdict, skillOf } from "../verdicts/skills";
import { projectBehind } from "../verdicts/project";
import { changeInMarkdown, changeSinceAccepted } from "../review/since-accepted";
import { editorThresholdOf } from "../verdicts/threshold";
import { filed, locationOf, reasonOf, type FiledEntry } from "../files/entries";
import { locatedIn, silencerOf, type LocatedFinding } from "./findings";

const mostListed = 10;
const mostPartsLinked = 50;

export function findingHover(snapshot: Snapshot, file: SourceFile, offset: number): Hover | undefined {
  const here = locatedIn(snapshot, file).filter(({ span }) => covers(span, offset));
  const explained = here.slice(0, mostListed).map((each) => explain(snapshot, each));
  return here[0] && { span: here[0].span, markdown: explained.join("\n\n---\n\n") };
}

function explain(snapshot: Snapshot, located: LocatedFinding): string {
  const { audit, file, reported, verdict, aboutWholeFile } = located;
  const { finding } = reported;
  const evidence = evidenceText(file, finding, located);
  const facts = [
    ...(aboutWholeFile ? ["It is about the whole file, not this line."] : []),
    ...linkFacts(snapshot, located),
    ...flowFacts(located),
    ...suppressionFacts(located),
    ...(isNova(finding)
      ? ["The scanner adds NOVA findings last, so no waiver, baseline or override applies to them."]
      : []),
    ...verdictFacts(located),
  ];
  return [
    `**${inert(finding.ruleId)}** · ${finding.severity} · \`${verdict.action}\` · ${verdict.state}`,
    audit.isExposed(reported) && gateFact(located),
    ...filed(audit.baseline, located.formerEntry ? [located.formerEntry] : []).map((entry) =>
      changeInMarkdown(changeSinceAccepted(projectBehind(located), entry, reported)),
    ),
    evidence && `**Evidence:** ${inert(evidence)}`,
    finding.remediation && `**Remediation:** ${inert(finding.remediation, 1000)}`,
    facts.map((fact) => `- ${fact}`).join("\n"),
  ]
    .filter(Boolean)
    .join("\n\n");
}

function linkFacts(snapshot: Snapshot, located: LocatedFinding): string[] {
  const all = evidenceLinks(snapshot, located.file, located.reported, located);
  return [...groupBy(all, ({ message }) => message)].map(([message, links]) => {
    const cited = links.slice(0, mostPartsLinked).map((link) => cite(located, link));
    return `${message.replace(/\.$/, "")}: ${cited.join(", ")}${links.length > mostPartsLinked ? ", …" : ""}`;
  });
}

function flowFacts(located: LocatedFinding): string[] {
  const { file, reported, span } = located;
  const mention = isFlowOfSecret(reported.finding) && nearestSecret(file, span);
  if (!mention) return [];
  const word = inert(file.text.slice(mention.start, mention.end));
  return [`The nearest mention of a secret is "${word}" at ${cite(located, { file, span: mention })}.`];
}

function gateFact({ audit, reported, verdict }: LocatedFinding): string {
  const threshold = editorThresholdOf(audit.evidence.local);
  if (audit.fails(reported, threshold))
    return `**Fails the gate:** ${verdict.action === "block" ? "it blocks, at any threshold" : `the threshold is ${threshold}`}.`;
  if (isNova(reported.finding)) return "Does not fail the gate.";
  return `Does not fail the gate: ${verdict.action === "log" ? "it is only logged" : `the threshold is ${threshold}`}.`;
}

function verdictFacts({ audit, reported }: LocatedFinding): string[] {
  const { name, verdict } = skillOf(audit.evidence, reported);
  const caveat = isPartOfVerdict(reported) ? "" : " This finding is not part of it.";
  return verdict ? [`The scanner's verdict on ${inert(name)} is **${verdict}**.${caveat}`] : [];
}

function suppressionFacts(located: LocatedFinding): string[] {
  const { audit, reported, verdict } = located;
  const { waivers, baseline, policy } = audit;
  const { finding, where } = reported;
  const at = (entry: FiledEntry): string => cite(located, locationOf(entry));
  const until = ({ entry }: FiledEntry): string =>
    "expiry" in entry && entry.expiry ? ` (until ${formatDate(entry.expiry.milliseconds)})` : "";
  const cited = (entry: FiledEntry): string => `${at(entry)}: ${inert(reasonOf(entry, finding))}${until(entry)}`;
  const nearMisses = audit.isExposed(reported)
    ? waivers?.entries.filter((entry) => entry.sound && audit.selections.of(entry).nearMisses.includes(reported))
    : [];
  const silencer = silencerOf(located);
  const some = (owner: FiledEntry["owner"] | undefined, entries: readonly FiledEntry["entry"][] = []): FiledEntry[] =>
    filed(owner, entries.slice(0, mostListed));
  return [
    ...some(waivers, verdict.waivers).map((entry) => `Waived by ${cited(entry)}`),
    ...some(baseline, verdict.pins).map((entry) => `Baselined by ${cited(entry)}`),
    ...(silencer ? [`Silenced by the text at ${cite(located, silencer)}.`] : []),
    ...some(policy, verdict.override && [verdict.override]).map(
      (entry) => `Overridden to \`${verdict.override?.action}\` by ${cited(entry)}`,
    ),
    ...(verdict.demoted ? ["The disposition overlay lowers its rule to `log`."] : []),
    ...some(waivers, nearMisses).map(
      (entry) =>
        `The waiver at ${at(entry)} misses it: ${where && inert(whyPathMisses(entry.entry.artifactPath ?? "", where))}.`,
    ),
  ];
}

function cite({ audit }: LocatedFinding, { file, span }: Location): string {
  const line = linesOf(file).positionAt(span.start).line + 1;
  return fileLink(`${relativeTo(audit.evidence.local.root, file.path)}:${line}`, file.path, line);
}
