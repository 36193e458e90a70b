// The command that scores call graphs against ground truth.

import * as vscode from "vscode";
import type { Score, ScoreAction, ScoreSource } from "../../server/src/ground-truth/view-data";
import type { DocumentInfo } from "../../server/src/lsp/messages";
import { activeFile } from "./active-file";
import { Panel } from "./panel";
import type { Server } from "./server";

export function offerScore(
  extension: vscode.Uri,
  server: Server,
  onInfo: vscode.Event<DocumentInfo>,
): vscode.Disposable {
  const ask = (source: ScoreSource, afresh: boolean, token?: vscode.CancellationToken): Promise<Score> =>
    server.ask("plumbline/score", { ...source, afresh }, token);
  const scoreAfresh = (source: ScoreSource): Thenable<Score> =>
    vscode.window.withProgress({ title: "Scoring call graphs", location: vscode.ProgressLocation.Window }, () =>
      ask(source, true),
    );
  const panel: Panel<Score, ScoreSource, ScoreAction> = new Panel("score", "Reachability score", extension, server, {
    load: (source, token) => ask(source, false, token),
    async act(action): Promise<void> {
      const graphs = action === "choose graphs" ? await chooseFolder() : undefined;
      if (!panel.source || (action === "choose graphs" && !graphs)) return;
      const source = action === "refresh" ? panel.source : { uri: panel.source.uri, graphs };
      panel.update(await scoreAfresh(source), source);
    },
  });
  const refresh = (): void => panel.refreshSoon(500);
  return vscode.Disposable.from(
    panel,
    server.on("plumbline/scoreChanged", refresh),
    onInfo(({ format }) => format === "ground-truth" && refresh()),
    vscode.commands.registerCommand("plumbline.showScore", async (given: unknown) => {
      for (const source of sourcesFor(given instanceof vscode.Uri ? given : undefined)) {
        const score = await scoreAfresh(source);
        const isFound = source.graphs ? score.graphs > 0 : score.samples > 0 || score.omissions.length > 0;
        if (isFound) return panel.show(score, source);
      }
      const lacking =
        given instanceof vscode.Uri ? "here, and no call graphs in folders that mirror the samples'" : "to score";
      void vscode.window.showInformationMessage(`Found no ground truth ${lacking}.`);
    }),
  );
}

/** What to try, in order. A chosen folder that has no samples may hold an analyser's graphs for the workspace's. */
function sourcesFor(chosen: vscode.Uri | undefined): ScoreSource[] {
  const near = chosen ?? activeFile();
  const home = near && (vscode.workspace.getWorkspaceFolder(near)?.uri ?? vscode.Uri.joinPath(near, ".."));
  const folders = [home ?? [], vscode.workspace.workspaceFolders?.map(({ uri }) => uri) ?? []].flat();
  const graphs = chosen?.toString();
  const inFolders = [...new Set(folders.map(String))].map((uri) => ({ uri, graphs }));
  return graphs === undefined ? inFolders : [{ uri: graphs }, ...inFolders];
}

async function chooseFolder(): Promise<string | undefined> {
  const chosen = await vscode.window.showOpenDialog({
    title: "The analyser's graphs, in folders that mirror the samples'",
    openLabel: "Score",
    canSelectFiles: false,
    canSelectFolders: true,
  });
  return chosen?.[0]?.toString();
}
