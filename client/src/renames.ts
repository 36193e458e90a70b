// Keeps the editor's renamings across a reload, so that findings stay on their files until the next scan.
import * as vscode from "vscode";
import type { FileRename } from "vscode-languageclient";
import { mostRenamings } from "../../server/src/lsp/messages/triage";
import type { Server } from "./server";

const storageKey = "renamings";

export function rememberRenamings(server: Server, state: vscode.Memento): vscode.Disposable {
  const known = (): FileRename[] => state.get(storageKey, []);
  return vscode.Disposable.from(
    vscode.workspace.onDidRenameFiles(({ files }) => {
      const latest = files.map(({ oldUri, newUri }) => ({ oldUri: oldUri.toString(), newUri: newUri.toString() }));
      if (server.wanted) void state.update(storageKey, [...known(), ...latest].slice(-mostRenamings));
    }),
    server.onDidStart(() => known().length > 0 && server.ask("plumbline/restoreRenamings", { files: known() })),
  );
}
