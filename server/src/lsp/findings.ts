// Serves the tree of findings and the status item, and keeps the lenses current.

import { CodeLensRefreshRequest } from "vscode-languageserver";
import { nameOf } from "../core/paths";
import {
  caveatsOf,
  countsOf,
  findingsByFile,
  keptReport,
  messageOf,
  projectAt,
  reportsInUse,
  scannerProjects,
  whereIs,
  type Project,
} from "../skill-veil";
import { oneLine, printable } from "../syntax/quote";
import { notify, onCompanionRequest } from "./companion";
import { toLocation } from "./convert";
import type { ProjectOverview } from "./messages/findings";
import type { Session } from "./session";
import { fileUri, pathOf } from "./uris";

const mostListed = 2000;

export function serveFindings(session: Session): void {
  const { snapshot, scheduler, connection, client } = session;

  scheduler.keep("workspace", () => {
    notify(session, "plumbline/overview", scannerProjects(snapshot).map(overviewOf));
    if (client.workspace?.codeLens?.refreshSupport)
      connection.sendRequest(CodeLensRefreshRequest.type).catch(() => undefined);
  });

  onCompanionRequest(session, "plumbline/findingFiles", ({ root, group }) =>
    session.ask(() =>
      [...findingsByFile(projectAt(snapshot, pathOf(root)), group)]
        .sort(([a], [b]) => (a < b ? -1 : 1))
        .map(([path, found]) => ({ path, count: found.length })),
    ),
  );

  onCompanionRequest(session, "plumbline/findings", ({ root, group, path }) =>
    session.ask(() => {
      const project = projectAt(snapshot, pathOf(root));
      return (findingsByFile(project, group).get(path) ?? []).slice(0, mostListed).map((reported) => ({
        ruleId: oneLine(reported.finding.ruleId),
        severity: reported.finding.severity,
        message: messageOf(project.audit.on(reported)),
        location: toLocation(session, whereIs(reported, snapshot)),
      }));
    }),
  );
}

function overviewOf(project: Project): ProjectOverview {
  return {
    root: fileUri(project.root),
    name: printable(nameOf(project.root)),
    reports: reportsInUse(project).map(({ path, timestamp }) => ({
      name: path.endsWith(keptReport) ? "last scan" : project.nameOf(path),
      timestamp,
    })),
    counts: countsOf(project),
    unscanned: project.unscanned.length,
    reportsDiffer: project.evidence.rivals.length > 0 && !project.settings.reports,
    warnings: caveatsOf(project).map(({ message }) => message),
  };
}
