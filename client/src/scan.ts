// The Scan command. The server starts all other scans itself.

import * as vscode from "vscode";
import { withoutLinks } from "../../server/src/lsp/messages";
import { projectMeant } from "./project-meant";
import type { ReportChoices } from "./report-choices";
import { explainFailure, ScanStatus } from "./scan-status";
import type { Server } from "./server";

export function offerScan(server: Server, reports: ReportChoices): vscode.Disposable {
  const status = new ScanStatus(server);
  return vscode.Disposable.from(
    status,
    vscode.commands.registerCommand("plumbline.scan", (given: unknown) => scan(server, reports, status, given)),
  );
}

async function scan(server: Server, reports: ReportChoices, status: ScanStatus, given: unknown): Promise<void> {
  // A hidden command can still be invoked.
  if (!vscode.workspace.isTrusted)
    return void vscode.window.showWarningMessage("Scanning runs a program, so it needs a trusted workspace.");
  const uri = await projectMeant(given);
  if (!uri) return;
  const options = {
    location: vscode.ProgressLocation.Notification,
    title: "Scanning with skill-veil",
    cancellable: true,
  };
  const answer = await vscode.window.withProgress(options, async (bar, cancel) => {
    let shown = 0;
    const listener = status.onProgress((fraction) => {
      if (fraction > shown) bar.report({ increment: (fraction - shown) * 100 });
      shown = Math.max(shown, fraction);
    });
    try {
      return await server.ask("plumbline/scan", { uri: uri.toString() }, cancel);
    } catch (error) {
      if (cancel.isCancellationRequested) return undefined;
      throw error;
    } finally {
      listener.dispose();
    }
  });
  if (answer?.failure) void explainFailure(answer.root, answer.failure);
  if (answer?.warnings.length)
    void vscode.window.showWarningMessage(withoutLinks(answer.warnings.slice(0, 5).join(" ")));
  if (answer?.unusedReport) void reports.offer(answer.root, answer.unusedReport);
}

/** The setting's scope is "machine", so no workspace can choose the program. */
export function scannerProgram(): string {
  return vscode.workspace.getConfiguration("plumbline").get<string>("scanner.path") || "skill-veil";
}
