// Scans a project, or a part of it, for the command and the editor alike.

import { childOf, folderOf, resolveFrom } from "../core/paths";
import { awaited } from "../core/steps";
import {
  keptReport,
  partialReport,
  planScan,
  reportText,
  reusableReport,
  reuseOf,
  rulePackDigestAt,
  rulePackFoldersAt,
  PathSelection,
  spellingOf,
  type Project,
  type ReportLine,
  type ScanPlan,
  type ScanTask,
  type Spelling,
} from "../skill-veil";
import { quote } from "../base/quote";
import { checkPlaceOfReport, keepReport } from "./kept-report";
import { PrivateFolder } from "./private-folder";
import { ScanPool } from "./scan-pool";
import { runTasks } from "./scan-tasks";
import { ScanFailure, Scanner, type ScannerChoice } from "./scanner";
import { inSlices } from "../host/slices";

export interface ScanOutcome {
  /** The report's path. */
  readonly report: string;
  readonly warnings: readonly string[];
  readonly hasRun: boolean;
}

interface Scanned {
  readonly text: string;
  readonly warnings: readonly string[];
  readonly scanner: string;
}

/** Scans everything, and keeps the report that the command and the editor read. A failed scan leaves the last one. */
export async function scanProject(project: Project, choice: ScannerChoice): Promise<ScanOutcome> {
  checkPlaceOfReport(project.root, keptReport);
  return keep(project, keptReport, await scanInMemory(project, choice));
}

/** Scans what reads the selection, into a report that nothing else uses. It builds on no earlier report. */
export async function scanPart(
  project: Project,
  choice: ScannerChoice,
  selection: PathSelection,
): Promise<ScanOutcome> {
  checkPlaceOfReport(project.root, partialReport);
  return keep(project, partialReport, await scanInMemory(project, choice, selection));
}

/** Writes nothing into the project. */
export async function scanInMemory(
  project: Project,
  choice: ScannerChoice,
  selection?: PathSelection,
): Promise<Scanned> {
  const prepared = await prepare(project, choice, selection);
  return run(project, choice, prepared, prepared.plan.tasks, []);
}

/** Brings the kept report up to date after some files or folders have changed, come or gone. */
export async function rescanProject(
  project: Project,
  choice: ScannerChoice,
  changed: readonly string[],
): Promise<ScanOutcome> {
  const { root } = project;
  const selection = new PathSelection(changed.includes(childOf(root, "plumbline.json")) ? [root] : changed);
  const prepared = await prepare(project, choice, selection);
  const kept = await ask(() => reusableReport(project));
  const unchanged = { report: childOf(root, keptReport), warnings: [], hasRun: false };
  if (!kept) return prepared.plan.tasks.length === 0 ? unchanged : scanProject(project, choice);
  if (kept.setup.plan !== prepared.planKey || kept.setup.packs !== prepared.packs) return scanProject(project, choice);
  const reuse = await inSlices(reuseOf(project, kept.report, prepared.plan.tasks, selection));
  if (reuse.tasks.length === 0 && !reuse.dropsSome) return unchanged;
  const lines = reuse.lines();
  const scanned = lines && (await run(project, choice, prepared, reuse.tasks, lines));
  // Another version of the scanner finds other things in the files that have not changed.
  return scanned?.scanner === kept.setup.scanner ? keep(project, keptReport, scanned) : scanProject(project, choice);
}

interface Prepared {
  readonly spelling: Spelling;
  readonly plan: ScanPlan;
  /** Equal for two scans whose targets can be mixed in one report. */
  readonly planKey: string;
  readonly packs: string;
  readonly isWhole: boolean;
}

async function prepare(project: Project, { signal }: ScannerChoice, selection?: PathSelection): Promise<Prepared> {
  const { snapshot, root } = project;
  const spelling = await ask(() => spellingOf(project, process.platform === "win32"));
  for (const key of ["scanPath", "rulesDir"] as const) {
    const written = await ask(() => project.settings[key]);
    if (written !== undefined && !snapshot.kind(resolveFrom(root, written)))
      throw new ScanFailure(`"${key}" in plumbline.json names ${quote(written)}, which does not exist.`);
  }
  const plan = await inSlices(planScan(project, spelling, selection), () => !signal?.aborted);
  signal?.throwIfAborted();
  const planKey = [spelling.argument, spelling.separator, plan?.isGuessing ? "guessed" : "named"].join(" ");
  const packs = await ask(() => rulePackDigestAt(snapshot, root));
  return { spelling, plan: plan as ScanPlan, planKey, packs, isWhole: !selection };
}

async function run(
  project: Project,
  choice: ScannerChoice,
  { spelling, plan, planKey, packs, isWhole }: Prepared,
  tasks: readonly ScanTask[],
  reused: readonly ReportLine[],
): Promise<Scanned> {
  const { snapshot, root, local } = project;
  const [folders, isForeign] = await ask(
    () => [rulePackFoldersAt(snapshot, root), project.settings.isForeign] as const,
  );
  return PrivateFolder.during(choice.signal, async (home) => {
    const scanner = await Scanner.find(choice, local.boundary, home, { root: isForeign ? undefined : root, folders });
    const pool = new ScanPool(scanner, home, choice.onProgress);
    choice.onProgress?.(0);
    const [{ lines, failures }, rules] = await Promise.all([
      runTasks(snapshot, pool, tasks, spelling),
      scanner.packRules(),
    ]);
    // An empty report must not hide that the scanner or a rule pack is broken.
    if (isWhole && tasks.length === 0) await pool.scan(pool.newParcel());
    const warnings = [
      ...plan.otherCheckouts.map((folder) => `Left out ${project.nameOf(folder)}, which is another checkout.`),
      ...[...failures].map(([file, cause]) => `${project.nameOf(file)} was not scanned: ${cause}.`),
    ];
    const setup = { scanner: scanner.version, rules, packs, plan: planKey };
    return { text: reportText([...reused, ...lines], setup), warnings, scanner: scanner.version };
  });
}

function keep({ snapshot, root }: Project, name: string, { text, warnings }: Scanned): ScanOutcome {
  const report = childOf(root, name);
  keepReport(root, name, text);
  snapshot.filesChanged([folderOf(report)]);
  return { report, warnings, hasRun: true };
}

function ask<T>(question: () => T): Promise<T> {
  return inSlices(awaited(question));
}
