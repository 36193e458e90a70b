// Drives our server and VS Code's JSON server alike. A clock stops only at the right answer.
import assert from "node:assert/strict";
import { fork } from "node:child_process";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import {
  createMessageConnection,
  IPCMessageReader,
  IPCMessageWriter,
  type Diagnostic,
} from "vscode-languageserver/node";
import { startAsInVsCode, startOverStdio } from "../test/support/lsp-client";

const { JSON_SERVER, CODE_SERVER } = process.env;
const inCodeServer =
  "../../share/code-server/lib/vscode/extensions/json-language-features/server/dist/node/jsonServerMain.js";
export const peerPath = JSON_SERVER ?? (CODE_SERVER && resolve(CODE_SERVER, inCodeServer));
const capabilities = {
  workspace: { workspaceFolders: true, didChangeWatchedFiles: { dynamicRegistration: true } },
  textDocument: {
    diagnostic: {},
    hover: { contentFormat: ["markdown"] },
    codeAction: { codeActionLiteralSupport: { codeActionKind: { valueSet: ["quickfix"] } } },
    completion: { completionItem: { snippetSupport: true } },
  },
};

function startOurs(asInVsCode: boolean) {
  return asInVsCode ? startAsInVsCode() : startOverStdio();
}

function startPeer(asInVsCode: boolean) {
  if (!asInVsCode) return startOverStdio({}, [peerPath]);
  const server = fork(peerPath, ["--node-ipc"], { execArgv: [] });
  return { server, reader: new IPCMessageReader(server), writer: new IPCMessageWriter(server) };
}

export class Server {
  readonly process;
  readonly connection;
  private listener: (params) => void = () => {};
  private observer: (params) => void = () => {};
  private readonly versions = new Map<string, number>();

  /** With a schema, it is the peer. */
  constructor(
    private readonly schema?: object,
    { asInVsCode = false } = {},
  ) {
    const { server, reader, writer } = schema ? startPeer(asInVsCode) : startOurs(asInVsCode);
    this.process = server;
    this.connection = createMessageConnection(reader, writer);
    this.connection.onRequest(() => null);
    this.connection.onNotification(
      "textDocument/publishDiagnostics",
      (params) => (this.observer(params), this.listener(params)),
    );
    this.connection.listen();
  }

  /** With `rescans`, it is told that the client is our extension, and so scans again after each change. */
  async initialize(root?: string, { rescans = false } = {}) {
    if (rescans) this.connection.onRequest("workspace/configuration", () => [{ rescanOnSave: true }]);
    await this.connection.sendRequest("initialize", {
      processId: process.pid,
      rootUri: root ? pathToFileURL(root).href : null,
      capabilities: { ...capabilities, workspace: { ...capabilities.workspace, configuration: rescans } },
      initializationOptions: { handledSchemaProtocols: ["file"], companion: rescans },
    });
    await this.connection.sendNotification("initialized", {});
    const json = { validate: { enable: true }, schemas: [{ fileMatch: ["*.json"], schema: this.schema }] };
    if (this.schema) await this.connection.sendNotification("workspace/didChangeConfiguration", { settings: { json } });
  }

  open(uri: string, text: string) {
    this.versions.set(uri, 1);
    void this.connection.sendNotification("textDocument/didOpen", {
      textDocument: { uri, languageId: "json", version: 1, text },
    });
  }

  edit(uri: string, { line, character }, remove: number, text: string) {
    const version = this.versions.get(uri) + 1;
    this.versions.set(uri, version);
    const range = { start: { line, character }, end: { line, character: character + remove } };
    void this.connection.sendNotification("textDocument/didChange", {
      textDocument: { uri, version },
      contentChanges: [{ range, text }],
    });
  }

  /** The peer's are pulled, so that its push delay is not counted. */
  async diagnostics(uri: string): Promise<Diagnostic[]> {
    if (this.schema)
      return (await this.connection.sendRequest("textDocument/diagnostic", { textDocument: { uri } })).items;
    return this.published(uri, (_, version) => version === this.versions.get(uri));
  }

  published(uri: string, isRight: (diagnostics: Diagnostic[], version?: number) => boolean): Promise<Diagnostic[]> {
    return new Promise(
      (done) =>
        (this.listener = (params) =>
          params.uri === uri && isRight(params.diagnostics, params.version) && done(params.diagnostics)),
    );
  }

  onPublished(observer: (params) => void) {
    this.observer = observer;
  }

  async completes(uri: string, position: object, label: string) {
    const { items } = await this.connection.sendRequest("textDocument/completion", { textDocument: { uri }, position });
    assert.ok(items.some((item) => item.label === label));
  }

  stop() {
    this.connection.dispose();
    this.process.kill();
  }
}

export function positionOf(text: string, offset: number) {
  const before = text.slice(0, offset).split("\n");
  return { line: before.length - 1, character: before.at(-1).length };
}
