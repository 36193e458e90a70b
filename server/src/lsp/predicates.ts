// Serves the statistics view, and checks a database from disk.

import { totalsOf } from "../core/diagnostics";
import { formatAt, foundUnder, subjectAt } from "../core/identify";
import { folderOf } from "../core/paths";
import { awaited, type Steps } from "../core/steps";
import { statisticsOf } from "../predicates";
import type { Statistics } from "../predicates/view-data";
import { count } from "../syntax/quote";
import { onCompanionRequest, withReportedProgress } from "./companion";
import type { Publisher } from "./publisher";
import type { Session } from "./session";
import { pathOf } from "./uris";

export function servePredicates(session: Session, publisher: Publisher): void {
  const { snapshot } = session;

  onCompanionRequest(session, "plumbline/statistics", (params, token) => {
    function* steps(): Steps<Statistics> {
      const given = params.uris.map(pathOf);
      const folders = given.filter((path) => snapshot.kind(path) === "folder");
      const paths = yield* awaited(() =>
        [...given, ...folders.flatMap((folder) => foundUnder(snapshot, folder).files.map(({ path }) => path))].filter(
          (path) => formatAt(snapshot, path)?.name === "predicates",
        ),
      );
      return yield* statisticsOf(snapshot, [...new Set(paths)], folders[0] ?? folderOf(given[0] ?? "/"));
    }
    return withReportedProgress(session, params, token, steps());
  });

  onCompanionRequest(session, "plumbline/checkFromDisk", (params, token) => {
    const path = pathOf(params.uri);
    const check = (): { summary: string } => {
      if (formatAt(snapshot, path)?.name !== "predicates") return { summary: "This file is not a predicate database." };
      const subject = subjectAt(snapshot, path);
      const machines = subject?.format === "predicates" ? subject.machines : [];
      const predicates = machines.reduce((sum, { entries }) => sum + entries.length, 0);
      return { summary: `Checked ${count(predicates, "predicate")}: ${totalsOf(publisher.publishWhole(path))}.` };
    };
    return withReportedProgress(session, params, token, awaited(check));
  });
}
