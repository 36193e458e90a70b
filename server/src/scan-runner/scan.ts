// Scans a project, or a part of it, for the command and the editor alike.

import { childOf, folderOf, resolveFrom } from "../core/paths";
import { awaited } from "../base/steps";
import {
  agentFilesAt,
  keptReport,
  partialReport,
  planScan,
  reportLines,
  rulePackDigestAt,
  PathSelection,
  spellingOf,
  type Project,
  type ScanPlan,
  type Spelling,
} from "../skill-veil";
import { quote } from "../base/quote";
import { inSlices } from "../host/slices";
import { keepReport, saysTheSame } from "./kept-report";
import { Parcel } from "./parcel";
import { ScanFailure } from "./scan-failure";
import { ScanPool } from "./scan-pool";
import { TaskRun } from "./scan-tasks";
import { Scanner, type ScannerChoice } from "./scanner";
import { Staging } from "./staging";

export interface ScanOutcome {
  /** The report's path. */
  readonly report: string;
  readonly warnings: readonly string[];
}

interface Scanned {
  /** The report, each line with its line break. */
  readonly lines: readonly string[];
  readonly warnings: readonly string[];
}

/**
 * Scans everything, and keeps the report that the command and the editor read. A failed scan leaves the last one.
 * With a selection, it scans what reads that, into a report that nothing else uses.
 */
export async function scanProject(project: Project, choice: ScannerChoice, only?: PathSelection): Promise<ScanOutcome> {
  return keep(project, only ? partialReport : keptReport, await scanInMemory(project, choice, only));
}

/** Writes nothing into the project. */
export async function scanInMemory(project: Project, choice: ScannerChoice, only?: PathSelection): Promise<Scanned> {
  const { snapshot, root } = project;
  const { tasks, otherCheckouts, spelling } = await plan(project, choice, only);
  const packs = await ask(() => rulePackDigestAt(snapshot, root));
  return Scanner.during(project, choice, async (scanner) => {
    const pool = new ScanPool(scanner, choice.onProgress);
    const staging = new Staging(snapshot, pool, spelling);
    const [lines, rules] = await Promise.all([new TaskRun(staging, spelling).run(tasks), scanner.packRules()]);
    // An empty report must not hide that the scanner or a rule pack is broken.
    if (!only && tasks.length === 0) await pool.scan(new Parcel(new Map()));
    const warnings = [
      ...scanner.warnings,
      ...otherCheckouts.map((folder) => `Left out ${project.nameOf(folder)}, which is another checkout.`),
      ...[...staging.failures].map(([file, cause]) => `${project.nameOf(file)} was not scanned: ${cause}.`),
    ];
    return { lines: reportLines(lines, { scanner: scanner.version, rules, packs }), warnings };
  });
}

/**
 * Brings the kept report up to date after some files or folders have changed, come or gone. Anyone could have written
 * that report, so nothing is taken from it: this is a whole scan, which the cache makes quick.
 */
export async function rescanProject(
  project: Project,
  choice: ScannerChoice,
  changed: readonly string[],
): Promise<ScanOutcome> {
  const report = childOf(project.root, keptReport);
  if (!(await mayAlterReport(project, choice, changed))) return { report, warnings: [] };
  const scanned = await scanInMemory(project, choice);
  const isSame = await inSlices(saysTheSame(report, scanned.lines));
  return isSame ? { report, warnings: scanned.warnings } : keep(project, keptReport, scanned);
}

/** Most files that change are none of the scan's business. */
async function mayAlterReport(project: Project, choice: ScannerChoice, changed: readonly string[]): Promise<boolean> {
  const { snapshot, root } = project;
  const selection = new PathSelection(changed);
  const isProjectWide = (path: string): boolean => path === root || /\/(plumbline\.json|\.gitignore)$/.test(path);
  const isInDoubt = (): boolean =>
    changed.some(isProjectWide) ||
    (project.coverage.setup?.packs ?? "") !== rulePackDigestAt(snapshot, root) ||
    project.evidence.scans.some(
      ({ file = root, target }) =>
        selection.has(file) || (target.isAdditional && !agentFilesAt(snapshot, root).files.has(file)),
    );
  if (await ask(() => snapshot.kind(childOf(root, keptReport)) === "file" && isInDoubt())) return true;
  return (await plan(project, choice, selection)).tasks.length > 0;
}

async function plan(
  project: Project,
  { signal }: ScannerChoice,
  selection?: PathSelection,
): Promise<ScanPlan & { spelling: Spelling }> {
  const { snapshot, root } = project;
  const spelling = await ask(() => spellingOf(project, process.platform === "win32"));
  for (const key of ["scanPath", "rulesDir"] as const) {
    const written = await ask(() => project.settings[key]);
    if (written !== undefined && !snapshot.kind(resolveFrom(root, written)))
      throw new ScanFailure(`"${key}" in plumbline.json names ${quote(written)}, which does not exist.`);
  }
  return { ...(await inSlices(planScan(project, spelling, selection), () => signal?.throwIfAborted())), spelling };
}

function keep({ snapshot, root }: Project, name: string, { lines, warnings }: Scanned): ScanOutcome {
  const report = childOf(root, name);
  keepReport(root, name, lines);
  snapshot.filesChanged([folderOf(report)]);
  return { report, warnings };
}

function ask<T>(question: () => T): Promise<T> {
  return inSlices(awaited(question));
}
