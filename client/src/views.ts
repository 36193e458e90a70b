// The commands that draw call paths and statistics, and check a database from disk.
import * as vscode from "vscode";
import type { CallPaths, Statistics } from "../../server/src/analysis/view-data";
import type { DocumentInfo } from "../../server/src/lsp/messages";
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

export function offerDatabaseCommands(extension: vscode.Uri, server: Server): vscode.Disposable {
  const panel = new Panel<Statistics>("statistics", "Solver statistics", extension, server);
  return vscode.Disposable.from(
    vscode.commands.registerCommand("plumbline.showStatistics", async (given: unknown, selected: unknown) => {
      const chosen = [selected, given].flat().filter((each) => each instanceof vscode.Uri);
      const folders = vscode.workspace.workspaceFolders?.map(({ uri }) => uri) ?? [];
      const active = activeFile();
      // From another kind of file, the whole workspace is meant.
      for (const uris of chosen.length > 0 ? [chosen] : [active ? [active] : [], folders]) {
        const statistics = await server.askWithProgress("Reading predicate databases", "plumbline/statistics", {
          uris: uris.map(String),
        });
        if (!statistics) return;
        if (statistics.machines > 0 || statistics.omissions.length > 0) return panel.show(statistics);
      }
      void vscode.window.showInformationMessage("Found no predicate database.");
    }),
    vscode.commands.registerCommand("plumbline.checkFromDisk", async (given: unknown) => {
      const uri =
        given instanceof vscode.Uri
          ? given
          : (activeFile() ?? (await vscode.window.showOpenDialog({ openLabel: "Check" }))?.[0]);
      const result =
        uri &&
        (await server.askWithProgress("Checking the database", "plumbline/checkFromDisk", { uri: uri.toString() }));
      if (result) void vscode.window.showInformationMessage(result.summary);
    }),
  );
}

/** A file over 50 MB has a tab, but no editor that an extension can see. */
function activeFile(): vscode.Uri | undefined {
  const input = vscode.window.tabGroups.activeTabGroup.activeTab?.input;
  return input instanceof vscode.TabInputText ? input.uri : vscode.window.activeTextEditor?.document.uri;
}
