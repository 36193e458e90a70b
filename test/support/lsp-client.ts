// Speaks the protocol to the built server.
import assert from "node:assert/strict";
import { fork, spawn, type ChildProcess, type SpawnOptions } from "node:child_process";
import { dirname, join } from "node:path";
import {
  createMessageConnection,
  StreamMessageReader,
  StreamMessageWriter,
  type Diagnostic,
  type MessageConnection,
} from "vscode-languageserver/node";
import { TextDocument } from "vscode-languageserver-textdocument";
import { URI } from "vscode-uri";
import { ChannelReader, ChannelWriter } from "../../server/src/lsp/messages/channel";
import { cli, eventually, Folder } from "./folder";

const fullCapabilities = {
  workspace: {
    applyEdit: true,
    workspaceFolders: true,
    configuration: true,
    workspaceEdit: { documentChanges: true, resourceOperations: ["create"] },
  },
  textDocument: {
    completion: { completionItem: { snippetSupport: true } },
    hover: { contentFormat: ["markdown"] },
    documentSymbol: { hierarchicalDocumentSymbolSupport: true },
    publishDiagnostics: { relatedInformation: true, tagSupport: { valueSet: [1] } },
    codeAction: {
      codeActionLiteralSupport: { codeActionKind: { valueSet: [] } },
      disabledSupport: true,
    },
  },
};

const running: Client[] = [];

export function stopServers() {
  for (const client of running.splice(0)) client.process.kill();
}

export function startAsInVsCode() {
  const server = fork(join(dirname(cli), "server.js"), ["--node-ipc"], { execArgv: [], serialization: "advanced" });
  return { server, reader: new ChannelReader(server), writer: new ChannelWriter(server) };
}

export function startOverStdio(spawning: SpawnOptions = {}, program = [cli, "lsp"]) {
  const server = spawn(process.execPath, [...program, "--stdio"], { stdio: ["pipe", "pipe", "inherit"], ...spawning });
  // A server that is stopped in mid-message would leave this timer running for ever.
  const reader = Object.assign(new StreamMessageReader(server.stdout), { partialMessageTimeout: 0 });
  return { server, reader, writer: new StreamMessageWriter(server.stdin) };
}

export class Client {
  readonly process: ChildProcess;
  readonly connection: MessageConnection;
  readonly published = new Map<string, { version?: number; diagnostics: Diagnostic[] }>();
  /** Everything that the server has sent unasked. */
  readonly received: { method: string; params }[] = [];
  /** The section "plumbline.scanner". Without it, the server starts no scan by itself. */
  settings: { path?: string; rescanOnSave?: boolean } | null = null;
  /** Whether the editor applies an edit. */
  onEdit: (edit) => boolean | Promise<boolean> = () => true;
  private readonly documents = new Map<string, TextDocument>();

  constructor(
    readonly folder: Folder,
    spawning: SpawnOptions | "as in VS Code" = {},
  ) {
    const { server, reader, writer } = spawning === "as in VS Code" ? startAsInVsCode() : startOverStdio(spawning);
    this.process = server;
    this.connection = createMessageConnection(reader, writer);
    running.push(this);
    this.connection.onNotification((method, params) => {
      this.received.push({ method, params });
      if (method === "textDocument/publishDiagnostics") this.published.set(params["uri"], params as never);
    });
    this.connection.onRequest(async (method, params) => {
      if (method === "workspace/configuration") return [this.settings];
      this.received.push({ method, params });
      if (method === "workspace/applyEdit") return { applied: await this.onEdit(params["edit"]) };
      return method === "window/showMessageRequest" ? (params["actions"]?.[0] ?? null) : null;
    });
    this.connection.listen();
  }

  static async start(
    files: Folder | Record<string, string | Buffer> = {},
    {
      roots = [""],
      capabilities = fullCapabilities as object,
      companion = true,
      trusted = true,
      spawning = {},
      settings = null,
    } = {},
  ) {
    const client = new Client(files instanceof Folder ? files : new Folder(files), spawning);
    client.settings = settings;
    const workspaceFolders = roots.map((name) => ({ name, uri: client.uri(name) }));
    await client.connection.sendRequest("initialize", {
      processId: process.pid,
      rootUri: null,
      workspaceFolders,
      capabilities,
      initializationOptions: { companion, trusted },
    });
    await client.connection.sendNotification("initialized", {});
    await client.idle();
    return client;
  }

