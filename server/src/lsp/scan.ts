// What the client's Scan command needs of the server.

import { diagnoseSubject } from "../core/diagnostics";
import { folderOf } from "../core/paths";
import { rootAround } from "../core/projects";
import { readAs } from "../core/read";
import { projectAt, scanArgumentOf } from "../skill-veil";
import { onCompanionRequest } from "./companion";
import type { Session } from "./session";
import { fileUri, pathOf } from "./uris";

export function serveScan(session: Session): void {
  onCompanionRequest(session, "plumbline/scanPlan", ({ uri }) =>
    session.ask((snapshot) => {
      const path = pathOf(uri);
      const project = projectAt(
        snapshot,
        rootAround(snapshot, snapshot.kind(path) === "folder" ? path : folderOf(path)),
      );
      return { root: fileUri(project.root), path: scanArgumentOf(project), coversFile: project.coverage.covers(path) };
    }),
  );

  onCompanionRequest(session, "plumbline/useReport", ({ root, report }) =>
    session.ask((snapshot) => {
      const subject = readAs(snapshot, "report", pathOf(report));
      if (subject?.format !== "report" || !subject.targets)
        return { refusal: (subject && diagnoseSubject(snapshot, subject)[0]?.message) ?? "It is missing." };
      snapshot.setOverrides(pathOf(root), { reports: [subject.file.path] });
      return {};
    }),
  );
}
