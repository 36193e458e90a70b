// plumbline findings

import { diagnoseSubject } from "../core/diagnostics";
import { isInside } from "../core/paths";
import { rootAround } from "../core/projects";
import type { Snapshot } from "../core/snapshot";
import {
  caveatsOf,
  scanAdvice,
  scannerProjects,
  type AuditedFinding,
  type Caveat,
  type FindingSeverity,
  type Project,
} from "../skill-veil";
import { count } from "../syntax/quote";
import { findingRowOf } from "./finding-rows";
import { findingFormats, type FindingFormat } from "./findings-output";
import { rowsOf } from "./rows";
import { openTargets, shown, warnOfBlindSpots } from "./targets";
import { CommandError, print, warn } from "./terminal";

export interface FindingsArguments {
  readonly format: FindingFormat;
  readonly failOn?: FindingSeverity;
}

export async function findings(written: string, { format, failOn }: FindingsArguments): Promise<number> {
  const targets = openTargets([written]);
  const [folder] = targets.folders;
  if (!folder)
    throw new CommandError(`${written} is a file. Give the project's folder; plumbline.json can name its reports.`);
  const { snapshot } = targets;
  const around = rootAround(snapshot, folder);
  const projects = scannerProjects(snapshot).filter(({ root }) => root === around || isInside(folder, root));
  const caveats = projects.flatMap(caveatsOf);
  warnOfBlindSpots(targets);
  for (const caveat of caveats) explain(caveat, snapshot);
  if (caveats.some(({ kind }) => kind === "rejected")) return 2;
  const unscanned = projects.filter(({ evidence }) => evidence.scans.length === 0);
  if (unscanned.length === projects.length)
    throw new CommandError(`There is no readable report. Make one with: ${scanAdvice}`);
  const reaches = ({ root, evidence }: Project): boolean =>
    isInside(folder, root) || [...evidence.pathsByFile.keys()].some((file) => isInside(folder, file));
  if (!projects.some(reaches)) throw new CommandError(`No report covers ${shown(folder)}.`);
  for (const { root } of unscanned)
    warn(`${shown(root)} has no readable report of its own, so its suppressions were not applied.`);

  // Below a project's root, the findings of other folders were not asked for.
  const asked = (project: Project): AuditedFinding["reported"][] =>
    project.evidence.findings.filter(
      ({ where }) => isInside(folder, project.root) || isInside(folder, where?.file ?? folder),
    );
  const audited = projects.flatMap((project) => asked(project).map((reported) => project.audit.on(reported)));
  await print(findingFormats[format](audited.map((each) => findingRowOf(each, snapshot))));
  const failing = failOn ? audited.filter(({ audit, reported }) => audit.fails(reported, failOn)).length : 0;
  if (failing > 0) warn(`--fail-on ${failOn} is tripped by ${count(failing, "active finding")}.`);
  return failing > 0 || caveats.some(({ kind }) => kind === "unreadable") ? 1 : 0;
}

function explain({ message, subject }: Caveat, snapshot: Snapshot): void {
  warn(message);
  if (!subject) return;
  const errors = diagnoseSubject(snapshot, subject).filter(({ severity }) => severity === "error");
  for (const { file, line, column, code, message: cause } of rowsOf(subject.file, errors.slice(0, 5), false))
    warn(`${file}:${line}:${column}: ${code}: ${cause}`);
}
