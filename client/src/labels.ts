// The quiet end-of-line labels of suppressed findings.
import * as vscode from "vscode";
import type { DocumentInfo } from "../../server/src/lsp/messages";

const setting = "labels.enabled";

export function showLabels(onInfo: vscode.Event<DocumentInfo>): vscode.Disposable {
  const style = vscode.window.createTextEditorDecorationType({
    after: { color: new vscode.ThemeColor("editorCodeLens.foreground"), fontStyle: "italic", margin: "0 0 0 2em" },
  });
  const infos = new Map<string, DocumentInfo>();
  const settings = (): vscode.WorkspaceConfiguration => vscode.workspace.getConfiguration("plumbline");
  const draw = (): void => {
    for (const editor of vscode.window.visibleTextEditors) {
      const { document } = editor;
      const info = infos.get(document.uri.toString());
      // The editor moves the old labels along until the new ones arrive.
      if (!info || info.version !== document.version) continue;
      const labels = settings().get(setting) ? info.labels : [];
      const decorations = labels.map(({ line, text }) => {
        const { end } = document.lineAt(line).range;
        return { range: new vscode.Range(end, end), renderOptions: { after: { contentText: text } } };
      });
      editor.setDecorations(style, decorations);
    }
  };
  return vscode.Disposable.from(
    style,
    onInfo((info) => {
      infos.set(vscode.Uri.parse(info.uri).toString(), info);
      draw();
    }),
    vscode.window.onDidChangeVisibleTextEditors(draw),
    vscode.workspace.onDidCloseTextDocument(({ uri }) => infos.delete(uri.toString())),
    vscode.workspace.onDidChangeConfiguration(
      (change) => change.affectsConfiguration(`plumbline.${setting}`) && draw(),
    ),
    vscode.commands.registerCommand("plumbline.toggleLabels", () => {
      const inWorkspace = settings().inspect(setting)?.workspaceValue !== undefined;
      return settings().update(setting, !settings().get(setting), !inWorkspace);
    }),
  );
}
