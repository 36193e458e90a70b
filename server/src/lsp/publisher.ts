// Keeps the client's diagnostics current, for open documents and for every closed file that has something to show.

import { hash } from "node:crypto";
import { filesToDiagnose } from "../analysis";
import { diagnose, mostImportant, notice } from "../core/diagnostics";
import { formatAt, subjectAt } from "../core/identify";
import { unload } from "../core/read";
import type { Diagnostic } from "../core/results";
import { megabyte, unread, type SourceFile } from "../syntax/source";
import { describeDocument } from "./companion";
import { toDiagnostic } from "./convert";
import type { Rank } from "./scheduler";
import type { Session } from "./session";

/** VS Code draws no more than this in one file. */
export const mostShown = 500;
/** VS Code gives no larger document to an extension either. */
export const largestUnasked = 50 * megabyte;

export class Publisher {
  private readonly tasks = new Map<string, () => void>();
  private readonly sent = new Map<string, { uri: string; version?: number; digest: string }>();
  private wanted: ReadonlyMap<string, Rank> = new Map();

  constructor(private readonly session: Session) {
    const { snapshot, scheduler } = session;
    scheduler.keep("workspace", () => {
      const ours = snapshot.roots.flatMap((root) => filesToDiagnose(snapshot, root));
      const rankOf = (path: string): Rank => (formatAt(snapshot, path)?.standsAlone ? "large" : "closed");
      const withFindings = snapshot.domains.flatMap((domain) => [...(domain.filesWithFindings?.(snapshot) ?? [])]);
      const now = new Map([...ours, ...withFindings].map((path) => [path, rankOf(path)]));
      const before = this.wanted;
      this.wanted = now;
      for (const path of new Set([...before.keys(), ...now.keys()]))
        if (before.get(path) !== now.get(path) && !session.documents.has(path)) this.follow(path);
    });
  }

  /** Call when a document opens or closes. */
  follow(path: string): void {
    const { scheduler, documents } = this.session;
    const publish = (): void => this.publish(path);
    const begin = (rank: Rank, whileWaiting?: () => void): void =>
      void this.tasks.set(path, scheduler.keep(rank, publish, whileWaiting));
    this.tasks.get(path)?.();
    this.tasks.delete(path);
    // What is known already is shown at once, so that typing in a small file never waits for a huge one.
    if (documents.has(path))
      begin("open", () => this.sent.get(path)?.version !== documents.get(path)?.version && publish());
    else if (this.wanted.has(path)) begin(this.wanted.get(path) as Rank);
    else this.clear(path);
  }

  /** Publishes a file of any size, and returns its diagnostics. */
  publishWhole(path: string): Diagnostic[] {
    const { snapshot, documents } = this.session;
    const document = documents.get(path);
    const subject = subjectAt(snapshot, path);
    const file = document?.file ?? subject?.file ?? snapshot.read(path);
    const diagnostics = diagnose(snapshot, path, { withFindings: true });
    if (document) describeDocument(this.session, document);
    // An open file of ours is published even when clean, which tells the client that this version has been checked.
    if (file && (diagnostics.length > 0 || (document && subject))) this.send(file, diagnostics);
    else this.clear(path);
    unload(snapshot, formatAt(snapshot, path), path);
    return diagnostics;
  }

  private publish(path: string): void {
    const { snapshot } = this.session;
    const isClosedAndLarge =
      !snapshot.buffer(path) &&
      formatAt(snapshot, path)?.standsAlone &&
      (snapshot.hostAt(path).stat(path)?.size ?? 0) > largestUnasked;
    if (!isClosedAndLarge) return void this.publishWhole(path);
    const message =
      'A database over 50 MB is checked only on request. Run "Plumbline: Check Database from Disk", or "plumbline check".';
    this.send(unread(path, message), [notice("not-checked", message)]);
  }

  private send(file: SourceFile, all: readonly Diagnostic[]): void {
    const { session } = this;
    const [uri, version] = [session.uriOf(file.path), session.documents.get(file.path)?.version];
    const diagnostics = mostImportant(all, mostShown).map((diagnostic) => toDiagnostic(session, file, diagnostic));
    const digest = hash("sha1", JSON.stringify(diagnostics));
    const last = this.sent.get(file.path);
    if (last?.uri === uri && last.version === version && last.digest === digest) return;
    if (last?.uri !== uri) this.clear(file.path);
    this.sent.set(file.path, { uri, version, digest });
    void session.connection.sendDiagnostics({ uri, version, diagnostics });
  }

  private clear(path: string): void {
    const uri = this.sent.get(path)?.uri;
    this.sent.delete(path);
    const version = this.session.documents.get(path)?.version;
    if (uri) void this.session.connection.sendDiagnostics({ uri, version, diagnostics: [] });
  }
}
