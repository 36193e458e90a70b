// The language server: the protocol's lifecycle, and the wiring of its parts.

import {
  createConnection,
  ErrorCodes,
  Message,
  RegistrationRequest,
  ResponseError,
  type InitializeParams,
  type MessageStrategy,
} from "vscode-languageserver/node";
import { version } from "../../../package.json";
import { boundaryOf } from "../core/projects";
import { companionRegistrations, serverCapabilities } from "./capabilities";
import { serveCodeActions } from "./code-actions";
import { onCompanionRequest, serveSourceLinks } from "./companion";
import { serveGroundTruth } from "./ground-truth";
import { serveLanguageFeatures } from "./language-features";
import { trustGranted, type InitializationOptions } from "./messages";
import { ChannelReader, ChannelWriter } from "./messages/channel";
import { servePredicates } from "./predicates";
import { Publisher } from "./publisher";
import { serveRenames } from "./renames";
import { Session } from "./session";
import { serveFindings } from "./skill-veil/findings";
import { serveReview } from "./skill-veil/review";
import { serveScan } from "./skill-veil/scan";
import { serveTriage } from "./skill-veil/triage";
import { forgetSpelling, noteSpelling, pathOf } from "./uris";

let stage: "new" | "running" | "shut down" = "new";

// The library calls a handler even before "initialize" and after "shutdown". To keep it from that, a message that comes
// out of turn is given a method name that has no handler.
const messageStrategy: MessageStrategy = {
  handleMessage(message, next) {
    if (!Message.isRequest(message) && !Message.isNotification(message)) return next(message);
    const isInTurn =
      stage === "new" ? message.method === "initialize" : stage === "running" && message.method !== "initialize";
    return next(isInTurn || message.method === "exit" ? message : ({ ...message, method: "$/outOfTurn" } as Message));
  },
};
const connection = process.argv.includes("--node-ipc")
  ? createConnection(new ChannelReader(process), new ChannelWriter(process), { messageStrategy })
  : createConnection({ messageStrategy });

connection.onRequest("$/outOfTurn", () =>
  stage === "new"
    ? new ResponseError(ErrorCodes.ServerNotInitialized, "The server has not been initialized.")
    : new ResponseError(ErrorCodes.InvalidRequest, `The server is ${stage} already.`),
);
connection.onInitialize((params) => {
  stage = "running";
  return { capabilities: serverCapabilities(start(params)), serverInfo: { name: "plumbline", version } };
});
connection.onShutdown(() => void (stage = "shut down"));
connection.listen();

function start({ capabilities, workspaceFolders, rootUri, initializationOptions }: InitializeParams): Session {
  const options = initializationOptions as InitializationOptions | null | undefined;
  const companion = options?.companion === true;
  const roots = workspaceFolders?.length ? workspaceFolders.map(({ uri }) => uri) : rootUri ? [rootUri] : [];
  const session = new Session(connection, capabilities, companion, roots.map(pathOf));
  session.snapshot.setTrusted(options?.trusted !== false);
  connection.onNotification(trustGranted, () => {
    session.snapshot.setTrusted(true);
    session.disk.note(session.disk.roots);
  });
  onCompanionRequest(session, "plumbline/whenIdle", () => session.whenIdle().then(() => null));
  const publisher = new Publisher(session);
  connection.onDidOpenTextDocument(({ textDocument }) => {
    noteSpelling(textDocument.uri, (path) => boundaryOf(session.snapshot, path));
    session.open(textDocument);
    publisher.follow(pathOf(textDocument.uri));
  });
  connection.onDidChangeTextDocument((params) => session.edit(params));
  connection.onDidCloseTextDocument(({ textDocument }) => {
    session.close(textDocument.uri);
    publisher.follow(pathOf(textDocument.uri));
    forgetSpelling(textDocument.uri);
  });
  for (const serve of [
    serveLanguageFeatures,
    serveCodeActions,
    serveSourceLinks,
    serveRenames,
    serveFindings,
    serveScan,
    serveReview,
    serveTriage,
    serveGroundTruth,
    servePredicates,
  ])
    serve(session, publisher);
  connection.onInitialized(() => {
    followEditor(session);
    // Files change while the editor is closed, too.
    session.disk.note(session.disk.roots);
    session.scheduler.start();
    if (companion)
      connection
        .sendRequest(RegistrationRequest.type, { registrations: companionRegistrations() })
        .catch((error) => session.reportFailure(error));
  });
  return session;
}

/** What the editor tells of the disk: its workspace folders, and its own writes. Call once it is ready for requests. */
function followEditor({ client, snapshot, disk }: Session): void {
  const pathsOf = (files: readonly { uri: string }[]): string[] => files.map(({ uri }) => pathOf(uri));
  // The watcher tells of these too, but perhaps only after a request that counts on them.
  connection.onDidSaveTextDocument(({ textDocument }) => disk.note(pathsOf([textDocument])));
  connection.workspace.onDidCreateFiles(({ files }) => disk.note(pathsOf(files)));
  connection.workspace.onDidDeleteFiles(({ files }) => disk.note(pathsOf(files)));

  if (!client.workspace?.workspaceFolders) return;
  connection.workspace.onDidChangeWorkspaceFolders(({ added, removed }) => {
    disk.roots = [...disk.roots.filter((root) => !pathsOf(removed).includes(root)), ...pathsOf(added)];
    snapshot.setRoots(disk.roots);
    disk.note(pathsOf([...added, ...removed]));
  });
}
