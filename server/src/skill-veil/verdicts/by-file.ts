// The findings of every project, by the file that they are in.

import { cached, type Snapshot } from "../../core/snapshot";
import { addTo, sameItems } from "../../base/groups";
import type { AuditedFinding } from "./audit";
import { projectAt, repeatedFindings, scannerProjects, type Project } from "./project";

export function findingsIn(snapshot: Snapshot, path: string): AuditedFinding[] {
  return projectsShownIn(snapshot, path).flatMap(({ evidence, audit }) =>
    evidence.findingsIn(path).flatMap((each) => (repeatedFindings(snapshot).has(each) ? [] : audit.on(each))),
  );
}

export function filesWithActiveFindings(snapshot: Snapshot): string[] {
  return scannerProjects(snapshot).flatMap(({ root }) => activeFilesAt(snapshot, root));
}

const activeFilesAt = cached<string[]>((snapshot, root) => {
  const { evidence, audit } = projectAt(snapshot, root);
  const active = evidence.paths.filter(({ findings }) => findings.some((each) => audit.isExposed(each)));
  return active.flatMap(({ file }) => file ?? []);
}, sameItems);

/** A mapping can lead a report's paths into another project. */
const projectsByFile = cached((snapshot) => {
  const index = new Map<string, Project[]>();
  for (const project of scannerProjects(snapshot))
    for (const file of project.evidence.pathsByFile.keys()) addTo(index, file, project);
  return index;
});

const projectsShownIn = cached<readonly Project[]>(
  (snapshot, path) => projectsByFile(snapshot, "").get(path) ?? [],
  sameItems,
);
