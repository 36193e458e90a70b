// The commands that draw statistics, and check a database from disk.

import * as vscode from "vscode";
import type { Statistics } from "../../server/src/predicates/view-data";
import { activeFile } from "./active-file";
import { Panel } from "./panel";
import type { Server } from "./server";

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
