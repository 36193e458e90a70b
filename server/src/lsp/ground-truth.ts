// Serves the views of ground truth.

import { subjectAt } from "../core/identify";
import { callPathsOf } from "../ground-truth";
import { onCompanionRequest } from "./companion";
import type { Session } from "./session";
import { pathOf } from "./uris";

export function serveGroundTruth(session: Session): void {
  onCompanionRequest(session, "plumbline/callPaths", ({ uri }) =>
    session.ask((snapshot) => {
      const subject = subjectAt(snapshot, pathOf(uri));
      return subject?.format === "ground-truth" ? callPathsOf(subject) : null;
    }),
  );
}
