// plumbline findings
import {
  caveatsOf,
  count,
  isInside,
  judge,
  ruleDiagnostics,
  scanAdvice,
  usesScanner,
  type Caveat,
  type FindingSeverity,
  type Judged,
  type Project,
  type Snapshot,
} from "../analysis";
import { findingFormats, type FindingFormat } from "./findings-output";
import { findingRowOf } from "./finding-rows";
import { rowsOf } from "./rows";
import { loadProjects, openTargets, shown } from "./targets";
import { print, Refusal, warn } from "./terminal";

export interface FindingsArguments {
  readonly format: FindingFormat;
  readonly failOn?: FindingSeverity;
}

export async function findings(written: string, { format, failOn }: FindingsArguments): Promise<number> {
  const targets = openTargets([written], (each) => each !== "ground-truth" && each !== "predicates");
  const [folder] = targets.folders;
  if (!folder)
    throw new Refusal(`${written} is a file. Give the project's folder; plumbline.json can name its reports.`);
  loadProjects(targets, [folder]);
  const snapshot = targets.store.snapshot();
  const around = snapshot.projectAround(folder);
  const projects = snapshot
    .projects()
    .filter((project) => usesScanner(project) && (project === around || isInside(folder, project.root)));

  const caveats = projects.flatMap((project) => caveatsOf(project, snapshot));
  targets.blindSpots.forEach(warn);
  for (const caveat of caveats) explain(caveat, snapshot);
  if (caveats.some(({ kind }) => kind === "rejected")) return 2;
  const unscanned = projects.filter(({ evidence }) => evidence.scans.length === 0);
  if (unscanned.length === projects.length)
    throw new Refusal(`There is no readable report. Make one with: ${scanAdvice}`);
  const reaches = ({ root, evidence }: Project): boolean =>
    isInside(folder, root) || [...evidence.pathsByFile.keys()].some((file) => isInside(folder, file));
  if (!projects.some(reaches)) throw new Refusal(`No report covers ${shown(folder)}.`);
  for (const { root } of unscanned)
    warn(`${shown(root)} has no readable report of its own, so its suppressions were not applied.`);

  // Below a project's root, the findings of other folders were not asked for.
  const asked = (project: Project): Judged["reported"][] =>
    project.evidence.findings.filter(
      ({ where }) => isInside(folder, project.root) || isInside(folder, where?.file ?? folder),
    );
  const judged = projects.flatMap((project) => asked(project).map((reported) => judge(project, reported)));
  await print(findingFormats[format](judged.map((each) => findingRowOf(each, snapshot))));
  const failing = failOn ? judged.filter(({ project, reported }) => project.audit.fails(reported, failOn)).length : 0;
  if (failing > 0) warn(`--fail-on ${failOn} is tripped by ${count(failing, "active finding")}.`);
  return failing > 0 || caveats.some(({ kind }) => kind === "unreadable") ? 1 : 0;
}

function explain({ kind, message, path }: Caveat, snapshot: Snapshot): void {
  warn(message);
  const subject = kind === "note" ? undefined : snapshot.files.get(path ?? "");
  if (!subject) return;
  const errors = ruleDiagnostics(snapshot, subject).filter(({ severity }) => severity === "error");
  for (const { file, line, column, code, message: cause } of rowsOf(subject.file, errors.slice(0, 5), false))
    warn(`${file}:${line}:${column}: ${code}: ${cause}`);
}
