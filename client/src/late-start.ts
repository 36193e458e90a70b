// Starts the server once a file of ours is seen, and not before.
import * as vscode from "vscode";
import { holdsOurs, textIsOurs } from "../../server/src/lsp/first-file";
import { during } from "./activity";
import type { Server } from "./server";

const longestGlance = 1 << 16;

export function startWhenNeeded(server: Server, watcher: vscode.FileSystemWatcher): vscode.Disposable {
  const stillLooking = (): boolean => !server.wanted;
  const startIf = (found: boolean): void => void (found && server.start());
  const lookAtDocument = (document: vscode.TextDocument): void => {
    if (server.wanted || (document.uri.scheme !== "file" && document.uri.scheme !== "untitled")) return;
    startIf(
      textIsOurs(
        document.uri.fsPath,
        document.getText(new vscode.Range(0, 0, document.positionAt(longestGlance).line, longestGlance)),
      ),
    );
  };
  const lookIn = (root: vscode.Uri, within: vscode.Uri): void =>
    void during("looking for our files", () => holdsOurs(root.fsPath, within.fsPath, stillLooking).then(startIf));
  const lookInFolders = (folders: readonly vscode.WorkspaceFolder[]): void => {
    for (const { uri } of folders) lookIn(uri, uri);
  };
  const lookAtChange = (uri: vscode.Uri): void => {
    const folder = vscode.workspace.getWorkspaceFolder(uri);
    if (folder && stillLooking()) lookIn(folder.uri, uri);
  };
  const listeners = vscode.Disposable.from(
    watcher.onDidCreate(lookAtChange),
    watcher.onDidChange(lookAtChange),
    vscode.workspace.onDidOpenTextDocument(lookAtDocument),
    vscode.workspace.onDidChangeTextDocument(({ document }) => lookAtDocument(document)),
    vscode.workspace.onDidChangeWorkspaceFolders(({ added }) => lookInFolders(added)),
    server.onDidStart((): void => void listeners.dispose()),
  );
  vscode.workspace.textDocuments.forEach(lookAtDocument);
  if (stillLooking()) lookInFolders(vscode.workspace.workspaceFolders ?? []);
  return listeners;
}
