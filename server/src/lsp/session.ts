// The server's state: the snapshot, the open documents, and the work that keeps the client current.

import { setTimeout } from "node:timers/promises";
import {
  LSPErrorCodes,
  ResponseError,
  type CancellationToken,
  type ClientCapabilities,
  type Connection,
  type DidChangeTextDocumentParams,
  type TextDocumentItem,
} from "vscode-languageserver";
import { createSnapshot } from "../analysis";
import { formatNamed, type Format, type Subject } from "../core/format";
import { subjectAt } from "../core/identify";
import { isInside } from "../core/paths";
import type { Snapshot } from "../core/snapshot";
import { awaited, type Steps } from "../base/steps";
import { inSlices } from "../host/slices";
import { DiskWatcher } from "../host/watch";
import { printable } from "../base/quote";
import type { SourceFile } from "../syntax/source";
import { withoutLinks } from "./messages";
import { OpenDocument } from "./open-document";
import { Scheduler } from "./scheduler";
import { fileUri, pathOf } from "./uris";

const pollMilliseconds = 10;

/** What a request is about. */
export interface Focus {
  readonly snapshot: Snapshot;
  readonly document: OpenDocument;
  readonly file: SourceFile;
  /** Undefined for a file that is not ours, though it may have findings. */
  readonly subject?: Subject;
  readonly format?: Format;
}

export class Session {
  readonly snapshot: Snapshot;
  readonly scheduler: Scheduler;
  readonly disk: DiskWatcher;
  readonly documents = new Map<string, OpenDocument>();
  private readonly diskListeners: ((paths: readonly string[]) => void)[] = [];
  private readonly pendingWork = new Set<Promise<unknown>>();
  private hasWarnedOfWatches = false;

  constructor(
    readonly connection: Connection,
    readonly client: ClientCapabilities,
    /** Whether the client is our own, which shows labels, counts and views. */
    readonly companion: boolean,
    roots: readonly string[],
  ) {
    this.disk = new DiskWatcher(roots, {
      keepsListing: () => this.snapshot.cache.isRecording,
      onChange: (paths) => this.takeIn(paths),
      onLimit: () => this.warnOfWatches(),
    });
    this.snapshot = createSnapshot(this.disk.host, roots);
    this.snapshot.answersInPart = true;
    this.scheduler = new Scheduler(this.snapshot, (error) => this.reportFailure(error));
  }

  open(item: TextDocumentItem): void {
    const document = new OpenDocument(item);
    this.documents.set(document.path, document);
    this.snapshot.setBuffer(document.path, document.file);
  }

  edit({ textDocument, contentChanges }: DidChangeTextDocumentParams): void {
    const document = this.documents.get(pathOf(textDocument.uri));
    document?.update(contentChanges, textDocument.version);
    if (document) this.snapshot.setBuffer(document.path, document.file);
  }

  close(uri: string): void {
    this.documents.delete(pathOf(uri));
    this.snapshot.setBuffer(pathOf(uri), undefined);
  }

  /**
   * Sees the disk as it is, and lets the editor reload the documents that have changed there. An edit of the former
   * text would be lost or, since VS Code checks the version only before it has loaded all files, land in the wrong place.
   */
  async catchUp(): Promise<void> {
    await this.disk.catchUp();
    while ([...this.documents.values()].some((document) => document.awaitsReload())) await setTimeout(pollMilliseconds);
  }

  /** The listener is called when the snapshot has the change. A folder stands for all that is below it. */
  onDiskChange(listener: (paths: readonly string[]) => void): void {
    this.diskListeners.push(listener);
  }

  /** The server is not idle until this work has ended. */
  track<T>(work: Promise<T>): Promise<T> {
    this.pendingWork.add(work);
    return work.finally(() => this.pendingWork.delete(work));
  }

  /** Tracks work that no request waits for, and reports its failure. */
  inBackground(work: Promise<unknown>): void {
    this.track(work).catch((error) => this.reportFailure(error));
  }

  /** Waits for the work that is tracked now, and not for any that begins later. */
  workSoFar(): Promise<unknown> {
    return Promise.allSettled(this.pendingWork);
  }

  async whenIdle(): Promise<void> {
    const isBusy = (): boolean => this.pendingWork.size > 0 || this.scheduler.isRunning;
    // Work writes files, and changed files start work. So both must be found at rest in one look.
    do {
      while (isBusy()) await setTimeout(pollMilliseconds);
      await this.disk.catchUp();
    } while (isBusy());
  }

  /** Asks the snapshot, in slices. The question may be asked several times, so it must have no effects. */
  ask<T>(question: (snapshot: Snapshot) => T, token?: CancellationToken): Promise<T> {
    return this.run(
      awaited(() => question(this.snapshot)),
      token,
    );
  }

  /** Runs steps in slices. It ends when the request is cancelled, since each waiting request takes time from the others. */
  run<T>(steps: Steps<T>, token?: CancellationToken, onProgress?: (fraction: number) => void): Promise<T> {
    return inSlices(steps, (fraction) => {
      if (token?.isCancellationRequested) throw new ResponseError(LSPErrorCodes.RequestCancelled, "Cancelled.");
      onProgress?.(fraction);
    });
  }

  /** Null where the document is not open. */
  askAbout<T>(uri: string, question: (focus: Focus) => T, token?: CancellationToken): Promise<Awaited<T> | null> {
    return this.ask((snapshot) => {
      const document = this.documents.get(pathOf(uri));
      if (!document) return null;
      const subject = subjectAt(snapshot, document.path);
      return question({
        snapshot,
        document,
        file: document.file,
        subject,
        format: formatNamed(snapshot, subject?.format),
      });
    }, token) as Promise<Awaited<T> | null>;
  }

  /** In the client's own spelling, where it has the file open. */
  uriOf(path: string): string {
    return this.documents.get(path)?.uri ?? fileUri(path);
  }

  warn(message: string): void {
    void this.connection.window.showWarningMessage(withoutLinks(message));
  }

  reportFailure(error: unknown): void {
    const details = error instanceof Error ? (error.stack ?? error.message) : String(error);
    this.connection.console.error(details.split("\n").map(printable).join("\n"));
    void this.connection.window.showErrorMessage(
      "Plumbline failed on a file, so some results may be missing. Its log has the details.",
    );
  }

  private takeIn(paths: readonly string[]): void {
    this.snapshot.filesChanged(paths);
    for (const document of this.documents.values()) {
      const change = paths.some((path) => isInside(path, document.path)) && document.lookAtSavedFile();
      // An editor can keep a deleted file open, even unseen. It counts again once it is edited or back.
      if (change) this.snapshot.setBuffer(document.path, change === "deleted" ? undefined : document.file);
    }
    for (const listener of this.diskListeners) listener(paths);
  }

  private warnOfWatches(): void {
    if (this.hasWarnedOfWatches) return;
    this.hasWarnedOfWatches = true;
    this.warn(
      "The system has no file watches left, so Plumbline will miss changes that are made outside the editor. " +
        "On Linux, raise fs.inotify.max_user_watches and max_user_instances. Then restart the editor.",
    );
  }
}
