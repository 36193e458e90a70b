// The status item of a scan: its progress with a way to stop it, or the cause of its failure.

import * as vscode from "vscode";
import { withoutLinks } from "../../server/src/lsp/messages";
import type { ScanState } from "../../server/src/lsp/messages/scan";
import type { Server } from "./server";

export class ScanStatus implements vscode.Disposable {
  private readonly item = vscode.window.createStatusBarItem("plumbline.scanStatus", vscode.StatusBarAlignment.Left);
  private readonly progress = new vscode.EventEmitter<number>();
  readonly onProgress = this.progress.event;
  /** By the project's root. */
  private readonly states = new Map<string, ScanState>();
  private readonly listeners: vscode.Disposable;

  constructor(server: Server) {
    this.item.name = "Plumbline: Scan";
    this.listeners = vscode.Disposable.from(
      server.on("plumbline/scanState", (state) => this.update(state)),
      vscode.commands.registerCommand(
        "plumbline.stopScan",
        () => server.wanted && server.ask("plumbline/stopScans", {}),
      ),
      // In a remote window, the setting is only among those of the remote machine.
      vscode.commands.registerCommand("plumbline.openScannerSetting", () =>
        vscode.commands.executeCommand(`workbench.action.open${vscode.env.remoteName ? "Remote" : ""}Settings`, {
          query: "plumbline.scanner.path",
        }),
      ),
      vscode.commands.registerCommand("plumbline.explainScanFailure", () =>
        this.states.forEach(({ root, failure }) => failure && void explainFailure(root, failure)),
      ),
    );
  }

  dispose(): void {
    vscode.Disposable.from(this.item, this.progress, this.listeners).dispose();
  }

  private update(state: ScanState): void {
    const { root, fraction, failure } = state;
    // A failure is announced once, because every save would repeat it.
    if (failure && failure !== this.states.get(root)?.failure) void explainFailure(root, failure);
    this.states.set(root, state);
    if (fraction !== undefined) this.progress.fire(fraction);
    this.draw();
  }

  private draw(): void {
    const { item } = this;
    const states = [...this.states.values()];
    const fraction = states.find((state) => state.fraction !== undefined)?.fraction;
    const failure = states.find((state) => state.failure)?.failure;
    void vscode.commands.executeCommand("setContext", "plumbline.scanning", fraction !== undefined);
    if (fraction !== undefined) {
      item.text = `$(sync~spin) Scanning${fraction > 0 ? ` ${Math.floor(fraction * 100)}%` : ""}`;
      item.tooltip = "Select to stop the scan.";
      item.command = "plumbline.stopScan";
      item.backgroundColor = undefined;
    } else if (failure !== undefined) {
      item.text = "$(error) Scan failed";
      item.tooltip = failure;
      item.command = "plumbline.explainScanFailure";
      item.backgroundColor = new vscode.ThemeColor("statusBarItem.errorBackground");
    } else return item.hide();
    item.show();
  }
}

/** VS Code shows one notification for equal messages. */
export async function explainFailure(root: string, failure: string): Promise<void> {
  const project = vscode.Uri.parse(root);
  const actions: Record<string, [string, ...unknown[]]> = {
    ...(failure.includes("in plumbline.json")
      ? { "Open plumbline.json": ["vscode.open", vscode.Uri.joinPath(project, "plumbline.json")] }
      : { "Open Setting": ["plumbline.openScannerSetting"] }),
    "Scan Again": ["plumbline.scan", project],
  };
  const message = withoutLinks(`${failure.replace(/\.?$/, ".")} The last results stay.`);
  const action = actions[(await vscode.window.showErrorMessage(message, ...Object.keys(actions))) ?? ""];
  if (action) await vscode.commands.executeCommand(...action);
}
