// Serves the views of ground truth.

import { foundUnder, subjectAt } from "../core/identify";
import { folderOf } from "../core/paths";
import { callPathsOf, scoreOf } from "../ground-truth";
import { notify, onCompanionRequest } from "./companion";
import type { Session } from "./session";
import { pathOf } from "./uris";

export function serveGroundTruth(session: Session): void {
  onCompanionRequest(session, "plumbline/callPaths", ({ uri }) =>
    session.ask((snapshot) => {
      const subject = subjectAt(snapshot, pathOf(uri));
      return subject?.format === "ground-truth" ? callPathsOf(subject, snapshot) : null;
    }),
  );
  // Once for each score that was asked for. So a view that is closed, and asks no more, hears no more.
  let isScoreCurrent = false;
  session.onDiskChange(() => {
    if (isScoreCurrent) notify(session, "plumbline/scoreChanged", {});
    isScoreCurrent = false;
  });
  onCompanionRequest(session, "plumbline/score", async ({ uri, graphs, afresh }, token) => {
    if (afresh) await session.disk.catchUp();
    isScoreCurrent = true;
    const path = pathOf(uri);
    const { paths, base } = await session.ask((snapshot) => {
      if (snapshot.kind(path) !== "folder") return { paths: [path], base: folderOf(path) };
      const samples = foundUnder(snapshot, path).files.filter(({ format }) => format === "ground-truth");
      return { paths: samples.map((sample) => sample.path), base: path };
    });
    return session.run(scoreOf(session.snapshot, paths, base, graphs && pathOf(graphs)), token);
  });
}
