// The language server: starts the connection and wires the parts together.
import {
  createConnection,
  DidChangeWatchedFilesNotification,
  FileChangeType,
  RegistrationRequest,
  type InitializeParams,
} from "vscode-languageserver/node";
import { version } from "../../../package.json";
import { printable, warmUp } from "../analysis";
import { inSlices } from "../host/slices";
import { Announcer } from "./announcer";
import { companionRegistrations, serverCapabilities } from "./capabilities";
import { ClosedDatabases } from "./closed-databases";
import { CodeActions } from "./code-actions";
import { handleCommands } from "./commands";
import { handleCompanionRequests } from "./companion";
import { DiskEvents } from "./disk-events";
import { handleLanguageFeatures } from "./language-features";
import type { InitializationOptions } from "./messages";
import { Outbox } from "./outbox";
import { Publisher } from "./publisher";
import { Session } from "./session";
import { pathOf } from "./uris";

const idleMilliseconds = 150;
const connection = createConnection();

connection.onInitialize((params) => {
  const companion = (params.initializationOptions as InitializationOptions | null | undefined)?.companion === true;
  start(params, companion);
  return { capabilities: serverCapabilities(companion), serverInfo: { name: "plumbline", version } };
});
connection.listen();

function start({ capabilities: client, workspaceFolders, rootUri }: InitializeParams, companion: boolean): void {
  let roots = (workspaceFolders?.length ? workspaceFolders.map(({ uri }) => uri) : rootUri ? [rootUri] : []).map(
    pathOf,
  );
  const session = new Session(roots);
  const context = { connection, session, client };
  const disk = new DiskEvents(session, reportFailure);
  const outbox = new Outbox(connection, session);
  const databases = new ClosedDatabases(session, outbox, reportFailure);
  new Publisher(session, outbox, [databases, new Announcer(context, companion)], reportFailure);
  new CodeActions(context);
  handleLanguageFeatures(context);
  handleCommands(context);
  handleCompanionRequests(context, databases, disk);

  connection.onDidOpenTextDocument(({ textDocument }) => {
    session.open(textDocument);
    if (session.store.disk.isOutdatedBy(pathOf(textDocument.uri))) cameOrWent([textDocument.uri]);
  });
  connection.onDidChangeTextDocument((params) => session.edit(params));
  connection.onDidCloseTextDocument(({ textDocument }) => session.close(textDocument.uri));
  connection.onDidSaveTextDocument(({ textDocument }) => disk.report(pathOf(textDocument.uri), false));
  connection.onDidChangeWatchedFiles(({ changes }) => {
    for (const { uri, type } of changes) disk.report(pathOf(uri), type !== FileChangeType.Changed);
  });
  // Watchers miss folders that appear in quick succession, so what the editor itself does counts too.
  const cameOrWent = (uris: string[]): void => uris.forEach((uri) => disk.report(pathOf(uri), true));
  connection.workspace.onDidCreateFiles(({ files }) => cameOrWent(files.map(({ uri }) => uri)));
  connection.workspace.onDidDeleteFiles(({ files }) => cameOrWent(files.map(({ uri }) => uri)));
  connection.workspace.onDidRenameFiles(({ files }) =>
    cameOrWent(files.flatMap(({ oldUri, newUri }) => [oldUri, newUri])),
  );
  connection.onInitialized(() => {
    disk.setRoots(roots);
    setTimeout(() => void inSlices(warmUp(session.snapshot())).catch(reportFailure), idleMilliseconds).unref();
    if (companion)
      connection
        .sendRequest(RegistrationRequest.type, { registrations: companionRegistrations() })
        .catch(reportFailure);
    if (!client.workspace?.didChangeWatchedFiles?.dynamicRegistration) disk.poll();
    else
      connection.client
        .register(DidChangeWatchedFilesNotification.type, { watchers: [{ globPattern: "**/*" }] })
        .catch(() => disk.poll());
    if (!client.workspace?.workspaceFolders) return;
    connection.workspace.onDidChangeWorkspaceFolders(({ added, removed }) => {
      roots = [
        ...roots.filter((root) => !removed.some(({ uri }) => pathOf(uri) === root)),
        ...added.map(({ uri }) => pathOf(uri)),
      ];
      disk.setRoots(roots);
    });
  });
}

function reportFailure(error: unknown): void {
  connection.console.error(
    (error instanceof Error ? (error.stack ?? error.message) : String(error)).split("\n").map(printable).join("\n"),
  );
  void connection.window.showErrorMessage(
    "Plumbline failed on a file, so some results may be missing. Its log has the details.",
  );
}
