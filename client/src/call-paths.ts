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
  const panel = new Panel<CallPaths, string>("call-paths", "Call paths", extension, server, {
    load: (uri) => server.ask("plumbline/callPaths", { uri }),
  });
  const samples = new Set<string>();
  let timer: NodeJS.Timeout | undefined;
  const markActive = (): unknown =>
    vscode.commands.executeCommand(
      "setContext",
      "plumbline.inGroundTruth",
      samples.has(activeFile()?.toString() ?? ""),
    );
  return vscode.Disposable.from(
    panel,
    vscode.commands.registerCommand("plumbline.showCallPaths", async (given: unknown) => {
      const uri = (given instanceof vscode.Uri ? given : activeFile())?.toString();
      const graph = uri && (await server.ask("plumbline/callPaths", { uri }));
      if (!graph) return void vscode.window.showInformationMessage("Open a ground truth file to see its call paths.");
      panel.show(graph, uri);
    }),
    vscode.window.onDidChangeActiveTextEditor(markActive),
    onInfo(({ uri, format }) => {
      if (format === "ground-truth") samples.add(uri);
      else samples.delete(uri);
      markActive();
      if (uri !== panel.source) return;
      clearTimeout(timer);
      timer = setTimeout(() => void panel.refresh(), redrawDelay);
    }),
  );
}
