// Where a command's findings come from: a new scan, the reports that it names, or our kept report brought up to date.

import { childOf, isInside } from "../../core/paths";
import type { Snapshot } from "../../core/snapshot";
import { localPath } from "../../host/paths";
import { rescanProject, scanInMemory, scanProject } from "../../scan-runner/scan";
import { ScanFailure } from "../../scan-runner/scan-failure";
import type { ScannerChoice } from "../../scan-runner/scanner";
import {
  agentFilesAt,
  innerRootsOf,
  keptReport,
  projectAt,
  usesScanner,
  type PathSelection,
  type Project,
} from "../../skill-veil";
import { shown } from "../targets";
import { CommandError, warn } from "../terminal";

export interface ScanOptions {
  readonly scanner?: string;
  /** False with --no-cache. */
  readonly cache?: boolean;
}

export interface ReportSources extends ScanOptions {
  readonly scan?: boolean;
  readonly report?: readonly string[];
}

/** The roots of the project that answers for a folder, and of those in the folder that have reports or entries. */
export function rootsFor({ snapshot, root }: Project, folder: string): string[] {
  const within = snapshot.kind(folder) === "folder" ? innerRootsOf(snapshot, folder) : [];
  return [root, ...within.filter((each) => usesScanner(snapshot, each))];
}

export function useNamedReports(snapshot: Snapshot, root: string, written: readonly string[]): void {
  const reports = written.map(localPath);
  const missing = reports.find((path) => snapshot.kind(path) !== "file");
  if (missing) throw new CommandError(`The report ${shown(missing)} does not exist.`);
  snapshot.setOverrides(root, { reports });
}

/**
 * Scans each project in its own spelling, and has it use that report alone. With a selection, only what reads that is
 * scanned. A snapshot that is not of the disk must get its reports `inMemory`, under that name.
 */
export async function useNewScans(
  snapshot: Snapshot,
  roots: readonly string[],
  options: ScanOptions,
  { selection, inMemory }: { selection?: PathSelection; inMemory?: string } = {},
): Promise<void> {
  const warnings = new Set<string>();
  // Only reports change from here on.
  for (const query of [agentFilesAt, innerRootsOf]) query.settle(snapshot);
  for (const root of roots) {
    const project = projectAt(snapshot, root);
    const outcome = await withScanner(options, async (choice) => {
      if (!inMemory) return scanProject(project, choice, selection);
      const scanned = await scanInMemory(project, choice, selection);
      const report = childOf(root, inMemory);
      snapshot.setBuffer(report, { path: report, text: scanned.lines.join(""), encoding: "utf-8" });
      return { ...scanned, report };
    });
    for (const warning of outcome.warnings) warnings.add(warning);
    snapshot.setOverrides(root, { ...snapshot.overridesOf(root), reports: [outcome.report] });
  }
  warnings.forEach(warn);
}

/** Does what a scan at the top would, if the project there uses our kept report. Else each kept report within it. */
export async function updateKeptReports(
  snapshot: Snapshot,
  roots: readonly string[],
  options: ScanOptions,
): Promise<void> {
  const mayUseKept = (root: string): boolean => projectAt(snapshot, root).settings.reports === undefined;
  const withKept = roots.filter((root) => mayUseKept(root) && snapshot.kind(childOf(root, keptReport)) === "file");
  const lacksReport = (root: string): boolean =>
    withKept.some((outer) => isInside(outer, root)) && projectAt(snapshot, root).reports.length === 0;
  for (const root of roots.filter((each) => withKept.includes(each) || (mayUseKept(each) && lacksReport(each)))) {
    const project = projectAt(snapshot, root);
    try {
      (await withScanner(options, (choice) => rescanProject(project, choice, [root]))).warnings.forEach(warn);
    } catch (error) {
      if (!(error instanceof CommandError)) throw error;
      if (isCurrent(project)) continue;
      const report = shown(childOf(root, keptReport));
      throw new CommandError(
        `${report} is out of date, and cannot be renewed. ${error.message} To take it as it is, name it with --report.`,
      );
    }
  }
}

/** Whether no file has come, gone or changed since the project was scanned. */
function isCurrent({ evidence, unscanned, local }: Project): boolean {
  return evidence.scans.length > 0 && unscanned.length === 0 && evidence.scans.every(({ file }) => local.has(file));
}

/** Does some work with the scanner that the options name, and shows on a terminal how far it has come. */
export async function withScanner<T>(
  { scanner = "skill-veil", cache }: ScanOptions,
  work: (choice: ScannerChoice) => Promise<T>,
): Promise<T> {
  const draw = (text: string): void => void (process.stderr.isTTY && process.stderr.write(`\r${text.padEnd(13)}\r`));
  try {
    return await work({
      program: /[\\/]/.test(scanner) ? localPath(scanner) : scanner,
      howToName: "with --scanner",
      noCache: cache === false,
      onProgress: (fraction) => draw(`Scanning ${Math.floor(fraction * 100)}%`),
    });
  } catch (error) {
    throw error instanceof ScanFailure ? new CommandError(error.message) : error;
  } finally {
    draw("");
  }
}
