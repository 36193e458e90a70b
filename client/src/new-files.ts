// An edit that creates a file. The protocol makes it empty and then fills it, and VS Code redoes only the first step.
import * as vscode from "vscode";
import { CreateFile, TextDocumentEdit, type TextEdit, type WorkspaceEdit } from "vscode-languageclient";

/** Undefined unless the edit begins by creating a file. */
export function withContentsAtCreation({ documentChanges = [] }: WorkspaceEdit): vscode.WorkspaceEdit | undefined {
  const [creation, filling, ...rest] = documentChanges;
  if (!CreateFile.is(creation) || !TextDocumentEdit.is(filling)) return undefined;
  const edit = new vscode.WorkspaceEdit();
  const text = (filling.edits as TextEdit[]).map(({ newText }) => newText).join("");
  const uri = vscode.Uri.parse(creation.uri);
  edit.createFile(uri, { contents: Buffer.from(text) });
  // VS Code runs neighbouring creations at once, so a step must stay between them.
  edit.insert(uri, new vscode.Position(0, 0), "");
  for (const change of rest) {
    if (CreateFile.is(change)) edit.createFile(vscode.Uri.parse(change.uri), change.options);
    if (!TextDocumentEdit.is(change)) continue;
    for (const { range, newText } of change.edits as TextEdit[]) {
      const span = new vscode.Range(range.start.line, range.start.character, range.end.line, range.end.character);
      edit.replace(vscode.Uri.parse(change.textDocument.uri), span, newText);
    }
  }
  return edit;
}