  /** Returns once the server has seen the disk as it is, and has no scan, edit or publication pending. */
  async idle() {
    await this.connection.sendRequest("plumbline/whenIdle", {});
  }

  uri(name: string) {
    return URI.file(this.folder.path(name)).toString();
  }

  text(name: string) {
    return this.documents.get(name)?.getText() ?? this.folder.read(name);
  }

  open(name: string, text = this.folder.read(name)) {
    this.documents.set(name, TextDocument.create(this.uri(name), "plaintext", 1, text));
    return this.connection.sendNotification("textDocument/didOpen", {
      textDocument: { uri: this.uri(name), languageId: "plaintext", version: 1, text },
    });
  }

  close(name: string) {
    this.documents.delete(name);
    return this.connection.sendNotification("textDocument/didClose", { textDocument: { uri: this.uri(name) } });
  }

  splice(name: string, start: number, end: number, text: string) {
    const document = this.documents.get(name);
    const contentChanges = [{ range: { start: document.positionAt(start), end: document.positionAt(end) }, text }];
    TextDocument.update(document, contentChanges, document.version + 1);
    return this.connection.sendNotification("textDocument/didChange", {
      textDocument: { uri: document.uri, version: document.version },
      contentChanges,
    });
  }

  replace(name: string, old: string, text: string) {
    const start = this.text(name).indexOf(old);
    assert.ok(start >= 0, `${name} has no ${old}`);
    return this.splice(name, start, start + old.length, text);
  }

  diagnostics(name: string) {
    return this.published.get(this.uri(name))?.diagnostics ?? [];
  }

  /**
   * Waits until the file's messages match, one pattern each; a pattern may also name the code. Only what the server
   * has published counts, and for an open document only what it has published for the latest version. Otherwise
   * "no messages" would hold before the server had looked.
   */
  async shows(name: string, ...patterns: RegExp[]) {
    await eventually(() => {
      const published = this.published.get(this.uri(name));
      assert.ok(published, `Nothing was published for ${name}.`);
      if (this.documents.has(name)) assert.equal(published.version, this.documents.get(name).version, name);
      const lines = this.diagnostics(name).map(({ code, message }) => `${message} (${code})`);
      assert.equal(lines.length, patterns.length, `${name}: ${lines.join("\n")}`);
      patterns.forEach((pattern, index) => assert.match(lines[index], pattern));
    });
    return this.diagnostics(name);
  }

  /** The diagnostics of an open file of ours, for its latest version. */
  async checked(name: string) {
    await eventually(() => assert.equal(this.published.get(this.uri(name))?.version, this.documents.get(name).version));
    return this.diagnostics(name);
  }

  /** A request at an offset, or just inside a piece of the text. */
  // eslint-disable-next-line @typescript-eslint/no-explicit-any
  ask(method: string, name: string, at: string | number = 0, more = {}): Promise<any> {
    const position = this.documents.get(name).positionAt(typeof at === "number" ? at : this.text(name).indexOf(at) + 1);
    const params = {
      textDocument: { uri: this.uri(name) },
      position,
      range: { start: position, end: position },
      context: { diagnostics: [], includeDeclaration: true },
    };
    return this.connection.sendRequest(`textDocument/${method}`, { ...params, ...more });
  }

  /** Applies a workspace edit of files that exist: to the open documents, and for the others to the disk. */
  async apply({ documentChanges }) {
    for (const { textDocument, edits } of documentChanges.filter((change) => change.edits)) {
      const name = textDocument.uri.slice(this.uri("").length + 1);
      const text = TextDocument.applyEdits(TextDocument.create("", "", 0, this.text(name)), edits);
      if (this.documents.has(name)) await this.splice(name, 0, this.text(name).length, text);
      else this.folder.write(name, text);
    }
    return true;
  }

  /** What a workspace edit makes of its one file. */
  edited(edit, name: string): string {
    const changes = edit.documentChanges.filter(({ edits }) => edits);
    assert.deepEqual(
      changes.map(({ textDocument }) => textDocument.uri),
      [this.uri(name)],
    );
    const text = edit.documentChanges[0].kind === "create" ? "" : this.text(name);
    return TextDocument.applyEdits(TextDocument.create("", "", 0, text), changes[0].edits);
  }
}
