// Lets the user say which report a project shows, and remembers that across restarts.

import * as vscode from "vscode";
import { projectMeant } from "./project-meant";
import type { Server } from "./server";

const storageKey = "chosenReports";

export class ReportChoices {
  constructor(
    private readonly state: vscode.Memento,
    private readonly server: Server,
  ) {
    server.keep(
      vscode.commands.registerCommand("plumbline.chooseReport", (given: unknown) => this.ask(given)),
      server.onDidStart(() => Object.entries(this.chosen).forEach(([root, report]) => void this.use(root, report))),
    );
  }

  /** After a scan whose report the project is not set to use. */
  async offer(root: string, report: string): Promise<void> {
    const message = "This project is set to use other reports, so the scan is not shown.";
    if (await vscode.window.showInformationMessage(message, "Show the Scan")) await this.use(root, report);
  }

  /** By the project's root. */
  private get chosen(): Record<string, string | undefined> {
    return this.state.get(storageKey, {});
  }

  private async ask(given: unknown): Promise<void> {
    const uri = await projectMeant(given);
    if (!uri) return;
    const { root, reports } = await this.server.ask("plumbline/reports", { uri: uri.toString() });
    const items = [
      // A file's name must not become an icon.
      ...reports.map(({ name, uri: report }) => ({ label: name.replaceAll("$(", "\\$("), report })),
      { label: "The newest for each target, or those that plumbline.json names", report: undefined },
    ].map((item) => ({ ...item, description: item.report === this.chosen[root] ? "in use" : undefined }));
    const picked = await vscode.window.showQuickPick(items, { placeHolder: "Which report should the editor show?" });
    if (picked) await this.use(root, picked.report);
  }

  private async use(root: string, report: string | undefined): Promise<void> {
    await this.state.update(storageKey, { ...this.chosen, [root]: report });
    await this.server.ask("plumbline/useReport", { root, report });
  }
}
