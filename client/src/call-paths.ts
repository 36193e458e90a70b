// The command that draws call paths.
import * as vscode from "vscode";
import type { CallPaths } from "../../server/src/ground-truth/view-data";
import type { DocumentInfo } from "../../server/src/lsp/messages";
import { activeFile } from "./active-file";
import { Panel } from "./panel";
import type { Server } from "./server";

const redrawDelay = 150;

export function offerCallPaths(
  extension: vscode.Uri,
  server: Server,
  onInfo: vscode.Event<DocumentInfo>,
): vscode.Disposable {
  const panel = new Panel<CallPaths>("call-paths", "Call paths", extension, server);
  const samples = new Set<string>();
  let drawn: string | undefined;
  let timer: NodeJS.Timeout | undefined;
  const redraw = async (uri: string): Promise<void> => {
    const graph = await server.ask("plumbline/callPaths", { uri });
    if (graph && uri === drawn) panel.update(graph);
  };
  const markActive = (): unknown =>
    vscode.commands.executeCommand(
      "setContext",
      "plumbline.inGroundTruth",
      samples.has(activeFile()?.toString() ?? ""),
    );
  return vscode.Disposable.from(
    vscode.commands.registerCommand("plumbline.showCallPaths", async (given: unknown) => {
      const uri = (given instanceof vscode.Uri ? given : activeFile())?.toString();
      const graph = uri && (await server.ask("plumbline/callPaths", { uri }));
      if (!graph) return void vscode.window.showInformationMessage("Open a ground truth file to see its call paths.");
      drawn = uri;
      panel.show(graph);
    }),
    vscode.window.onDidChangeActiveTextEditor(markActive),
    onInfo(({ uri, format }) => {
      if (format === "ground-truth") samples.add(uri);
      else samples.delete(uri);
      markActive();
      if (uri !== drawn || !panel.isOpen) return;
      clearTimeout(timer);
      timer = setTimeout(() => void redraw(uri), redrawDelay);
    }),
  );
}
