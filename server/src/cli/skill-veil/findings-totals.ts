// Totals of findings, by rule or by skill.

import { gravestAmong, findingStates, rankOfVerdict, isPartOfVerdict, type AuditedFinding } from "../../skill-veil";
import { groupBy } from "../../base/groups";
import { oneLine } from "../../base/quote";
import { inertInLogs, tableOf } from "../terminal";
import { bySkill, gravestFirst, nameOfSkill, type FindingsListing } from "./findings-listing";

const counted = ["fails", ...findingStates] as const;

export interface Total extends Readonly<Record<(typeof counted)[number], number>> {
  /** A rule's id, or a skill's folder. */
  readonly name: string;
  readonly findings: number;
  /** The highest among its findings. */
  readonly severity: string | null;
  /** Of a skill. */
  readonly verdict?: string | null;
  /** Of a skill: how many of its findings the verdict leaves out. */
  readonly outsideVerdict?: number;
}

/** What fails most comes first. */
export function totalsByRule(listing: FindingsListing, findings: readonly AuditedFinding[]): Total[] {
  return [...groupBy(gravestFirst(findings), ({ reported }) => reported.finding.ruleId)]
    .map(([name, own]) => totalOf(listing, name, own))
    .sort((a, b) => b.fails - a.fails || b.active - a.active || b.findings - a.findings);
}

/** The failing skills come first, in the order of the gate. A skill without findings is listed too. */
function totalsBySkill(listing: FindingsListing): Total[] {
  const { opened, fails, skills } = listing;
  const all = new Map(bySkill(opened.findings).map(({ skill, findings }) => [skill, findings]));
  const failing = bySkill(opened.findings.filter(fails)).map(({ skill }) => skill);
  const others = [...all.keys(), ...(opened.findings.length < opened.all.length ? [] : skills)];
  others.sort((a, b) => rankOfVerdict(b.verdict) - rankOfVerdict(a.verdict));
  return [...new Set([...failing, ...others])].map((skill) => {
    const own = all.get(skill) ?? [];
    const outsideVerdict = own.filter(({ reported }) => !isPartOfVerdict(reported)).length;
    return { ...totalOf(listing, nameOfSkill(skill), own), verdict: skill.verdict ?? null, outsideVerdict };
  });
}

/** Undefined without --by. */
export function totalsAskedFor(listing: FindingsListing): Total[] | undefined {
  if (listing.by === "skill") return totalsBySkill(listing);
  return listing.by && totalsByRule(listing, listing.opened.findings);
}

/** Columns that are all zeros are left out. */
export function totalsTable(by: "rule" | "skill", totals: readonly Total[]): string {
  const columns = counted.filter((column) => column === "active" || totals.some((total) => total[column] > 0));
  const isPartial = ({ verdict, outsideVerdict = 0 }: Total): boolean => !!verdict && outsideVerdict > 0;
  const verdictOf = (total: Total): string[] =>
    by === "skill" ? [`${isPartial(total) ? "*" : ""}${total.verdict ?? "none"}`] : [];
  const rows = totals.map((total) => [
    inertInLogs(oneLine(total.name)),
    ...verdictOf(total),
    total.severity ?? "",
    ...columns.map((column) => total[column].toLocaleString("en-US")),
  ]);
  const note = totals.some(isPartial) ? "* The scanner's verdict leaves out silenced or additional findings.\n" : "";
  return tableOf([[by, ...(by === "skill" ? ["verdict"] : []), "severity", ...columns], ...rows]) + note;
}

function totalOf({ fails }: FindingsListing, name: string, findings: readonly AuditedFinding[]): Total {
  const inState = (state: string): number => findings.filter(({ verdict }) => verdict.state === state).length;
  return {
    name,
    severity: gravestAmong(findings.map(({ reported }) => reported)) ?? null,
    findings: findings.length,
    fails: findings.filter(fails).length,
    active: inState("active"),
    silenced: inState("silenced"),
    waived: inState("waived"),
    baselined: inState("baselined"),
  };
}
