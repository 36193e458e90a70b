// Follows the disk and the workspace folders, through the client where it can tell us.

import { DidChangeWatchedFilesNotification, FileChangeType } from "vscode-languageserver";
import { groupBy } from "../base/groups";
import type { Session } from "./session";
import { pathOf } from "./uris";

/** Returns what to do once the client is ready for requests. */
export function followDisk(session: Session): () => void {
  const { connection, client, snapshot } = session;
  const changed = (uris: readonly string[], cameOrWent = true): void =>
    session.diskChanged(uris.map(pathOf), cameOrWent);
  connection.onDidSaveTextDocument(({ textDocument }) => changed([textDocument.uri], false));
  connection.onDidChangeWatchedFiles(({ changes }) => {
    for (const [cameOrWent, events] of groupBy(changes, ({ type }) => type !== FileChangeType.Changed))
      changed(
        events.map(({ uri }) => uri),
        cameOrWent,
      );
  });
  // Watchers miss folders that appear in quick succession, so what the editor itself does counts too.
  connection.workspace.onDidCreateFiles(({ files }) => changed(files.map(({ uri }) => uri)));
  connection.workspace.onDidDeleteFiles(({ files }) => changed(files.map(({ uri }) => uri)));

  return () => {
    if (client.workspace?.didChangeWatchedFiles?.dynamicRegistration)
      connection.client
        .register(DidChangeWatchedFilesNotification.type, { watchers: [{ globPattern: "**/*" }] })
        .catch((error) => session.reportFailure(error));
    if (!client.workspace?.workspaceFolders) return;
    connection.workspace.onDidChangeWorkspaceFolders(({ added, removed }) => {
      const kept = snapshot.roots.filter((root) => !removed.some(({ uri }) => pathOf(uri) === root));
      snapshot.setRoots([...kept, ...added.map(({ uri }) => pathOf(uri))]);
      // An added folder was not watched until now, so whatever was read from it may be stale.
      changed(added.map(({ uri }) => uri));
    });
  };
}
