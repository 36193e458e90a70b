// The quiet labels of suppressed findings: at the end of a short line, and above a long one.
import { isDeepStrictEqual } from "node:util";
import * as vscode from "vscode";
import type { DocumentInfo } from "../../server/src/lsp/messages";

const setting = "labels.enabled";
/** The editor wraps a line without regard to a label at its end, which then runs out of view. */
const widestLineWithLabel = 100;

export function showLabels(onInfo: vscode.Event<DocumentInfo>): vscode.Disposable {
  const style = vscode.window.createTextEditorDecorationType({
    after: { color: new vscode.ThemeColor("editorCodeLens.foreground"), fontStyle: "italic", margin: "0 0 0 2em" },
  });
  const infos = new Map<string, DocumentInfo>();
  const settings = (): vscode.WorkspaceConfiguration => vscode.workspace.getConfiguration("plumbline");
  const labelsIn = (document: vscode.TextDocument, where: "above" | "after"): DocumentInfo["labels"] => {
    const hasLenses = vscode.workspace.getConfiguration("editor", document).get("codeLens");
    const all = settings().get(setting) ? (infos.get(document.uri.toString())?.labels ?? []) : [];
    return all.filter(({ line, text }) => {
      if (line >= document.lineCount) return false;
      const isLong = document.lineAt(line).text.length + text.length > widestLineWithLabel;
      return where === (isLong && hasLenses ? "above" : "after");
    });
  };
  const lensChanges = new vscode.EventEmitter<void>();
  const lenses: vscode.CodeLensProvider = {
    onDidChangeCodeLenses: lensChanges.event,
    provideCodeLenses: (document) =>
      labelsIn(document, "above").map(
        // A reason must not become an icon.
        ({ line, text }) =>
          new vscode.CodeLens(document.lineAt(line).range, { title: text.replaceAll("$(", "\\$("), command: "" }),
      ),
  };
  const draw = (): void => {
    for (const editor of vscode.window.visibleTextEditors) {
      const { document } = editor;
      // The editor moves the old labels along until the new ones arrive.
      if (infos.get(document.uri.toString())?.version !== document.version) continue;
      const decorations = labelsIn(document, "after").map(({ line, text }) => {
        const { end } = document.lineAt(line).range;
        return { range: new vscode.Range(end, end), renderOptions: { after: { contentText: text } } };
      });
      editor.setDecorations(style, decorations);
    }
  };
  const redraw = (): void => {
    draw();
    lensChanges.fire();
  };
  return vscode.Disposable.from(
    style,
    lensChanges,
    vscode.languages.registerCodeLensProvider({ scheme: "file" }, lenses),
    onInfo((info) => {
      const uri = vscode.Uri.parse(info.uri).toString();
      const before = infos.get(uri);
      infos.set(uri, info);
      if (!isDeepStrictEqual(info.labels, before?.labels ?? [])) redraw();
      // An edit can make a line long or short. VS Code asks for the lenses of an edited document by itself.
      else if (info.labels.length > 0 && info.version !== before?.version) draw();
    }),
    vscode.window.onDidChangeVisibleTextEditors(draw),
    vscode.workspace.onDidCloseTextDocument(({ uri }) => infos.delete(uri.toString())),
    vscode.workspace.onDidChangeConfiguration(
      (change) =>
        [`plumbline.${setting}`, "editor.codeLens"].some((name) => change.affectsConfiguration(name)) && redraw(),
    ),
    vscode.commands.registerCommand("plumbline.toggleLabels", () => {
      const inWorkspace = settings().inspect(setting)?.workspaceValue !== undefined;
      return settings().update(setting, !settings().get(setting), !inWorkspace);
    }),
  );
}
