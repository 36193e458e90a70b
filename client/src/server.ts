// The language server, started on first need.
import type { ChildProcess } from "node:child_process";
import * as vscode from "vscode";
import {
  LanguageClient,
  TransportKind,
  WorkDoneProgress,
  type MessageTransports,
  type Middleware,
} from "vscode-languageclient/node";
import {
  trustGranted,
  type InitializationOptions,
  type Notifications,
  type Requests,
} from "../../server/src/lsp/messages";
import { ChannelReader, ChannelWriter } from "../../server/src/lsp/messages/channel";
import { begin, during } from "./activity";

/** The library starts, restarts and stops the server's process. Only the way of its messages is ours. */
class ChannelClient extends LanguageClient {
  protected override async createMessageTransports(encoding: string): Promise<MessageTransports> {
    await super.createMessageTransports(encoding);
    const server = this.serverProcess as ChildProcess;
    return { reader: new ChannelReader(server), writer: new ChannelWriter(server) };
  }
}

export class Server implements vscode.Disposable {
  readonly client: LanguageClient;
  private readonly starts = new vscode.EventEmitter<void>();
  readonly onDidStart = this.starts.event;
  private starting: Promise<void> | undefined;
  private lastToken = 0;

  constructor(
    private readonly context: vscode.ExtensionContext,
    middleware: Middleware,
  ) {
    const options = { serialization: "advanced", execArgv: [] };
    const run = { module: context.asAbsolutePath("dist/server.js"), transport: TransportKind.ipc, options };
    const debug = { ...run, options: { ...options, execArgv: ["--nolazy", "--inspect=6009"] } };
    const initializationOptions = (): InitializationOptions => ({
      companion: true,
      trusted: vscode.workspace.isTrusted,
    });
    // Findings can be in a file of any language.
    const documentSelector = [{ scheme: "file" }, { scheme: "untitled" }];
    this.client = new ChannelClient(
      "plumbline",
      "Plumbline",
      { run, debug },
      {
        documentSelector,
        initializationOptions,
        middleware,
        synchronize: { configurationSection: "plumbline.scanner" },
      },
    );
    this.keep(
      vscode.workspace.onDidGrantWorkspaceTrust(() =>
        this.starting?.then(() => this.client.sendNotification(trustGranted)),
      ),
    );
  }

  /** Disposes of these when the extension ends. */
  keep(...disposables: vscode.Disposable[]): void {
    this.context.subscriptions.push(...disposables);
  }

  get wanted(): boolean {
    return this.starting !== undefined;
  }

  start(): Promise<void> {
    return (this.starting ??= this.client.start().then(() => this.starts.fire()));
  }

  on<Method extends keyof Notifications>(
    method: Method,
    handle: (params: Notifications[Method]) => void,
  ): vscode.Disposable {
    return this.client.onNotification(method, (params: Notifications[Method]) => {
      begin(method)();
      handle(params);
    });
  }

  ask<Method extends keyof Requests>(
    method: Method,
    params: Requests[Method][0],
    token?: vscode.CancellationToken,
  ): Promise<Requests[Method][1]> {
    return during(method, async (): Promise<Requests[Method][1]> => {
      await this.start();
      return token ? this.client.sendRequest(method, params, token) : this.client.sendRequest(method, params);
    });
  }

  /** Undefined where the user cancels. */
  async askWithProgress<Method extends "plumbline/statistics" | "plumbline/checkFromDisk">(
    title: string,
    method: Method,
    params: Requests[Method][0],
  ): Promise<Requests[Method][1] | undefined> {
    await this.start();
    return vscode.window.withProgress(
      { title, location: vscode.ProgressLocation.Notification, cancellable: true },
      async (progress, token) => {
        const workDoneToken = `plumbline-${++this.lastToken}`;
        let shown = 0;
        const listener = this.client.onProgress(WorkDoneProgress.type, workDoneToken, (value) => {
          if (value.kind !== "report" || value.percentage === undefined) return;
          progress.report({ increment: value.percentage - shown });
          shown = value.percentage;
        });
        try {
          return await this.ask(method, { ...params, workDoneToken }, token);
        } catch (error) {
          if (token.isCancellationRequested) return undefined;
          throw error;
        } finally {
          listener.dispose();
        }
      },
    );
  }

  async dispose(): Promise<void> {
    if (this.client.isRunning()) await this.client.stop();
  }
}
