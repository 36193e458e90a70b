// The Scan command, and scanning again when a scanned file changes.

import { setTimeout } from "node:timers/promises";
import * as vscode from "vscode";
import { withoutLinks } from "../../server/src/lsp/messages";
import type { ScanAnswer } from "../../server/src/lsp/messages/scan";
import { projectMeant } from "./project-meant";
import type { ReportChoices } from "./report-choices";
import type { Server } from "./server";

const burstMilliseconds = 60;

export function offerScan(server: Server, reports: ReportChoices): vscode.Disposable {
  return vscode.Disposable.from(
    vscode.commands.registerCommand("plumbline.scan", (given: unknown) => scan(server, reports, given)),
    server.onDidStart(() => rescanOnChange(server)),
  );
}

async function scan(server: Server, reports: ReportChoices, given: unknown): Promise<void> {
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
  const answer = await vscode.window.withProgress(options, (_, token) =>
    server.ask("plumbline/scan", { uri: uri.toString(), program: program() }, token),
  );
  tell(answer);
  if (answer.warnings.length > 0)
    void vscode.window.showWarningMessage(withoutLinks(answer.warnings.slice(0, 5).join(" ")));
  if (answer.unusedReport) void reports.offer(answer.root, answer.unusedReport);
}

function rescanOnChange(server: Server): void {
  const changed = new Set<string>();
  let running = false;
  let lastFailure: string | undefined;
  const drain = async (): Promise<void> => {
    while (changed.size > 0) {
      await setTimeout(burstMilliseconds);
      const uris = [...changed];
      changed.clear();
      const answers = server.ask("plumbline/rescan", { uris, program: program() });
      // Most changes touch no target, and are answered at once.
      if (await Promise.race([answers.then(() => false), setTimeout(200, true)]))
        void vscode.window.withProgress({ location: vscode.ProgressLocation.Window, title: "Scanning" }, () => answers);
      const failed = (await answers).find(({ failure }) => failure);
      if (failed && failed.failure !== lastFailure) tell(failed);
      lastFailure = failed?.failure ?? lastFailure;
    }
  };
  const note = (uri: vscode.Uri): void => {
    const wanted =
      vscode.workspace.isTrusted && vscode.workspace.getConfiguration("plumbline", uri).get("scanner.rescanOnSave");
    if (!wanted || uri.scheme !== "file" || /\/\.(git|skill-veil)(\/|$)/.test(uri.path)) return;
    changed.add(uri.toString());
    if (!running) void drain().finally(() => (running = false));
    running = true;
  };
  const watcher = vscode.workspace.createFileSystemWatcher("**/*");
  server.keep(
    watcher,
    ...[watcher.onDidCreate, watcher.onDidChange, watcher.onDidDelete].map((event) => event(note)),
    // Watchers miss folders that appear in quick succession, so what the editor itself does counts too.
    vscode.workspace.onDidSaveTextDocument(({ uri }) => note(uri)),
    vscode.workspace.onDidRenameFiles(({ files }) =>
      files.flatMap(({ oldUri, newUri }) => [oldUri, newUri]).forEach(note),
    ),
  );
}

function tell({ failure }: ScanAnswer): void {
  if (failure) void vscode.window.showErrorMessage(withoutLinks(`${failure} The last results stay.`));
}

/** The setting's scope is "machine", so no workspace can choose the program. */
function program(): string {
  return vscode.workspace.getConfiguration("plumbline").get<string>("scanner.path") || "skill-veil";
}
