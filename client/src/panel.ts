// A webview beside the editor. It loads only our own script and style, and gets its data as messages.
import { randomUUID } from "node:crypto";
import * as vscode from "vscode";
import type { SourceLink } from "../../server/src/core/source-link";
import type { FromView, SavedView, ToView } from "../views/host-messages";
import { begin, during, Pause } from "./activity";
import type { Server } from "./server";

/** A `Source` is the JSON from which a view's data can be made again, such as a file's address. */
export interface ViewHandlers<Data, Source, Action> {
  /** Runs on `refresh`, and after the window has reloaded. Gives nothing where the source is gone. */
  load(source: Source, token?: vscode.CancellationToken): Promise<Data | null | undefined>;
  act?(action: Action): unknown;
  /** The user has closed the view. */
  closed?(): unknown;
}

export class Panel<Data, Source, Action = never> implements vscode.Disposable {
  private panel: vscode.WebviewPanel | undefined;
  private shown: ToView<Data, Source> | undefined;
  /** Cancelled by whatever comes next, so that a slow answer cannot replace a newer one. */
  private refreshing: vscode.CancellationTokenSource | undefined;
  private readonly pause = new Pause("a view's refresh");
  /** One for each message that the view has not drawn yet. */
  private readonly drawings: (() => void)[] = [];
  private isReady = false;
  private readonly restorer: vscode.Disposable;

  constructor(
    private readonly script: "call-paths" | "score" | "statistics",
    private readonly title: string,
    private readonly extension: vscode.Uri,
    private readonly server: Server,
    private readonly handlers: ViewHandlers<Data, Source, Action>,
  ) {
    this.restorer = vscode.window.registerWebviewPanelSerializer(`plumbline.${script}`, {
      deserializeWebviewPanel: (panel, saved: SavedView<Source> | undefined) => this.restore(panel, saved?.source),
    });
  }

  get isOpen(): boolean {
    return this.panel !== undefined;
  }

  get source(): Source | undefined {
    return this.shown?.source;
  }

  get data(): Data | undefined {
    return this.shown?.data;
  }

  show(data: Data, source: Source): void {
    if (!this.panel) {
      const place = { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true };
      this.adopt(
        vscode.window.createWebviewPanel(`plumbline.${this.script}`, this.title, place, {
          retainContextWhenHidden: true,
        }),
      );
    }
    this.panel?.reveal(undefined, true);
    this.update(data, source);
  }

  update(data: Data, source: Source | undefined = this.source): void {
    this.refreshing?.cancel();
    this.amend(data, source);
  }

  /** Unlike `update`, this leaves a refresh that is under way to finish. */
  amend(data: Data, source: Source | undefined = this.source): void {
    if (!this.panel) return;
    this.shown = { data, source };
    if (this.isReady) this.post();
  }

  /** Loads an open view's data again, or from another source. Where that gives nothing, the view stays as it is. */
  async refresh(source: Source | undefined = this.source): Promise<void> {
    if (!this.panel || source === undefined) return;
    this.refreshing?.cancel();
    const { token } = (this.refreshing = new vscode.CancellationTokenSource());
    try {
      const data = await this.handlers.load(source, token);
      if (data && !token.isCancellationRequested) this.amend(data, source);
    } catch (error) {
      if (!token.isCancellationRequested) throw error;
    }
  }

  /** Refreshes once the calls have paused for this long. */
  refreshSoon(milliseconds: number): void {
    if (this.panel) this.pause.start(milliseconds, () => this.refresh());
  }

  dispose(): void {
    this.pause.cancel();
    this.restorer.dispose();
  }

  /** VS Code restores a hidden tab only when it is looked at, by which time the view may be open elsewhere. */
  private async restore(panel: vscode.WebviewPanel, source: Source | undefined): Promise<void> {
    const data = this.shown?.data ?? (source === undefined ? undefined : await this.handlers.load(source));
    if (!data) return void panel.dispose();
    const shown = this.shown ?? { data, source };
    const other = this.panel;
    this.adopt(panel);
    other?.dispose();
    this.update(shown.data, shown.source);
  }

  private post(): void {
    this.drawings.push(begin(`drawing ${this.title}`));
    void this.panel?.webview.postMessage(this.shown);
  }

  private endDrawings(): void {
    for (const end of this.drawings.splice(0)) end();
  }

  private adopt(panel: vscode.WebviewPanel): void {
    this.panel = panel;
    this.isReady = false;
    this.drawings.push(begin(`loading ${this.title}`));
    const folder = vscode.Uri.joinPath(this.extension, "dist", "views");
    const { webview } = panel;
    webview.options = { enableScripts: true, localResourceRoots: [folder] };
    const resource = (name: string): string => webview.asWebviewUri(vscode.Uri.joinPath(folder, name)).toString();
    const nonce = randomUUID();
    webview.html = `<!doctype html>
      <html lang="en">
        <head>
          <meta charset="utf-8">
          <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src ${webview.cspSource}; script-src 'nonce-${nonce}'">
          <link rel="stylesheet" href="${resource("views.css")}">
          <title>${this.title}</title>
        </head>
        <body><main id="view"></main><script nonce="${nonce}" src="${resource(`${this.script}.js`)}"></script></body>
      </html>`;
    webview.onDidReceiveMessage((message: FromView<Action>) => {
      if (message.type === "drawn") return this.drawings.shift()?.();
      if (message.type === "reveal") return during(this.title, () => this.reveal(message));
      if (message.type === "action") return this.handlers.act?.(message.action);
      // The page also loads anew when its tab is moved, and has then lost what it was sent.
      this.endDrawings();
      this.isReady = true;
      if (this.shown) this.post();
    });
    panel.onDidDispose(() => {
      if (this.panel !== panel) return;
      this.panel = this.shown = undefined;
      this.pause.cancel();
      this.endDrawings();
      this.handlers.closed?.();
    });
  }

  private async reveal({ link, keepFocus }: { link: SourceLink; keepFocus?: boolean }): Promise<void> {
    const location = await this.server.ask("plumbline/locate", link);
    if (!location) return void vscode.window.showWarningMessage("That file can no longer be read.");
    const { uri, range } = this.server.client.protocol2CodeConverter.asLocation(location);
    const visible = vscode.window.visibleTextEditors.find(({ document }) => document.uri.toString() === uri.toString());
    // Unlike showTextDocument, this command also opens a file over 50 MB.
    await vscode.commands.executeCommand("vscode.open", uri, {
      selection: range,
      preserveFocus: keepFocus,
      viewColumn: visible?.viewColumn ?? vscode.ViewColumn.One,
    });
  }
}
