// The projects' overviews, as the tree and the status item show them.
import * as vscode from "vscode";
import type { ProjectOverview } from "../../server/src/lsp/messages/findings";
import type { Server } from "./server";

export class Overviews implements vscode.Disposable {
  private readonly changes = new vscode.EventEmitter<ProjectOverview[]>();
  readonly onDidChange = this.changes.event;
  private readonly listener: vscode.Disposable;
  private latest: ProjectOverview[] = [];
  private isRescanning = false;

  constructor(server: Server) {
    this.listener = server.on("plumbline/overview", (latest) => this.show(latest));
  }

  /** Otherwise every save would flash "not scanned" until its scan ends. */
  setRescanning(isRescanning: boolean): void {
    this.isRescanning = isRescanning;
    if (this.latest.some(({ outdated }) => outdated > 0)) this.show(this.latest);
  }

  dispose(): void {
    vscode.Disposable.from(this.listener, this.changes).dispose();
  }

  private show(latest: ProjectOverview[]): void {
    this.latest = latest;
    this.changes.fire(
      latest.map((each) => (this.isRescanning ? { ...each, unscanned: each.unscanned - each.outdated } : each)),
    );
  }
}
