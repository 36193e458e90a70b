// What the server says to our own client beyond the standard protocol. See messages/.

import type { CancellationToken, WorkDoneProgressParams } from "vscode-languageserver";
import { formatAt } from "../core/identify";
import { sourceInSteps } from "../core/read";
import type { Steps } from "../base/steps";
import { toLocation } from "./convert";
import type { Notifications, Requests } from "./messages";
import type { OpenDocument } from "./open-document";
import type { Session } from "./session";

/** The documents that the client has been told something about. */
const described = new WeakSet<OpenDocument>();

export function onCompanionRequest<Method extends keyof Requests>(
  { connection }: Session,
  method: Method,
  answer: (params: Requests[Method][0], token: CancellationToken) => Requests[Method][1] | Promise<Requests[Method][1]>,
): void {
  connection.onRequest<unknown, unknown>(method, answer);
}

export function notify<Method extends keyof Notifications>(
  session: Session,
  method: Method,
  params: Notifications[Method],
): void {
  if (session.companion) void session.connection.sendNotification(method, params);
}

export function describeDocument(session: Session, document: OpenDocument): void {
  if (!session.companion) return;
  const { snapshot } = session;
  const { uri, version, file, path } = document;
  const format = formatAt(snapshot, path);
  const labels = snapshot.domains.flatMap((domain) => snapshot.ifReady(() => domain.labels?.(snapshot, file)) ?? []);
  if (format || labels.length > 0) described.add(document);
  else if (!described.delete(document)) return;
  notify(session, "plumbline/documentInfo", { uri, version, format: format?.name, language: format?.language, labels });
}

/** Reports progress, and stops when the request is cancelled. */
export function withReportedProgress<T>(
  session: Session,
  { workDoneToken }: WorkDoneProgressParams,
  token: CancellationToken,
  steps: Steps<T>,
): Promise<T> {
  const progress = session.connection.window.attachWorkDoneProgress(workDoneToken);
  let shown = 0;
  progress.begin("Reading", 0);
  const report = (fraction: number): void => {
    if (Math.floor(fraction * 100) > shown) progress.report((shown = Math.floor(fraction * 100)));
  };
  return session.run(steps, token, report).finally(() => progress.done());
}

export function serveSourceLinks(session: Session): void {
  onCompanionRequest(session, "plumbline/locate", async ({ file: path, start, end }) => {
    const format = await session.ask((snapshot) => formatAt(snapshot, path));
    const file = format && (await session.run(sourceInSteps(session.snapshot, format, path)));
    return file && !file.failure ? toLocation(session, { file, span: { start, end } }) : null;
  });
}
