// The extension: starts the server when it is needed, and owns the commands and views.
import * as vscode from "vscode";
import type { DocumentInfo } from "../../server/src/lsp/messages";
import { currentActivity, type Activity } from "./activity";
import { offerCallPaths } from "./call-paths";
import { selectReasonToDiffer } from "./difference-reason";
import { showFindingsTree } from "./findings-tree";
import { offerFirstScan } from "./first-contact";
import { keepJsonHabits } from "./json-habits";
import { showLabels } from "./labels";
import { manageLanguages } from "./languages";
import { startWhenNeeded } from "./late-start";
import { middlewareFor } from "./middleware";
import { Overviews } from "./overviews";
import { rememberRenamings } from "./renames";
import { offerScore } from "./score";
import { ReportChoices } from "./report-choices";
import { offerReview } from "./review";
import { offerScan } from "./scan";
import { Server } from "./server";
import { SharedJson } from "./shared-json";
import { offerDatabaseCommands } from "./statistics";
import { showStatus } from "./status";
import { keepSymbolsWhole } from "./suggestions";

/** What the editor's tests ask of the extension. */
export interface TestApi {
  serverStarted(): boolean;
  /** Ends once the server has seen the disk as it is, and has nothing left to do. */
  whenServerIdle(): Promise<void>;
  activity(): Activity;
}

export function activate(context: vscode.ExtensionContext): TestApi {
  const sharedJson = new SharedJson();
  const server = new Server(context, middlewareFor(sharedJson));
  const infos = new vscode.EventEmitter<DocumentInfo>();
  const overviews = new Overviews(server);
  // Only for what is shown before the server has a project. The server watches what it reads by itself.
  const watcher = vscode.workspace.createFileSystemWatcher("**/*");
  context.subscriptions.push(
    server,
    watcher,
    server.on("plumbline/documentInfo", (info) => infos.fire(info)),
    overviews,
    manageLanguages(server, context.workspaceState, infos.event),
    keepJsonHabits(server),
    sharedJson.follow(infos.event),
    showLabels(infos.event),
    showFindingsTree(server, overviews.onDidChange, context.workspaceState),
    rememberRenamings(server, context.workspaceState),
    offerFirstScan(overviews.onDidChange, watcher),
    showStatus(overviews.onDidChange),
    offerCallPaths(context.extensionUri, server, infos.event),
    offerScore(context.extensionUri, server, infos.event),
    selectReasonToDiffer(),
    keepSymbolsWhole(),
    offerDatabaseCommands(context.extensionUri, server),
    server.onDidStart(() => vscode.commands.executeCommand("setContext", "plumbline.running", true)),
    offerScan(server, new ReportChoices(context.workspaceState, server)),
    offerReview(server),
    startWhenNeeded(server, watcher),
  );
  return {
    serverStarted: () => server.wanted,
    async whenServerIdle(): Promise<void> {
      if (!server.wanted) return;
      await server.start();
      // Not through `ask`, which counts as activity.
      await server.client.sendRequest("plumbline/whenIdle", {});
    },
    activity: currentActivity,
  };
}
