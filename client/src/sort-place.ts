// Keeps the reader's place while a document's keys are sorted.

import * as vscode from "vscode";
import { movedOffset } from "./moved-offset";

/** Call before the sorting. Gives the function that puts cursors and views back after it. */
export function rememberPlaces(document: vscode.TextDocument): () => void {
  const before = document.getText();
  const places = vscode.window.visibleTextEditors
    .filter((editor) => editor.document === document)
    .map((editor) => {
      const { selection, visibleRanges } = editor;
      const top = visibleRanges[0]?.start.line ?? 0;
      const bottom = visibleRanges.at(-1)?.end.line ?? 0;
      const isInSight = top <= selection.active.line && selection.active.line <= bottom;
      // Someone who has scrolled away from the cursor is reading the middle of the screen.
      const read = isInSight ? selection.active : document.lineAt((top + bottom) >> 1).range.end;
      return { editor, offsets: [selection.anchor, selection.active, read].map((each) => document.offsetAt(each)) };
    });
  return () => {
    const after = document.getText();
    for (const { editor, offsets } of places) {
      const [anchor, active, read] = offsets.map((offset) => document.positionAt(movedOffset(before, after, offset)));
      if (!anchor || !active || !read) continue;
      editor.selection = new vscode.Selection(anchor, active);
      editor.revealRange(new vscode.Range(read, read), vscode.TextEditorRevealType.InCenterIfOutsideViewport);
    }
  };
}
