// Sends diagnostics, but never the same twice, and clears what is no longer there.
import { hash } from "node:crypto";
import type { Connection } from "vscode-languageserver";
import { mostImportant, type Diagnostic, type SourceFile } from "../analysis";
import { toDiagnostic } from "./convert";
import type { Session } from "./session";

/** VS Code draws no more than this in one file. */
export const mostShown = 500;

export class Outbox {
  private readonly sent = new Map<string, { uri: string; digest: string }>();

  constructor(
    private readonly connection: Connection,
    private readonly session: Session,
  ) {}

  /** With `confirm`, even a clean file gets word that its latest version was checked. */
  send(file: SourceFile, all: readonly Diagnostic[], confirm = false): void {
    if (all.length === 0 && !confirm) return this.clear(file.path);
    const uri = this.session.uriOf(file.path);
    const version = this.session.buffers.get(file.path)?.version;
    const diagnostics = mostImportant(all, mostShown).map((diagnostic) => toDiagnostic(this.session, file, diagnostic));
    const digest = hash("sha1", JSON.stringify([version, diagnostics]));
    const last = this.sent.get(file.path);
    if (last?.uri === uri && last.digest === digest) return;
    if (last?.uri !== uri) this.clear(file.path);
    this.sent.set(file.path, { uri, digest });
    void this.connection.sendDiagnostics({ uri, version, diagnostics });
  }

  clear(path: string): void {
    const uri = this.sent.get(path)?.uri;
    this.sent.delete(path);
    if (uri)
      void this.connection.sendDiagnostics({ uri, version: this.session.buffers.get(path)?.version, diagnostics: [] });
  }
}
