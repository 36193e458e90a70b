// A webview beside the editor. It loads only our own script and style, and gets its data as messages.
import { randomUUID } from "node:crypto";
import * as vscode from "vscode";
import type { SourceLink, ViewMessage } from "../../server/src/core/source-link";
import type { Server } from "./server";

export class Panel<Data> {
  private panel: vscode.WebviewPanel | undefined;
  private data: Data | undefined;

  constructor(
    private readonly script: "call-paths" | "statistics",
    private readonly title: string,
    private readonly extension: vscode.Uri,
    private readonly server: Server,
  ) {}

  get isOpen(): boolean {
    return this.panel !== undefined;
  }

  show(data: Data): void {
    (this.panel ??= this.create()).reveal(undefined, true);
    this.update(data);
  }

  update(data: Data): void {
    this.data = data;
    void this.panel?.webview.postMessage(data);
  }

  private create(): vscode.WebviewPanel {
    const folder = vscode.Uri.joinPath(this.extension, "dist", "views");
    const panel = vscode.window.createWebviewPanel(
      `plumbline.${this.script}`,
      this.title,
      { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true },
      { enableScripts: true, retainContextWhenHidden: true, localResourceRoots: [folder] },
    );
    const { webview } = panel;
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
    webview.onDidReceiveMessage((message: ViewMessage) =>
      message.type === "ready" ? webview.postMessage(this.data) : this.reveal(message.link),
    );
    panel.onDidDispose(() => (this.panel = this.data = undefined));
    return panel;
  }

  private async reveal(link: SourceLink): Promise<void> {
    const location = await this.server.ask("plumbline/locate", link);
    if (!location) return void vscode.window.showWarningMessage("That file can no longer be read.");
    const { uri, range } = this.server.client.protocol2CodeConverter.asLocation(location);
    const visible = vscode.window.visibleTextEditors.find(({ document }) => document.uri.toString() === uri.toString());
    // Unlike showTextDocument, this command also opens a file over 50 MB.
    await vscode.commands.executeCommand("vscode.open", uri, {
      selection: range,
      viewColumn: visible?.viewColumn ?? vscode.ViewColumn.One,
    });
  }
}
