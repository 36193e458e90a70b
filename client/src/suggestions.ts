// Adapts the server's completions to VS Code's suggest widget.
import * as vscode from "vscode";

/**
 * Where a new word begins, VS Code filters the list that it has, and asks for none. That list was ranked and cut for
 * what had been typed before, so a name such as `(*bufio.Reader).Discard` must be one word.
 */
export function keepSymbolsWhole(): vscode.Disposable {
  const wordPattern = /[^\s"{}[\],:][^\s"{}[\],]*/;
  return vscode.languages.setLanguageConfiguration("stellaops-ground-truth", { wordPattern });
}

/** `list` is for a file of ours. */
export function forWidget(
  document: vscode.TextDocument,
  position: vscode.Position,
  list: vscode.CompletionList,
): vscode.CompletionList {
  for (const item of list.items)
    if (leavesValueOpen(item)) item.command = { title: "Suggest", command: "editor.action.triggerSuggest" };
  const offersWords = vscode.workspace.getConfiguration("editor", document).get("wordBasedSuggestions") !== "off";
  const head = new vscode.Range(position.with({ character: Math.max(0, position.character - 100) }), position);
  if (list.items.length > 0 || !offersWords || document.getText(head).trim() === "") return list;
  // Where no provider offers anything, VS Code offers the file's words, and in a snippet Tab then replaces the last word
  // of a sentence. An item that matches nothing prevents that, and is never shown.
  return new vscode.CompletionList([{ label: " ", insertText: document.getText(head), filterText: "\0", range: head }]);
}

/** A key that is inserted with the cursor at its empty value. */
function leavesValueOpen({ kind, insertText }: vscode.CompletionItem): boolean {
  const snippet = insertText instanceof vscode.SnippetString ? insertText.value : "";
  return kind === vscode.CompletionItemKind.Property && /": \$1,?$/.test(snippet);
}
