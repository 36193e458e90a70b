// Serves the VS Code client's views, labels and status. See messages.ts.
import { basename } from "node:path";
import {
  LSPErrorCodes,
  ResponseError,
  type CancellationToken,
  type WorkDoneProgressParams,
} from "vscode-languageserver";
import * as analysis from "../analysis";
import { statisticsOf } from "../host/databases";
import { identifyFiles, listFiles } from "../host/find";
import { readAs } from "../host/identify";
import { kindOnDisk } from "../host/read";
import { inSlices } from "../host/slices";
import type { ClosedDatabases } from "./closed-databases";
import type { Context } from "./context";
import { toLocation } from "./convert";
import type { DiskEvents } from "./disk-events";
import type { Requests } from "./messages";
import { fileUri, pathOf } from "./uris";

const mostListed = 2000;

export function handleCompanionRequests(
  { connection, session }: Context,
  databases: ClosedDatabases,
  disk: DiskEvents,
): void {
  const { store } = session;
  const on = <Method extends keyof Requests>(
    method: Method,
    answer: (
      params: Requests[Method][0],
      token: CancellationToken,
    ) => Requests[Method][1] | Promise<Requests[Method][1]>,
  ): void => void connection.onRequest<unknown, unknown>(method, answer);
  const projectAt = (root: string): analysis.Project => session.snapshot().projectAround(pathOf(root));
  const withProgress = async <T>(
    params: WorkDoneProgressParams,
    token: CancellationToken,
    work: (proceed: (progress: number) => boolean) => Promise<T | undefined>,
  ): Promise<T> => {
    const progress = connection.window.attachWorkDoneProgress(params.workDoneToken);
    let shown = 0;
    progress.begin("Reading", 0);
    const result = await work((fraction) => {
      if (Math.floor(fraction * 100) > shown) progress.report((shown = Math.floor(fraction * 100)));
      return !token.isCancellationRequested;
    }).finally(() => progress.done());
    if (result === undefined) throw new ResponseError(LSPErrorCodes.RequestCancelled, "Cancelled.");
    return result;
  };

  on("plumbline/findingFiles", ({ root, group }) =>
    [...analysis.findingsByFile(projectAt(root), group)]
      .sort(([a], [b]) => (a < b ? -1 : 1))
      .map(([path, found]) => ({
        path,
        count: found.length,
      })),
  );
  on("plumbline/findings", ({ root, group, path }) => {
    const project = projectAt(root);
    return (analysis.findingsByFile(project, group).get(path) ?? []).slice(0, mostListed).map((reported) => ({
      ruleId: analysis.oneLine(reported.finding.ruleId),
      severity: reported.finding.severity,
      message: analysis.messageOf(analysis.judge(project, reported)),
      location: toLocation(session, analysis.whereIs(reported, session.snapshot())),
    }));
  });
  on("plumbline/callPaths", async ({ uri }) => {
    const subject = (await session.focus(uri))?.subject ?? session.snapshot().files.get(pathOf(uri));
    return subject?.format === "ground-truth" ? analysis.callPathsOf(subject) : null;
  });
  on("plumbline/statistics", (params, token) => {
    function* steps(): analysis.Steps<analysis.Statistics> {
      const given = params.uris.map(pathOf);
      const folders = given.filter((path) => kindOnDisk(path) === "folder");
      const candidates = [...given, ...(yield* listFiles(store, folders))];
      const found = [...(yield* identifyFiles(store, candidates))].flatMap(([path, format]) =>
        format === "predicates" ? [path] : [],
      );
      return yield* statisticsOf(found, folders[0] ?? analysis.folderOf(given[0] ?? "/"), store.buffers);
    }
    return withProgress(params, token, (proceed) => inSlices(steps(), proceed));
  });
  on("plumbline/checkFromDisk", async (params, token) => {
    const path = pathOf(params.uri);
    if (store.identify(path) !== "predicates") return { summary: "This file is not a predicate database." };
    return { summary: await withProgress(params, token, (proceed) => databases.check(path, proceed)) };
  });
  on("plumbline/locate", ({ file: path, start, end }) => {
    const file = store.buffers.get(path) ?? store.files.get(path)?.file ?? readAs(path, "predicates");
    return file.failure ? null : toLocation(session, { file, span: { start, end } });
  });
  on("plumbline/scanPlan", async ({ uri }) => {
    await disk.settled;
    const path = pathOf(uri);
    const project = session.snapshot().projectAround(kindOnDisk(path) === "folder" ? path : analysis.folderOf(path));
    return {
      root: fileUri(project.root),
      path: analysis.scanArgumentOf(project),
      coversFile: project.coverage.covers(path),
    };
  });
  on("plumbline/useReport", ({ root, report }) => {
    const parsed = analysis.readFile(readAs(pathOf(report), "report"), "report");
    if (!analysis.isReadable(parsed)) {
      const [cause] = analysis.ruleDiagnostics(session.snapshot(), parsed);
      return { refusal: cause?.message ?? `${basename(parsed.file.path)} cannot be read.` };
    }
    store.addReport(pathOf(root), parsed);
    session.changed();
    return {};
  });
}
