// Databases and samples have languages of their own, so VS Code withholds what the user has set up for JSON.
// This gives it back.

import * as vscode from "vscode";
import { formats } from "../../server/src/analysis";
import { withoutLinks } from "../../server/src/lsp/messages";
import type { Server } from "./server";
import { rememberPlaces } from "./sort-place";

/** Our languages that are JSON. */
export const jsonLanguages = formats.flatMap((format) =>
  format.language && "format" in format ? format.language : [],
);
const sortKind = vscode.CodeActionKind.Source.append("sort.json");
const sortCommand = { title: "Sort Document", command: "plumbline.sortDocument" };

export function keepJsonHabits(server: Server): vscode.Disposable {
  /** Only once, so that indentation chosen in the status bar lasts. */
  const indented = new WeakSet<vscode.TextDocument>();
  /** Every save of any file waits for such a listener, so there is none until one of ours is seen. */
  let saves: vscode.Disposable | undefined;
  const indentAll = (): void => {
    for (const editor of vscode.window.visibleTextEditors) {
      if (!jsonLanguages.includes(editor.document.languageId) || indented.has(editor.document)) continue;
      indented.add(editor.document);
      saves ??= vscode.workspace.onWillSaveTextDocument((event) => {
        if (jsonLanguages.includes(event.document.languageId)) event.waitUntil(editsOnSave(server, event));
      });
      indentAsJson(editor);
    }
  };
  indentAll();
  return vscode.Disposable.from(
    vscode.window.onDidChangeVisibleTextEditors(indentAll),
    vscode.workspace.onDidOpenTextDocument((document) => {
      // A change of language reopens the document, and VS Code then sets its indentation anew.
      indented.delete(document);
      if (jsonLanguages.includes(document.languageId)) setTimeout(indentAll);
    }),
    { dispose: () => void saves?.dispose() },
    vscode.languages.registerCodeActionsProvider(
      jsonLanguages,
      {
        provideCodeActions: ({ uri }, _, { only }) =>
          only?.intersects(sortKind)
            ? [{ title: sortCommand.title, kind: sortKind, command: { ...sortCommand, arguments: [uri] } }]
            : [],
      },
      { providedCodeActionKinds: [sortKind] },
    ),
    vscode.commands.registerCommand(sortCommand.command, (given: unknown) =>
      sort(server, given instanceof vscode.Uri ? given : vscode.window.activeTextEditor?.document.uri),
    ),
  );
}

/** What the user has set for `[json]`, unless they have set it for the document's own language too. */
function jsonSetting<T>({ uri, languageId: language }: vscode.TextDocument, key: string): T | undefined {
  const setFor = (languageId: string): T | undefined => {
    const found = vscode.workspace.getConfiguration(undefined, { uri, languageId }).inspect<T>(key);
    return found?.workspaceFolderLanguageValue ?? found?.workspaceLanguageValue ?? found?.globalLanguageValue;
  };
  return setFor(language) === undefined ? setFor("json") : undefined;
}

function indentAsJson(editor: vscode.TextEditor): void {
  const { document } = editor;
  const detects =
    jsonSetting<boolean>(document, "editor.detectIndentation") ??
    vscode.workspace.getConfiguration("editor", document).get("detectIndentation");
  if (detects && document.lineCount > 1 && /^[ \t]/.test(document.lineAt(1).text)) return;
  const tabSize = jsonSetting<number>(document, "editor.tabSize");
  const insertSpaces = jsonSetting<boolean>(document, "editor.insertSpaces");
  if (tabSize !== undefined) editor.options = { tabSize, indentSize: "tabSize" };
  if (insertSpaces !== undefined) editor.options = { insertSpaces };
}

async function editsOnSave(server: Server, event: vscode.TextDocumentWillSaveEvent): Promise<vscode.TextEdit[]> {
  const { document, reason } = event;
  const sorting = isSortedOnSave(event) ? await sortingEdits(server, document) : [];
  // Both would edit the same text, and sorting lays it out too.
  const isFormatted =
    sorting.length === 0 &&
    reason !== vscode.TextDocumentSaveReason.AfterDelay &&
    jsonSetting(document, "editor.formatOnSave");
  const edits = isFormatted
    ? await vscode.commands.executeCommand<vscode.TextEdit[] | undefined>(
        "vscode.executeFormatDocumentProvider",
        document.uri,
        indentationOf(document),
      )
    : sorting;
  const last = document.lineAt(document.lineCount - 1);
  const needsBreak = jsonSetting(document, "files.insertFinalNewline") && !last.isEmptyOrWhitespace;
  return [...(edits ?? []), ...(needsBreak ? [vscode.TextEdit.insert(last.range.end, "\n")] : [])];
}

/** As VS Code reads the setting: a list of kinds, or by kind when it applies. */
function isSortedOnSave({ document, reason }: vscode.TextDocumentWillSaveEvent): boolean {
  const actions = jsonSetting<string[] | Record<string, string | boolean>>(document, "editor.codeActionsOnSave") ?? {};
  const entries = Array.isArray(actions) ? actions.map((kind) => [kind, true] as const) : Object.entries(actions);
  const [, when] = entries.findLast(([kind]) => vscode.CodeActionKind.Empty.append(kind).contains(sortKind)) ?? [];
  const { Manual, FocusOut } = vscode.TextDocumentSaveReason;
  return reason === Manual
    ? when === true || when === "explicit" || when === "always"
    : reason === FocusOut && when === "always";
}

function indentationOf(document: vscode.TextDocument): { tabSize: number; insertSpaces: boolean } {
  const options = vscode.window.visibleTextEditors.find((editor) => editor.document === document)?.options;
  return {
    tabSize: Number(options?.tabSize ?? jsonSetting(document, "editor.tabSize") ?? 4),
    insertSpaces: Boolean(options?.insertSpaces ?? jsonSetting(document, "editor.insertSpaces") ?? true),
  };
}

async function sort(server: Server, uri: vscode.Uri | undefined): Promise<void> {
  const document = uri && (await vscode.workspace.openTextDocument(uri));
  if (!document) return;
  const { version } = document;
  const edit = new vscode.WorkspaceEdit();
  edit.set(document.uri, await sortingEdits(server, document));
  if (document.version !== version || edit.size === 0) return;
  const restorePlaces = rememberPlaces(document);
  if (await vscode.workspace.applyEdit(edit)) restorePlaces();
}

async function sortingEdits(server: Server, document: vscode.TextDocument): Promise<vscode.TextEdit[]> {
  const result = await server.ask("plumbline/sort", { uri: document.uri.toString() });
  if (!result || !("refusal" in result)) return server.client.protocol2CodeConverter.asTextEdits(result ?? []);
  void vscode.window.showWarningMessage(withoutLinks(result.refusal));
  return [];
}
