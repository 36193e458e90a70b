// Decides which scans a request or a change on disk calls for, and uses the reports that the user chooses.

import { remembered } from "../../base/groups";
import { projectFiles } from "../../core/identify";
import { isInside } from "../../core/paths";
import { projectAround, scannerProjects } from "../../skill-veil";
import { onCompanionRequest } from "../companion";
import type { Session } from "../session";
import { fileUri, pathOf } from "../uris";
import { ProjectScans } from "./project-scans";

/** What git and our own scans write. */
const neverScanned = /\/\.(git|skill-veil\/scan)(\/|$)/;

export function serveScan(session: Session): void {
  const { connection, snapshot } = session;
  const known = new Map<string, ProjectScans>();
  const scansOf = (root: string): ProjectScans => remembered(known, root, () => new ProjectScans(session, root));
  const scansAround = async (uri: string): Promise<ProjectScans> => {
    await session.disk.catchUp();
    return scansOf(await session.ask((snapshot) => projectAround(snapshot, pathOf(uri)).root));
  };

  const isOpen = (root: string): boolean =>
    snapshot.kind(root) === "folder" && snapshot.roots.some((folder) => isInside(folder, root));
  const rescan = async (paths: readonly string[]): Promise<void> => {
    for (const [root, scans] of known)
      if (paths.some((path) => isInside(path, root)) && !(await session.ask(() => isOpen(root)))) scans.close();
    for (const { root } of await session.ask(scannerProjects)) {
      const own = paths.filter((path) => isInside(root, path) && !neverScanned.test(path.slice(root.length)));
      if (paths.some((path) => isInside(path, root))) own.push(root);
      if (own.length > 0) scansOf(root).noteChanges(own);
    }
  };
  // Other editors leave scanning to the command.
  if (session.companion) session.onDiskChange((paths) => session.inBackground(rescan(paths)));
  connection.onDidChangeConfiguration(() => known.forEach((scans) => scans.noteSettings()));

  onCompanionRequest(session, "plumbline/scan", async ({ uri }, token) => {
    const scans = await scansAround(uri);
    const answer = scans.scan();
    if (token.isCancellationRequested) scans.stop();
    const cancellation = token.onCancellationRequested(() => scans.stop());
    return answer.finally(() => cancellation.dispose());
  });

  onCompanionRequest(session, "plumbline/catchUp", async ({ uri }) => (await scansAround(uri)).catchUp());

  onCompanionRequest(session, "plumbline/stopScans", () => {
    for (const scans of known.values()) scans.stop();
    return null;
  });

  onCompanionRequest(session, "plumbline/reports", ({ uri }) =>
    session.ask((snapshot) => {
      const project = projectAround(snapshot, pathOf(uri));
      const found = projectFiles(snapshot, project.root, "report");
      const paths = new Set([...project.reports.map(({ path }) => path), ...found]);
      return {
        root: fileUri(project.root),
        reports: [...paths].map((path) => ({ uri: fileUri(path), name: project.nameOf(path) })),
      };
    }),
  );

  onCompanionRequest(session, "plumbline/useReport", ({ root, report }) => {
    session.snapshot.setOverrides(pathOf(root), report ? { reports: [pathOf(report)] } : {});
    return null;
  });
}
