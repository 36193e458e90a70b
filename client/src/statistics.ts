// The statistics view, and the other commands on databases.

import { homedir } from "node:os";
import * as vscode from "vscode";
import { renamed } from "../../server/src/core/paths";
import { commands, withoutLinks } from "../../server/src/lsp/messages";
import type { StatisticsSource } from "../../server/src/lsp/messages/predicates";
import type { StatisticsView } from "../../server/src/predicates/view-data";
import type { ShownStatistics, StatisticsAction } from "../views/solvers/messages";
import { activeFile } from "./active-file";
import { EntryViewer } from "./database-entry";
import { previewFixes } from "./fix-preview";
import { Panel } from "./panel";
import type { Server } from "./server";

const reading = "Reading predicate databases";

export function offerDatabaseCommands(extension: vscode.Uri, server: Server): vscode.Disposable {
  const entries = new EntryViewer(server);
  const view = new StatisticsPanel(extension, server, entries);
  return vscode.Disposable.from(
    entries,
    view,
    previewFixes(server),
    server.on("plumbline/statisticsChanged", () => void view.follow()),
    vscode.workspace.onDidRenameFiles((event) => view.followRenaming(event)),
    vscode.commands.registerCommand("plumbline.showStatistics", async (given: unknown, selected: unknown) => {
      const chosen = [selected, given].flat().filter((each) => each instanceof vscode.Uri);
      const folders = vscode.workspace.workspaceFolders?.map(({ uri }) => uri) ?? [];
      const active = activeFile();
      // From another kind of file, the whole workspace is meant.
      for (const uris of chosen.length > 0 ? [chosen] : [active ? [active] : [], folders])
        if (await view.show({ uris: [...new Set(uris.map(String))] })) return;
      void vscode.window.showInformationMessage("Found no predicate database.");
      await view.follow();
    }),
    vscode.commands.registerCommand("plumbline.applySafeFixes", async (given: unknown) => {
      const [only, ...more] = vscode.workspace.workspaceFolders ?? [];
      const chosen = async (): Promise<vscode.WorkspaceFolder | undefined> =>
        more.length > 0 ? vscode.window.showWorkspaceFolderPick() : only;
      if (!only) return void vscode.window.showInformationMessage("Open a folder first.");
      const uri = given instanceof vscode.Uri ? given : (await chosen())?.uri;
      await server.start();
      if (uri) await vscode.commands.executeCommand(commands.fixFolder, { uri: uri.toString() });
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

class StatisticsPanel implements vscode.Disposable {
  private readonly panel: Panel<ShownStatistics, StatisticsSource, StatisticsAction>;
  /** Ahead of the panel's own source while an answer is awaited, so that quick choices add up. */
  private wanted: StatisticsSource | undefined;
  private loading: vscode.CancellationTokenSource | undefined;

  constructor(
    extension: vscode.Uri,
    private readonly server: Server,
    private readonly entries: EntryViewer,
  ) {
    this.panel = new Panel("statistics", "Solver statistics", extension, server, {
      load: (source) => this.load(source),
      act: (action) => this.act(action),
      closed: () => this.follow(),
    });
  }

  /** False where there is no database to show. */
  async show(source: StatisticsSource): Promise<boolean> {
    const data = await this.server.askWithProgress(reading, "plumbline/statistics", source);
    if (data?.files) this.panel.show(data, (this.wanted = source));
    return data?.files !== 0;
  }

  /** Brings an open view up to date, or lets the server forget a closed one. */
  async follow(): Promise<void> {
    if (this.panel.isOpen) return this.panel.refresh(this.wanted);
    this.wanted = undefined;
    await this.server.ask("plumbline/stopStatistics", {});
  }

  async followRenaming({ files }: vscode.FileRenameEvent): Promise<void> {
    if (!this.wanted) return;
    const renamings = files.map(({ oldUri, newUri }) => ({ from: oldUri.toString(), to: newUri.toString() }));
    const follow = (uri: string): string => renamed(uri, renamings);
    const { uris, against } = this.wanted;
    await this.panel.refresh({ ...this.wanted, uris: uris.map(follow), against: against?.map(follow) });
  }

  dispose(): void {
    this.panel.dispose();
  }

  private async load(source: StatisticsSource): Promise<ShownStatistics | undefined> {
    this.loading?.cancel();
    const { token } = (this.loading = new vscode.CancellationTokenSource());
    this.wanted = source;
    try {
      const options = { title: reading, location: vscode.ProgressLocation.Window };
      const data = await vscode.window.withProgress(options, () =>
        this.server.ask("plumbline/statistics", source, token),
      );
      return source === this.panel.source ? unlessJustBroken(data, this.panel.data) : data;
    } catch (error) {
      if (token.isCancellationRequested) return undefined;
      throw error;
    }
  }

  private async act(action: StatisticsAction): Promise<void> {
    const change = async (part: Partial<StatisticsSource>): Promise<void> =>
      this.wanted && this.panel.refresh({ ...this.wanted, ...part });
    if (action.type === "choose") return change(action.choices);
    if (action.type === "close list") return change({ list: undefined });
    if (action.type === "stop comparing") return change({ against: undefined, list: undefined });
    if (action.type === "open") return this.entries.reveal(action.key);
    if (action.type === "save") return saveSvg(action.name, action.svg);
    const against = await chooseOtherSet();
    if (against) await change({ against: against.map(String), list: undefined });
  }
}

/** Typing breaks a file for a moment. Figures without it would throw the reader out of their list and their place. */
function unlessJustBroken(data: StatisticsView, shown: StatisticsView | undefined): ShownStatistics {
  const outdatedBy = data.brokenWhileOpen.filter((name) => shown?.brokenWhileOpen.includes(name) === false);
  return shown && outdatedBy.length > 0 ? { ...shown, outdatedBy } : data;
}

/** Only macOS has a dialog that takes files and folders alike. */
async function chooseOtherSet(): Promise<vscode.Uri[] | undefined> {
  const kind = await vscode.window.showQuickPick(["A folder", "Files"], { placeHolder: "Compare with…" });
  const isFolder = kind === "A folder";
  const options = { canSelectFolders: isFolder, canSelectFiles: !isFolder, canSelectMany: true, openLabel: "Compare" };
  return kind ? vscode.window.showOpenDialog(options) : undefined;
}

async function saveSvg(name: string, svg: string): Promise<void> {
  const folder = vscode.workspace.workspaceFolders?.[0]?.uri ?? vscode.Uri.file(homedir());
  const uri = await vscode.window.showSaveDialog({
    defaultUri: vscode.Uri.joinPath(folder, `${name}.svg`),
    filters: { SVG: ["svg"] },
  });
  if (!uri) return;
  try {
    await vscode.workspace.fs.writeFile(uri, Buffer.from(svg));
  } catch (error) {
    void vscode.window.showErrorMessage(withoutLinks(`The plot was not saved: ${(error as Error).message}`));
  }
}
