// The table of domains, and the few calls that span them.

import { configFormat } from "./core/config";
import type { Domain } from "./core/domain";
import type { Format } from "./core/format";
import type { Host } from "./core/host";
import { formatAt, foundUnder } from "./core/identify";
import { folderOf, isInside } from "./core/paths";
import { filesNamedAt, rootAround } from "./core/projects";
import type { Rule } from "./core/rule";
import * as commonRules from "./core/rules";
import { Snapshot } from "./core/snapshot";
import { groundTruthFormat, groundTruthRules } from "./ground-truth";
import { databaseFormat, dumpFormat, predicateRules } from "./predicates";
import { scannerDomain } from "./skill-veil";

export const domains: readonly Domain[] = [
  { title: "Any format", formats: [configFormat], rules: Object.values(commonRules) },
  scannerDomain,
  { title: "Ground truth", formats: [groundTruthFormat], rules: Object.values(groundTruthRules) },
  { title: "Predicate databases", formats: [databaseFormat, dumpFormat], rules: Object.values(predicateRules) },
];

export const formats: readonly Format[] = domains.flatMap((domain) => domain.formats);
export const rules: readonly Rule[] = domains.flatMap((domain) => domain.rules);

/** For a workspace that keeps changing. A change redoes only what depends on it. */
export function createSnapshot(host: Host, roots: readonly string[]): Snapshot {
  return new Snapshot(host, roots, domains);
}

/** For a workspace that is read once. It takes much less memory, and a change redoes everything. */
export function createOneOffSnapshot(host: Host, roots: readonly string[]): Snapshot {
  return new Snapshot(host, roots, domains, { tracksReads: false });
}

/** Every file below a folder that the rules may have something to say of. */
export function filesToDiagnose(snapshot: Snapshot, folder: string): string[] {
  const { files } = foundUnder(snapshot, folder);
  const roots = [
    rootAround(snapshot, folder),
    ...files.flatMap(({ path, format }) => (format === "config" ? folderOf(path) : [])),
  ];
  const named = roots
    .flatMap((root) => [...filesNamedAt(snapshot, root).keys()])
    .filter((path) => formatAt(snapshot, path));
  const others = snapshot.domains.flatMap((domain) => [...(domain.otherFilesToCheck?.(snapshot) ?? [])]);
  return [
    ...new Set([...files.map(({ path }) => path), ...[...named, ...others].filter((path) => isInside(folder, path))]),
  ];
}
