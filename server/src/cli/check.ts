// plumbline check

import { filesToDiagnose } from "../analysis";
import { formatAt } from "../core/identify";
import { childOf, folderOf, foldersUpTo } from "../core/paths";
import { boundaryOf, isExcluded } from "../core/projects";
import { readAs } from "../core/read";
import { nodeHost } from "../host/node";
import { count } from "../syntax/quote";
import { resultOfUnreadable } from "./check-file";
import { diagnosticFormats, type DiagnosticFormat } from "./check-output";
import { useReportOptions, type ReportOptions } from "./open-findings";
import { checkFiles } from "./parallel";
import { formatOfNamed, openTargets, warnOfBlindSpots, type Targets } from "./targets";
import { print, warn } from "./terminal";

export interface CheckArguments extends ReportOptions {
  readonly format: DiagnosticFormat;
  readonly fix?: boolean;
  readonly all?: boolean;
  readonly maxWarnings?: number;
}

export async function check(
  written: readonly string[],
  { format, all, fix = false, maxWarnings = Infinity, ...options }: CheckArguments,
): Promise<number> {
  const targets = openTargets(written);
  await useReportOptions(targets, options);
  const { snapshot, files, folders } = targets;
  const named = files.filter((path) => !isExcluded(snapshot, path));
  const unreadable = named.filter((path) => !formatOfNamed(snapshot, path));
  const found = folders.flatMap((folder) => filesToDiagnose(snapshot, folder));
  const paths = [...new Set([...named, ...found, ...brokenConfigurationsAbove(targets)])];
  const results = [
    ...(await checkFiles(snapshot, paths, { fix, excerpts: format === "text" })),
    ...unreadable.map((path) => {
      const file = nodeHost.read(path, 0);
      return resultOfUnreadable(snapshot, { format: "unreadable", file, cause: file.failure ?? "" });
    }),
  ];
  const rows = results.sort((a, b) => (a.path < b.path ? -1 : 1)).flatMap((result) => result.rows);
  const checked = paths.filter((path) => formatAt(snapshot, path)).length + unreadable.length;
  await print(diagnosticFormats[format](rows, checked, all));

  const fixed = results.filter((result) => result.fixed).length;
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

/** One changes every result, so it is reported although it was not asked for. */
function brokenConfigurationsAbove({ snapshot, files, folders }: Targets): string[] {
  return [...folders, ...files.map(folderOf)]
    .flatMap((start) => [...foldersUpTo(start, boundaryOf(snapshot, start))])
    .map((folder) => childOf(folder, "plumbline.json"))
    .filter((path) => {
      const config = readAs(snapshot, "config", path);
      return config && !("sound" in config && config.sound);
    });
}
