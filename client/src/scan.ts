// The Scan command, and scanning again on save.
import { randomUUID } from "node:crypto";
import { mkdir, rm } from "node:fs/promises";
import { join } from "node:path";
import * as vscode from "vscode";
import { withoutLinks } from "../../server/src/lsp/messages";
import type { ScanPlan } from "../../server/src/lsp/messages/scan";
import { runScanner } from "./scanner";
import type { Server } from "./server";

const storageKey = "lastScans";

export class Scans {
  private readonly running = new Map<string, AbortController>();

  constructor(
    private readonly context: vscode.ExtensionContext,
    private readonly server: Server,
  ) {
    context.subscriptions.push(
      vscode.commands.registerCommand("plumbline.scan", (uri: unknown) =>
        this.scanAsked(uri instanceof vscode.Uri ? uri : undefined),
      ),
      vscode.workspace.onDidSaveTextDocument(({ uri }) => this.scanSaved(uri)),
      server.onDidStart(() => this.restore()),
      { dispose: () => this.running.forEach((scan) => scan.abort()) },
    );
    if (Object.keys(this.lastScans).length > 0) void server.start();
  }

  /** The stored report of each project, by its root. */
  private get lastScans(): Record<string, string> {
    return this.context.workspaceState.get(storageKey, {});
  }

  private async restore(): Promise<void> {
    for (const [root, report] of Object.entries(this.lastScans)) {
      if (vscode.workspace.getWorkspaceFolder(vscode.Uri.parse(root)))
        await this.server.ask("plumbline/useReport", { root, report });
    }
  }

  private async scanAsked(asked: vscode.Uri | undefined): Promise<void> {
    // A hidden command can still be invoked.
    if (!vscode.workspace.isTrusted)
      return void vscode.window.showWarningMessage("Scanning runs a program, so it needs a trusted workspace.");
    const uri =
      [asked, vscode.window.activeTextEditor?.document.uri].find(
        (each) => each && vscode.workspace.getWorkspaceFolder(each),
      ) ?? (await pickFolder());
    if (uri)
      await this.scan(
        await this.server.ask("plumbline/scanPlan", { uri: uri.toString() }),
        vscode.ProgressLocation.Notification,
      );
  }

  private async scanSaved(uri: vscode.Uri): Promise<void> {
    const enabled =
      vscode.workspace.isTrusted && vscode.workspace.getConfiguration("plumbline", uri).get("scanner.rescanOnSave");
    if (!enabled || uri.scheme !== "file" || Object.keys(this.lastScans).length === 0) return;
    const plan = await this.server.ask("plumbline/scanPlan", { uri: uri.toString() });
    if (plan.coversFile && plan.root in this.lastScans) await this.scan(plan, vscode.ProgressLocation.Window);
  }

  private async scan({ root, path }: ScanPlan, location: vscode.ProgressLocation): Promise<void> {
    const scan = new AbortController();
    this.running.get(root)?.abort();
    this.running.set(root, scan);
    const storage = (this.context.storageUri ?? this.context.globalStorageUri).fsPath;
    const output = join(storage, `scan-${randomUUID()}.json`);
    let obsolete: string | undefined = output;
    try {
      // A report holds matched text, which can be a secret.
      await mkdir(storage, { recursive: true, mode: 0o700 });
      // The setting's scope is "machine", so no workspace can choose the program.
      const executable = vscode.workspace.getConfiguration("plumbline").get<string>("scanner.path") || "skill-veil";
      await vscode.window.withProgress(
        { location, title: "Scanning with skill-veil", cancellable: true },
        (_, token) => {
          token.onCancellationRequested(() => scan.abort());
          return runScanner({ executable, folder: vscode.Uri.parse(root).fsPath, path, output }, scan.signal);
        },
      );
      const report = vscode.Uri.file(output).toString();
      const { refusal } = await this.server.ask("plumbline/useReport", { root, report });
      if (refusal) throw new Error(`The scan's report is unusable. ${refusal}`);
      const previous = this.lastScans[root];
      obsolete = previous && vscode.Uri.parse(previous).fsPath;
      await this.context.workspaceState.update(storageKey, { ...this.lastScans, [root]: report });
    } catch (error) {
      if (!scan.signal.aborted)
        void vscode.window.showErrorMessage(withoutLinks(`${(error as Error).message} The last results stay.`));
    } finally {
      if (obsolete) await rm(obsolete, { force: true });
    }
  }
}

async function pickFolder(): Promise<vscode.Uri | undefined> {
  const [first, second] = vscode.workspace.workspaceFolders ?? [];
  if (!first) void vscode.window.showWarningMessage("Open a folder to scan.");
  return second ? (await vscode.window.showWorkspaceFolderPick())?.uri : first?.uri;
}
