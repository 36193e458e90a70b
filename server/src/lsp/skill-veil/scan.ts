// Runs the scanner for the client, one scan of a project at a time, and uses the reports that the user chooses.

import { once } from "node:events";
import type { CancellationToken } from "vscode-languageserver";
import { projectFiles } from "../../core/identify";
import { childOf, isInside } from "../../core/paths";
import { causeOf } from "../../host/read";
import { rescanProject, scanProject, type ScanOutcome } from "../../scan-runner/scan";
import type { ScannerChoice } from "../../scan-runner/scanner";
import { keptReport, projectAround, scannerProjects, type Project } from "../../skill-veil";
import { remembered } from "../../base/groups";
import { notify, onCompanionRequest } from "../companion";
import type { ScanAnswer } from "../messages/scan";
import type { Session } from "../session";
import { fileUri, pathOf } from "../uris";

/** The scans of one project. */
interface Queue {
  last: Promise<unknown>;
  readonly stops: Set<AbortController>;
  /** Changes whose rescan failed or was stopped. The next one takes them along. */
  readonly owed: Set<string>;
}

export function serveScan(session: Session): void {
  const queues = new Map<string, Queue>();

  /** Queues a scan behind the project's earlier ones. Without `changed` it is a whole scan, and stops those. */
  const inTurn = async (
    project: Project,
    program: string,
    token: CancellationToken,
    changed?: readonly string[],
  ): Promise<ScanAnswer> => {
    const root = fileUri(project.root);
    const queue = remembered(queues, project.root, () => ({
      last: Promise.resolve(),
      stops: new Set<AbortController>(),
      owed: new Set<string>(),
    }));
    if (!changed) for (const earlier of queue.stops) earlier.abort();
    const stop = new AbortController();
    if (token.isCancellationRequested) stop.abort();
    const cancellation = token.onCancellationRequested(() => stop.abort());
    const choice: ScannerChoice = {
      program,
      howToName: "in the setting plumbline.scanner.path",
      signal: stop.signal,
      onProgress: (fraction) => notify(session, "plumbline/scanProgress", { root, fraction }),
    };
    const scan = async (): Promise<ScanOutcome> => {
      for (const path of changed ?? []) queue.owed.add(path);
      const outcome = await (changed ? rescanProject(project, choice, [...queue.owed]) : scanProject(project, choice));
      queue.owed.clear();
      return outcome;
    };
    const outcome = queue.last.then(scan);
    queue.last = outcome.catch(() => undefined);
    queue.stops.add(stop);
    try {
      // One that is stopped while it waits for its turn answers at once.
      const stopped = once(stop.signal, "abort").then(() => undefined);
      const { report, warnings = [], hasRun } = (await Promise.race([outcome, stopped])) ?? {};
      const isUnused = report && (await session.ask(() => project.reports.every(({ path }) => path !== report)));
      return { root, warnings, hasRun, unusedReport: isUnused ? fileUri(report) : undefined };
    } catch (error) {
      return { root, warnings: [], failure: stop.signal.aborted ? undefined : causeOf(error) };
    } finally {
      queue.stops.delete(stop);
      cancellation.dispose();
    }
  };

  onCompanionRequest(session, "plumbline/scan", async ({ uri, program }, token) =>
    inTurn(await session.ask((snapshot) => projectAround(snapshot, pathOf(uri))), program, token),
  );

  onCompanionRequest(session, "plumbline/rescan", async ({ edited, moved, opened, program }, token) => {
    // Some systems report a folder as edited whenever a file in it is.
    const files = edited.map(pathOf).filter((path) => session.snapshot.kind(path) !== "folder");
    const changedIn = ({ root }: Project): string[] => [
      ...[...files, ...moved.map(pathOf)].filter((path) => isInside(root, path)),
      ...(opened.some((uri) => isInside(pathOf(uri), root)) ? [root] : []),
    ];
    const isDue = (project: Project): boolean =>
      project.snapshot.kind(childOf(project.root, keptReport)) === "file" && changedIn(project).length > 0;
    const projects = await session.ask((snapshot) => scannerProjects(snapshot).filter(isDue));
    if (projects.length === 0) return [];
    // This request can arrive before the file watcher reports the same changes.
    session.diskChanged(files, false);
    session.diskChanged(moved.map(pathOf), true);
    return Promise.all(projects.map((project) => inTurn(project, program, token, changedIn(project))));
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
