// The findings of every project, by the file that they are in.

import { cached, type Snapshot } from "../../core/snapshot";
import { addTo, sameItems } from "../../syntax/groups";
import type { AuditedFinding } from "./audit";
import { projectAt, scannerProjects, type Project } from "./project";

export function findingsIn(snapshot: Snapshot, path: string): AuditedFinding[] {
  return projectsShownIn(snapshot, path).flatMap(({ evidence, audit }) =>
    evidence.findingsIn(path).map((reported) => audit.on(reported)),
  );
}

/** An edit of a waiver redoes the whole join. This spares the thousands of closed files in which it changed nothing. */
export const activeFindingsIn = cached(
  (snapshot, path) => findingsIn(snapshot, path).filter(({ audit, reported }) => audit.isExposed(reported)),
  (a, b) => a.length === b.length && a.every((each, index) => readsAlike(each, b[index] as AuditedFinding)),
);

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

function readsAlike({ reported, verdict }: AuditedFinding, other: AuditedFinding): boolean {
  // An edit makes new entries, so a finding that points at one is redone.
  return (
    reported === other.reported &&
    verdict.action === other.verdict.action &&
    sameItems([...verdict.expired, ...verdict.drifted], [...other.verdict.expired, ...other.verdict.drifted])
  );
}
