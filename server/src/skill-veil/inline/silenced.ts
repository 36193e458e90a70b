// The files of the targets in which a scan dropped findings because of inline text.

import { isDeepStrictEqual } from "node:util";
import { cached, type Snapshot } from "../../core/snapshot";
import { projectAt, scannerProjects } from "../join/project";

/** With the number of findings that each file's target lost. */
export function silencedFiles(snapshot: Snapshot): ReadonlyMap<string, number> {
  return allSilenced(snapshot, "");
}

const allSilenced = cached(
  (snapshot) => new Map(scannerProjects(snapshot).flatMap(({ root }) => [...silencedAt(snapshot, root)])),
  isDeepStrictEqual,
);

const silencedAt = cached((snapshot, root) => {
  const { evidence, coverage, local } = projectAt(snapshot, root);
  const silenced = new Map<string, number>();
  const affected = evidence.scans.filter(({ target }) => target.inlineSuppressed > 0);
  for (const { target, placement } of affected) {
    const paths = [
      target.skillPath,
      ...target.artifacts,
      ...target.findings.flatMap(({ artifactPath }) => artifactPath ?? []),
    ];
    for (const file of paths.map(placement.place)) if (local.has(file)) silenced.set(file, target.inlineSuppressed);
  }
  for (const file of affected.length > 0 ? local.all() : []) {
    const amount = coverage.sweeping(file)?.target.inlineSuppressed;
    if (amount && local.owns(file)) silenced.set(file, amount);
  }
  return silenced;
}, isDeepStrictEqual);
