// When a quick fix has written `differsFromGraph`, selects its text, so that the author types their own reason over it.

import * as vscode from "vscode";
import { firstReasonToDiffer } from "../../server/src/ground-truth/view-data";

export function selectReasonToDiffer(): vscode.Disposable {
  return vscode.workspace.onDidChangeTextDocument(({ document, contentChanges, reason: undoOrRedo }) => {
    const editor = vscode.window.activeTextEditor;
    if (undoOrRedo || editor?.document !== document || document.languageId !== "stellaops-ground-truth") return;
    // A pasted target may have the same text.
    const change = contentChanges.find(
      ({ text }) => text.includes(firstReasonToDiffer) && !text.includes('"symbolId"'),
    );
    if (!change) return;
    const growthAbove = contentChanges
      .filter(({ rangeOffset }) => rangeOffset < change.rangeOffset)
      .reduce((sum, { text, rangeLength }) => sum + text.length - rangeLength, 0);
    const start = change.rangeOffset + growthAbove + change.text.indexOf(firstReasonToDiffer);
    const end = start + firstReasonToDiffer.length;
    editor.selection = new vscode.Selection(document.positionAt(start), document.positionAt(end));
    editor.revealRange(editor.selection);
  });
}
