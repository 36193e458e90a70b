// The file that the user is looking at.

import * as vscode from "vscode";

/** A file over 50 MB has a tab, but no editor that an extension can see. */
export function activeFile(): vscode.Uri | undefined {
  const input = vscode.window.tabGroups.activeTabGroup.activeTab?.input;
  return input instanceof vscode.TabInputText ? input.uri : vscode.window.activeTextEditor?.document.uri;
}
