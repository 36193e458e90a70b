// The command that draws call paths. The view follows the active sample, and the cursor within it.

import * as vscode from "vscode";
import type { CallPaths, CallPathsInView } from "../../server/src/ground-truth/view-data";
import type { DocumentInfo } from "../../server/src/lsp/messages";
import { activeFile } from "./active-file";
import { Panel } from "./panel";
import type { Server } from "./server";

export function offerCallPaths(
  extension: vscode.Uri,
  server: Server,
  onInfo: vscode.Event<DocumentInfo>,
): vscode.Disposable {
  const load = async (uri: string): Promise<CallPathsInView | null> => {
    const paths = await server.ask("plumbline/callPaths", { uri });
    return paths && { ...paths, current: targetAtCursor(paths, editorOf(uri)) };
  };
  const panel = new Panel<CallPathsInView, string>("call-paths", "Call paths", extension, server, { load });
  const samples = new Set<string>();
  const followActive = (): void => {
    const uri = activeFile()?.toString() ?? "";
    void vscode.commands.executeCommand("setContext", "plumbline.inGroundTruth", samples.has(uri));
    if (samples.has(uri) && uri !== panel.source) void panel.refresh(uri);
  };
  return vscode.Disposable.from(
    panel,
    vscode.commands.registerCommand("plumbline.showCallPaths", async (given: unknown) => {
      const uri = (given instanceof vscode.Uri ? given : activeFile())?.toString();
      const paths = uri && (await load(uri));
      if (!paths) return void vscode.window.showInformationMessage("Open a ground truth file to see its call paths.");
      panel.show(paths, uri);
    }),
    vscode.window.onDidChangeActiveTextEditor(followActive),
    vscode.window.onDidChangeTextEditorSelection(({ textEditor }) => {
      const { data, source } = panel;
      const current = data && textEditor.document.uri.toString() === source && targetAtCursor(data, textEditor);
      if (data && current && current !== data.current) panel.amend({ ...data, current });
    }),
    onInfo(({ uri, format }) => {
      if (format === "ground-truth") samples.add(uri);
      else samples.delete(uri);
      followActive();
      if (uri === panel.source) panel.refreshSoon(150);
    }),
  );
}

function editorOf(uri: string): vscode.TextEditor | undefined {
  const { activeTextEditor, visibleTextEditors } = vscode.window;
  return [activeTextEditor, ...visibleTextEditors].find((editor) => editor?.document.uri.toString() === uri);
}

function targetAtCursor({ places }: CallPaths, editor: vscode.TextEditor | undefined): string | undefined {
  const cursor = editor?.document.offsetAt(editor.selection.active) ?? -1;
  return places.find(({ start, end }) => start <= cursor && cursor <= end)?.target;
}
