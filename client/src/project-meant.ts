// Which project a command is about.

import * as vscode from "vscode";

/** A file or folder within it: the one that was given, the active file, or a workspace folder. */
export async function projectMeant(given: unknown): Promise<vscode.Uri | undefined> {
  const candidates = [given, vscode.window.activeTextEditor?.document.uri].filter((each) => each instanceof vscode.Uri);
  const within = candidates.find((each) => vscode.workspace.getWorkspaceFolder(each));
  const [first, second] = vscode.workspace.workspaceFolders ?? [];
  if (!first) void vscode.window.showWarningMessage("Open a folder first.");
  return within ?? (second ? await vscode.window.showWorkspaceFolderPick() : first)?.uri;
}
