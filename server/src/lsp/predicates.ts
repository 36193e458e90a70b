// Serves the statistics view and the commands on databases.

import type { Observer } from "../core/cache";
import { totalsOf } from "../core/diagnostics";
import { formatAt, subjectAt } from "../core/identify";
import { nameInWorkspace } from "../core/projects";
import { awaited } from "../base/steps";
import { entryAtOffset, entryWithKey, isDatabaseFormat, statisticsViewOf } from "../predicates";
import type { StatisticsView } from "../predicates/view-data";
import { count } from "../base/quote";
import { notify, onCompanionRequest, withReportedProgress } from "./companion";
import { toLocation } from "./convert";
import type { Publisher } from "./publisher";
import type { Session } from "./session";
import { pathOf } from "./uris";

export function servePredicates(session: Session, publisher: Publisher): void {
  const { snapshot } = session;
  serveStatistics(session);

  onCompanionRequest(session, "plumbline/checkFromDisk", (params, token) => {
    const path = pathOf(params.uri);
    // The watcher may not have reported the last write yet.
    session.disk.note([path]);
    const check = (): { summary: string } => {
      if (!isDatabaseFormat(formatAt(snapshot, path)?.name))
        return { summary: "This file is not a predicate database." };
      const subject = subjectAt(snapshot, path);
      const machines = subject?.format === "predicates" || subject?.format === "pdump" ? subject.machines : [];
      const predicates = machines.reduce((sum, { entries }) => sum + entries.length, 0);
      return { summary: `Checked ${count(predicates, "predicate")}: ${totalsOf(publisher.publishWhole(path))}.` };
    };
    return withReportedProgress(session, params, token, awaited(check));
  });

  let follower: Observer | undefined;
  onCompanionRequest(session, "plumbline/entry", async (params) => {
    const entry = await ("key" in params
      ? session.ask(() => entryWithKey(snapshot, params.key))
      : session.askAbout(params.uri, ({ document }) =>
          entryAtOffset(snapshot, document.path, document.offsetAt(params.position)),
        ));
    const found = entry === "unknown" ? undefined : entry;
    const path = "key" in params ? params.key.file : found?.key.file;
    if (path !== undefined) {
      follower?.stop();
      const look = (): unknown => [snapshot.hostAt(path).stat(path), nameInWorkspace(snapshot, path)];
      follower = snapshot.cache.observe(look, () => notify(session, "plumbline/entryChanged", {}));
      follower.update();
    }
    if (!found) return entry === "unknown" ? entry : null;
    return { key: found.key, location: toLocation(session, found), text: found.text, language: found.language };
  });
}

/** Following a view also keeps its results in memory, and stopping frees them. */
function serveStatistics(session: Session): void {
  const followed: (() => void)[] = [];
  const stopFirst = (amount: number): void => followed.splice(0, amount).forEach((stop) => stop());

  onCompanionRequest(session, "plumbline/statistics", async (params, token) => {
    const { uris, against, by, x, y, list } = params;
    const query = { paths: uris.map(pathOf), against: against?.map(pathOf), by, x, y, list };
    const view = (): StatisticsView => statisticsViewOf(session.snapshot, query);
    let answer: StatisticsView | undefined;
    const stop = session.scheduler.keep("closed", () => {
      if (view() !== answer && answer) notify(session, "plumbline/statisticsChanged", {});
      // Stop the earlier views only after this one has been read. Otherwise the results that they share would be freed
      // and redone.
      stopFirst(followed.indexOf(stop));
    });
    followed.push(stop);
    try {
      return await withReportedProgress(
        session,
        params,
        token,
        awaited(() => (answer = view())),
      );
    } catch (error) {
      stop();
      throw error;
    }
  });

  onCompanionRequest(session, "plumbline/stopStatistics", () => (stopFirst(Infinity), null));
}
