// The table of formats and rules, and the few calls that span the domains.

import * as commonRules from "./core/rules";
import { configFormat } from "./core/config";
import { diagnose } from "./core/diagnostics";
import type { Format } from "./core/format";
import type { Host } from "./core/host";
import { formatAt, foundUnder } from "./core/identify";
import { folderOf, isInside } from "./core/paths";
import { filesNamedAt, rootAround } from "./core/projects";
import type { Rule } from "./core/rule";
import { Snapshot } from "./core/snapshot";
import { groundTruthFormat, groundTruthRules } from "./ground-truth";
import { databaseFormat, dumpFormat, predicateRules } from "./predicates";
import { scannerFormats, scannerRules, silencedFiles } from "./skill-veil";

export const formats: readonly Format[] = [
  configFormat,
  databaseFormat,
  dumpFormat,
  groundTruthFormat,
  ...scannerFormats,
];

export const ruleGroups: Readonly<Record<string, readonly Rule[]>> = {
  "Any format": Object.values(commonRules),
  "Waivers, baselines and reports": Object.values(scannerRules),
  "Ground truth": Object.values(groundTruthRules),
  "Predicate databases": Object.values(predicateRules),
};

export const rules: readonly Rule[] = Object.values(ruleGroups).flat();

export function createSnapshot(host: Host, roots: readonly string[]): Snapshot {
  return new Snapshot(host, roots, formats, rules);
}

/** Every file below a folder that `diagnose` may have something to say of. */
export function filesToDiagnose(snapshot: Snapshot, folder: string): string[] {
  const { files } = foundUnder(snapshot, folder);
  const roots = [
    rootAround(snapshot, folder),
    ...files.flatMap(({ path, format }) => (format === "config" ? folderOf(path) : [])),
  ];
  const named = roots
    .flatMap((root) => [...filesNamedAt(snapshot, root).keys()])
    .filter((path) => formatAt(snapshot, path));
  const others = [...named, ...silencedFiles(snapshot).keys()].filter((path) => isInside(folder, path));
  return [...new Set([...files.map(({ path }) => path), ...others])];
}

export { diagnose };
