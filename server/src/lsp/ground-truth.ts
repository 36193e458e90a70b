// Serves the views of ground truth.

import { foundUnder, subjectAt } from "../core/identify";
import { folderOf, isInside } from "../core/paths";
import { callPathsOf, scoreOf } from "../ground-truth";
import { onCompanionRequest } from "./companion";
import type { Session } from "./session";
import { pathOf } from "./uris";

export function serveGroundTruth(session: Session): void {
  onCompanionRequest(session, "plumbline/callPaths", ({ uri }) =>
    session.ask((snapshot) => {
      const subject = subjectAt(snapshot, pathOf(uri));
      return subject?.format === "ground-truth" ? callPathsOf(subject, snapshot) : null;
    }),
  );
  onCompanionRequest(session, "plumbline/score", async ({ uri, graphs, afresh }, token) => {
    const path = pathOf(uri);
    const { paths, base } = await session.ask((snapshot) => {
      if (snapshot.kind(path) !== "folder") return { paths: [path], base: folderOf(path) };
      const samples = foundUnder(snapshot, path).files.filter(({ format }) => format === "ground-truth");
      return { paths: samples.map((sample) => sample.path), base: path };
    });
    const folder = graphs && pathOf(graphs);
    if (afresh && folder && !session.snapshot.roots.some((root) => isInside(root, folder)))
      session.diskChanged([folder], true);
    return session.run(scoreOf(session.snapshot, paths, base, folder), token);
  });
}
