// plumbline scan

import { resolveFrom } from "../../core/paths";
import type { Snapshot } from "../../core/snapshot";
import { localPath } from "../../host/paths";
import { scanPart, scanProject } from "../../scan-runner/scan";
import { ScanFailure, type ScannerChoice } from "../../scan-runner/scanner";
import {
  answeringRoot,
  caveatsOf,
  countsOf,
  findingStates,
  projectAt,
  whyUnscannable,
  type PathSelection,
} from "../../skill-veil";
import { count } from "../../base/quote";
import { openTargets, shown } from "../targets";
import { CommandError, inertInLogs, print, warn } from "../terminal";
import { fileCountsInWords, fileCountsOf } from "./basis";
import type { ReportOptions } from "./open-findings";

export async function scan(written: string, options: ReportOptions): Promise<number> {
  const {
    snapshot,
    folders: [folder],
  } = openTargets([written]);
  if (!folder) throw new CommandError(`${written} is a file. Give the project's folder.`);
  const root = answeringRoot(snapshot, folder);
  const report = await scanAndWarn(snapshot, root, options);
  const project = projectAt(snapshot, root);
  const others = caveatsOf(project).map(({ message }) => message);
  if (project.settings.reports?.every((each) => resolveFrom(root, each) !== report))
    others.push('plumbline.json names its own reports, so only "--scan" or "--report" uses this one.');
  snapshot.setOverrides(root, { reports: [report] });
  const { account, unscanned, evidence } = project;
  if (evidence.scans.length === 0 && Object.values(account).flat().length === 0)
    throw new CommandError(`There is no skill or other agent file in ${shown(root)}.`);
  const counts = countsOf(project);
  const states = findingStates.map((state) => count(counts[state], state, state));
  const causeOf = (path: string): string => whyUnscannable(snapshot, root, path)?.replace(/^/, ", because it ") ?? "";
  await print([
    ...unscanned.map((path) => `${inertInLogs(shown(path))}: not scanned${causeOf(path)}\n`),
    `Scanned ${count(evidence.scans.length, "target")} into ${inertInLogs(shown(report))}: ${states.join(", ")}.\n`,
    `${fileCountsInWords(fileCountsOf(account), unscanned.length)}\n`,
  ]);
  others.forEach(warn);
  return unscanned.length > 0 ? 1 : 0;
}

/** Returns the report's path. With a selection, only what reads that is scanned. */
export async function scanAndWarn(
  snapshot: Snapshot,
  root: string,
  options: ReportOptions,
  selection?: PathSelection,
): Promise<string> {
  const project = projectAt(snapshot, root);
  const { report, warnings } = await withScanner(options, (choice) =>
    selection ? scanPart(project, choice, selection) : scanProject(project, choice),
  );
  warnings.forEach(warn);
  return report;
}

/** Does some work with the scanner that the options name, and shows on a terminal how far it has come. */
export async function withScanner<T>(
  { scanner = "skill-veil" }: Pick<ReportOptions, "scanner">,
  work: (choice: ScannerChoice) => Promise<T>,
): Promise<T> {
  const draw = (text: string): void => void (process.stderr.isTTY && process.stderr.write(`\r${text.padEnd(13)}\r`));
  try {
    return await work({
      program: /[\\/]/.test(scanner) ? localPath(scanner) : scanner,
      howToName: "with --scanner",
      onProgress: (fraction) => draw(`Scanning ${Math.floor(fraction * 100)}%`),
    });
  } catch (error) {
    throw error instanceof ScanFailure ? new CommandError(error.message) : error;
  } finally {
    draw("");
  }
}
