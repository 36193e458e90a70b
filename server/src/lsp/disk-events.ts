// What the editor tells of the disk: its workspace folders, and its own writes.

import type { Session } from "./session";
import { pathOf } from "./uris";

/** Call once the client is ready for requests. */
export function followEditor(session: Session): void {
  const { connection, client, snapshot, disk } = session;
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
