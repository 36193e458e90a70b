// The server's state: open documents over the files on disk.
import type { DidChangeTextDocumentParams, TextDocumentItem } from "vscode-languageserver";
import { remembered, type Snapshot, type Subject } from "../analysis";
import { FileStore } from "../host/store";
import { Buffer } from "./buffer";
import { OpenDatabase } from "./open-database";
import { fileUri, pathOf } from "./uris";

export interface Focus {
  readonly buffer: Buffer;
  readonly snapshot: Snapshot;
  /** Undefined for a file that is not ours, though it may have findings. */
  readonly subject?: Subject;
}

export class Session {
  readonly store: FileStore;
  readonly buffers = new Map<string, Buffer>();
  private readonly databases = new Map<string, OpenDatabase>();
  /** Edited, and not read again yet: a burst of keystrokes costs one parse. */
  private readonly edited = new Set<string>();
  private readonly listeners: ((path?: string) => void)[] = [];

  constructor(roots: readonly string[]) {
    this.store = new FileStore(roots);
  }

  onChange(listener: (path?: string) => void): void {
    this.listeners.push(listener);
  }

  changed(path?: string): void {
    for (const listener of this.listeners) listener(path);
  }

  open(item: TextDocumentItem): void {
    const buffer = new Buffer(item);
    this.forgetDatabase(buffer.path);
    this.buffers.set(buffer.path, buffer);
    // Reading a large report or baseline again would change nothing.
    const known = this.store.files.get(buffer.path)?.file;
    if (known && !known.lines && known.text === buffer.file.text && known.encoding === buffer.file.encoding) {
      this.store.buffers.set(buffer.path, buffer.file);
      return this.changed(buffer.path);
    }
    this.reread(buffer);
  }

  edit({ textDocument, contentChanges }: DidChangeTextDocumentParams): void {
    const buffer = this.buffers.get(pathOf(textDocument.uri));
    if (!buffer) return;
    const unchanged = buffer.update(contentChanges, textDocument.version);
    this.databases.get(buffer.path)?.edited(unchanged);
    this.reread(buffer);
  }

  close(uri: string): void {
    const path = pathOf(uri);
    const { store } = this;
    this.forgetDatabase(path);
    [this.buffers, store.buffers, this.edited].forEach((known) => known.delete(path));
    if (store.keeps(path)) store.load(path);
    else store.drop(path);
    this.changed(path);
  }

  reread(buffer: Buffer): void {
    this.store.buffers.set(buffer.path, buffer.file);
    this.edited.add(buffer.path);
    this.changed(buffer.path);
  }

  /** An editor can keep a deleted file open, even unseen. It counts again once it is edited or back. */
  savedFileChanged(buffer: Buffer): void {
    const { path } = buffer;
    const change = buffer.lookAtSavedFile();
    if (change === "deleted") {
      this.forgetDatabase(path);
      [this.store.buffers, this.edited].forEach((known) => known.delete(path));
      this.store.drop(path);
      this.changed(path);
    } else if (change) this.reread(buffer);
  }

  snapshot(): Snapshot {
    for (const path of this.edited) {
      this.edited.delete(path);
      this.store.load(path);
      if (!this.store.databases.has(path)) this.forgetDatabase(path);
    }
    return this.store.snapshot();
  }

  /** The database in an open document. Call `snapshot` first. */
  openDatabase(path: string): OpenDatabase | undefined {
    const buffer = this.buffers.get(path);
    return buffer && this.store.databases.has(path)
      ? remembered(this.databases, path, () => new OpenDatabase(buffer))
      : undefined;
  }

  get isReadingOpenDatabase(): boolean {
    return [...this.databases.values()].some(({ ready }) => !ready);
  }

  async focus(uri: string): Promise<Focus | undefined> {
    const path = pathOf(uri);
    this.snapshot();
    const database = await this.openDatabase(path)?.current();
    const snapshot = this.snapshot();
    const buffer = this.buffers.get(path);
    return buffer && { buffer, snapshot, subject: database ?? snapshot.files.get(path) };
  }

  /** In the client's own spelling, where it has the file open. */
  uriOf(path: string): string {
    return this.buffers.get(path)?.uri ?? fileUri(path);
  }

  private forgetDatabase(path: string): void {
    this.databases.get(path)?.close();
    this.databases.delete(path);
  }
}
