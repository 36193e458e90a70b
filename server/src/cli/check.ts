// plumbline check

import { filesToDiagnose } from "../analysis";
import { formatAt } from "../core/identify";
import { childOf, folderOf, foldersUpTo } from "../core/paths";
import { boundaryOf, isExcluded, rootOf } from "../core/projects";
import { readAs } from "../core/read";
import type { Snapshot } from "../core/snapshot";
import { nodeHost } from "../host/node";
import { projectAround, reportsInUse, scannerProjects } from "../skill-veil";
import { count } from "../base/quote";
import { basisOf, type Basis } from "./skill-veil/basis";
import { resultOfUnreadable, type CheckOptions, type FileResult } from "./check-file";
import { diagnosticFormats, type DiagnosticFormat } from "./check-output";
import { rootsFor, useNamedReports, useNewScans, type ReportSources } from "./skill-veil/report-sources";
import { checkFiles } from "./parallel";
import { formatOfNamed, openTargets, warnOfBlindSpots, type Targets } from "./targets";
import { print, warn } from "./terminal";

export interface CheckArguments extends ReportSources {
  readonly format: DiagnosticFormat;
  readonly fix?: boolean;
  readonly all?: boolean;
  readonly maxWarnings?: number;
}

const mostRounds = 5;

export async function check(
  written: readonly string[],
  { format, all, fix = false, maxWarnings = Infinity, ...options }: CheckArguments,
): Promise<number> {
  const targets = openTargets(written);
  const { snapshot, files, folders } = targets;
  await useReportSources(targets, options);
  const named = files.filter((path) => !isExcluded(snapshot, path));
  const unreadable = named.filter((path) => !formatOfNamed(snapshot, path));
  const found = folders.flatMap((folder) => filesToDiagnose(snapshot, folder));
  const paths = [...new Set([...named, ...found, ...brokenConfigurationsAbove(targets)])];
  const { settled, fixed } = await checkUntilSettled(snapshot, paths, { fix, excerpts: format === "text" });
  const results = [
    ...settled,
    ...unreadable.map((path) => {
      const file = nodeHost.read(path, 0);
      return resultOfUnreadable(snapshot, { format: "unreadable", file, cause: file.failure ?? "" });
    }),
  ];
  const rows = results.sort((a, b) => (a.path < b.path ? -1 : 1)).flatMap((result) => result.rows);
  const checked = paths.filter((path) => formatAt(snapshot, path)).length + unreadable.length;
  await print(diagnosticFormats[format](rows, { files: checked, reports: reportsBehind(snapshot, paths), all }));

  const warnings = rows.filter(({ severity }) => severity === "warning").length;
  const isBlind = warnOfBlindSpots(targets);
  const notFixed = results.flatMap((result) => result.notFixed ?? []);
  notFixed.forEach(warn);
  if (fixed > 0) warn(`Fixed ${count(fixed, "file")}.`);
  if (checked === 0 && format !== "text") warn("Found no ground truth, predicate database or skill-veil file.");
  if (warnings > maxWarnings) warn(`${count(warnings, "warning")} found, and at most ${maxWarnings} allowed.`);
  if (notFixed.length > 0) return 2;
  return isBlind || warnings > maxWarnings || rows.some(({ severity }) => severity === "error") ? 1 : 0;
}

/** Without an option, the reports are taken as they are, since `check` starts no scan by itself. */
async function useReportSources({ snapshot, files, folders }: Targets, options: ReportSources): Promise<void> {
  const places = [...folders, ...files];
  if (options.report)
    for (const root of new Set(places.map((place) => projectAround(snapshot, place).root)))
      useNamedReports(snapshot, root, options.report);
  if (!options.scan) return;
  const roots = places.flatMap((place) => rootsFor(projectAround(snapshot, place), place));
  await useNewScans(snapshot, [...new Set(roots)], options);
}

/**
 * Checks in rounds, because one fix can uncover another. The snapshot is told of a round's writes in one call, because
 * each call looks at every file.
 */
async function checkUntilSettled(
  snapshot: Snapshot,
  paths: readonly string[],
  options: CheckOptions,
): Promise<{ settled: FileResult[]; fixed: number }> {
  const latest = new Map<string, FileResult>();
  const fixed = new Set<string>();
  for (let [round, due] = [0, paths]; ; round++) {
    const results = await checkFiles(snapshot, due, { ...options, fix: options.fix && round < mostRounds });
    for (const result of results) latest.set(result.path, result);
    for (const result of results) if (result.fixed) fixed.add(result.path);
    if (!results.some((result) => result.fixed)) return { settled: [...latest.values()], fixed: fixed.size };
    // A write can have failed because the file was just fixed under another name.
    due = results.filter((result) => result.fixed || result.notFixed).map(({ path }) => path);
    snapshot.filesChanged(due);
  }
}

/**
 * The broken plumbline.json files at or above the given paths. They affect every result, so they are reported although
 * they were not asked for.
 */
function brokenConfigurationsAbove({ snapshot, files, folders }: Targets): string[] {
  return [...folders, ...files.map(folderOf)]
    .flatMap((start) => [...foldersUpTo(start, boundaryOf(snapshot, start))])
    .map((folder) => childOf(folder, "plumbline.json"))
    .filter((path) => {
      const config = readAs(snapshot, "config", path);
      return config && !("sound" in config && config.sound);
    });
}

function reportsBehind(snapshot: Snapshot, paths: readonly string[]): Basis["reports"] {
  const roots = new Set(
    paths.filter((path) => !formatAt(snapshot, path)?.standsAlone).map((path) => rootOf(snapshot, path)),
  );
  const projects = roots.size > 0 ? scannerProjects(snapshot).filter(({ root }) => roots.has(root)) : [];
  return basisOf({ reports: projects.flatMap(reportsInUse), unscanned: [] }).reports;
}
