// What one run of `findings` or `vet` has to show, whatever the format.

import type { Severity } from "../../core/config";
import { folderOf, isInside } from "../../core/paths";
import {
  addedSince,
  findingStates,
  gravityOf,
  isPartOfVerdict,
  isSkillFile,
  levelOf,
  likenessOf,
  precedentOf,
  rankOfVerdict,
  skillOf,
  skillsOf,
  skillVerdicts,
  type AuditedFinding,
  type FindingFilter,
  type Skill,
} from "../../skill-veil";
import { groupBy } from "../../base/groups";
import { count, oneLine, quote, someOf } from "../../base/quote";
import { shown } from "../targets";
import { showsEvidence, type EvidenceOptions } from "./evidence";
import { placeInWords, placeOfFinding, type FindingRow, type IsAdded } from "./finding-rows";
import type { GateJudgement } from "./judgement";

export interface ListingOptions extends FindingFilter, EvidenceOptions {
  readonly by?: "rule" | "skill";
  readonly all?: boolean;
}

export interface FindingsListing extends GateJudgement {
  readonly by?: "rule" | "skill";
  readonly evidence: boolean;
  /** Nothing is left out for the sake of length. */
  readonly all: boolean;
  /** What a format for people lists: the findings that the gate counts, unless states are asked for. */
  readonly listed: readonly AuditedFinding[];
  /** Those in the folder that was asked about, with or without findings. */
  readonly skills: readonly Skill[];
  /** Whether a finding fails the gate, as an exposed or as an edited one. */
  readonly fails: (audited: AuditedFinding) => boolean;
  /** Undefined without a base. */
  readonly isAdded?: IsAdded;
}

export interface SkillFindings {
  readonly skill: Skill;
  readonly findings: readonly AuditedFinding[];
}

export function listingOf(judgement: GateJudgement, options: ListingOptions): FindingsListing {
  const { opened, gate, change } = judgement;
  const { by, state, all = false } = options;
  const wanted = opened.findings.filter(({ audit, reported }) => state !== undefined || audit.isExposed(reported));
  const byState = groupBy(wanted, ({ verdict }) => verdict.state);
  const listed = findingStates.flatMap((each) => byState.get(each) ?? []);
  const skills = opened.projects.flatMap(({ root, evidence }) =>
    skillsOf(evidence).filter(({ file = root }) => isInside(opened.folder, file)),
  );
  const unreviewed = new Set(change?.failing.map(({ reported }) => reported));
  const fails = (audited: AuditedFinding): boolean => gate.fails(audited) || unreviewed.has(audited.reported);
  const isAdded = opened.base && addedSince(opened.snapshot, opened.base);
  return { ...judgement, by, evidence: showsEvidence(options), all, listed, skills, fails, isAdded };
}

/** One group for each row, the gravest first. Equal findings of a change share a row. */
export function equalsOf({ change }: FindingsListing, findings: readonly AuditedFinding[]): AuditedFinding[][] {
  const rowOf = (each: AuditedFinding): unknown =>
    change ? `${each.verdict.state} ${each.verdict.action} ${likenessOf(each.reported.finding)}` : each;
  return [...groupBy(gravestFirst(findings), rowOf).values()];
}

/** Where else the findings of a row are, and where the same is accepted. */
export function remarksOn(
  { change, all, isAdded }: FindingsListing,
  [first, ...others]: readonly AuditedFinding[],
): string[] {
  const placeOf = (each: AuditedFinding): string => placeInWords(placeOfFinding(each, isAdded));
  const precedent = change && first?.audit.isExposed(first.reported) && precedentOf(first);
  return [
    ...(others.length > 0 ? [`The same is at ${all ? others.map(placeOf).join(", ") : someOf(others, placeOf)}.`] : []),
    ...(precedent ? [`The same is accepted in ${shown(precedent.file)}: ${quote(oneLine(precedent.reason))}`] : []),
  ];
}

export function gravestFirst(findings: readonly AuditedFinding[]): AuditedFinding[] {
  return findings.toSorted((a, b) => gravityOf(b) - gravityOf(a));
}

/** The gravest skill first: by its gravest finding among these, then by the scanner's verdict, then by their number. */
export function bySkill(findings: readonly AuditedFinding[]): SkillFindings[] {
  return [...groupBy(findings, ({ audit, reported }) => skillOf(audit.evidence, reported))]
    .map(([skill, own]) => ({
      skill,
      findings: own,
      gravity: own.reduce((most, each) => Math.max(most, gravityOf(each)), 0),
    }))
    .sort(
      (a, b) =>
        b.gravity - a.gravity ||
        rankOfVerdict(b.skill.verdict) - rankOfVerdict(a.skill.verdict) ||
        b.findings.length - a.findings.length,
    );
}

export function levelIn({ gate }: FindingsListing, audited: AuditedFinding): Severity {
  const { audit, reported, verdict } = audited;
  return audit.isExposed(reported)
    ? levelOf(reported.finding, verdict.action, gate.thresholdFor(audited)?.severity)
    : "info";
}

export function causesOf({ suppressedBy, actionChangedBy: change }: FindingRow): string[] {
  return [
    ...suppressedBy.map(({ file, line }) => `by ${file}:${line}`),
    ...(change ? [`changed from ${change.from} by ${change.file}:${change.line}`] : []),
  ];
}

/** How many of the findings the scanner's verdict does not take into account, or "". */
export function outsideVerdict(findings: readonly AuditedFinding[]): string {
  const { length } = findings.filter(({ reported }) => !isPartOfVerdict(reported));
  return length > 0 ? count(length, "silenced or additional finding") : "";
}

/** The scanner's verdicts in one line, where its report has any. */
export function verdictTotals({ skills, opened }: FindingsListing): string[] {
  const byVerdict = groupBy(skills, ({ verdict }) => verdict);
  const totals = skillVerdicts.toReversed().flatMap((verdict) => {
    const own = byVerdict.get(verdict);
    return own ? count(own.length, verdict, verdict) : [];
  });
  if (totals.length === 0) return [];
  const unseen = outsideVerdict(opened.all);
  const caveat = unseen && ` They leave out ${unseen}.`;
  const hasEntries = opened.all.some(({ verdict }) => verdict.state === "waived" || verdict.state === "baselined");
  return [`The scanner's verdicts${hasEntries ? ", before waivers and baseline" : ""}: ${totals.join(", ")}.${caveat}`];
}

export function summaryOf({ opened: { findings, all }, listed, gate, fails }: FindingsListing): string {
  const byState = groupBy(findings, ({ verdict }) => verdict.state);
  const counts = findingStates
    .filter((state) => state !== "silenced" || byState.has(state))
    .map((state) => count(byState.get(state)?.length ?? 0, state, state));
  const whole = findings.length < all.length ? ` of ${all.length.toLocaleString("en-US")}` : "";
  const failing = findings.filter(fails).length;
  const outcome = gate.severity ? ` ${failing > 0 ? count(failing, "fails", "fail") : "None fails"} the gate.` : "";
  const advice = listed.length < findings.length ? " --state lists the suppressed ones." : "";
  return `${count(findings.length, "finding")}${whole}: ${counts.join(", ")}.${outcome}${advice}`;
}

/** From the current folder, as every path in the output is. */
export function nameOfSkill({ name, file }: Skill): string {
  if (!file) return name;
  const folder = shown(folderOf(file));
  return isSkillFile(file) && folder !== "." ? folder : shown(file);
}
