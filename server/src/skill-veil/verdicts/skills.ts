// Findings by the skill that they are in, with the scanner's verdict on it.

import { folderOf, foldersUpTo, isInside, relativeTo } from "../../core/paths";
import { groupBy, oncePer } from "../../base/groups";
import { findingSeverities, type FindingSeverity, type RecommendedAction } from "../files/finding";
import { skillVerdicts, type SkillVerdict } from "../files/report";
import type { Evidence, PlacedFinding } from "../findings/evidence";
import type { Scan } from "../findings/newest-scans";
import { isSkillFile } from "../agent-files/listing";
import type { AuditedFinding } from "./audit";

/** A folder with a SKILL.md, or a target that lies in no such folder, as an AGENTS.md may. */
export interface Skill {
  /** The folder or the target, from the project's root. Where it is not on this machine, as the report spells it. */
  readonly name: string;
  /** Its SKILL.md, or the target. */
  readonly file?: string;
  /** The gravest of the scanner's verdicts on its targets. No suppression changes it. */
  readonly verdict?: SkillVerdict;
}

export function skillsOf(evidence: Evidence): Skill[] {
  return [...new Set(skillsByScan(evidence).values())];
}

export function skillOf(evidence: Evidence, { scan }: PlacedFinding): Skill {
  return skillsByScan(evidence).get(scan) as Skill;
}

/** Whether the scanner's verdict on the skill takes this finding into account. */
export function isPartOfVerdict({ scan, silencedBy }: PlacedFinding): boolean {
  return !scan.target.isAdditional && !silencedBy;
}

/** Higher is graver: first what blocks, and then by severity. */
export function gravity(action: RecommendedAction, severity: FindingSeverity): number {
  return (action === "block" ? findingSeverities.length : 0) + findingSeverities.indexOf(severity);
}

export function gravityOf({ reported, verdict }: AuditedFinding): number {
  return gravity(verdict.action, reported.finding.severity);
}

export function rankOfVerdict(verdict: SkillVerdict | undefined): number {
  return verdict ? skillVerdicts.indexOf(verdict) : -1;
}

const skillsByScan = oncePer(({ scans, local: { root } }: Evidence): ReadonlyMap<Scan, Skill> => {
  const entryFiles = new Map(
    scans.flatMap(({ file }) => (file && isSkillFile(file) ? [[folderOf(file), file] as const] : [])),
  );
  const homeOf = ({ file, target }: Scan): string => {
    if (!file) return target.skillPath;
    const folders = isInside(root, file) ? [...foldersUpTo(folderOf(file), root)] : [folderOf(file)];
    return folders.find((folder) => entryFiles.has(folder)) ?? file;
  };
  const index = new Map<Scan, Skill>();
  for (const [home, own] of groupBy(scans, homeOf)) {
    const file = entryFiles.get(home) ?? own[0]?.file;
    const name = file ? relativeTo(root, home) || relativeTo(root, file) : home;
    const verdict = skillVerdicts.findLast((each) =>
      own.some(({ target }) => target.verdict === each && !target.isAdditional),
    );
    const skill = { name, file, verdict };
    for (const scan of own) index.set(scan, skill);
  }
  return index;
});
