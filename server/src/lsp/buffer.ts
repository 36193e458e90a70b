// An open document.
import type { Position, Range, TextDocumentContentChangeEvent, TextDocumentItem } from "vscode-languageserver";
import { TextDocument } from "vscode-languageserver-textdocument";
import {
  compareTexts,
  recognitionLength,
  type Encoding,
  type SourceFile,
  type Span,
  type Unchanged,
} from "../analysis";
import { encodingOf, withFile } from "../host/read";
import { pathOf } from "./uris";

export class Buffer {
  readonly path: string;
  readonly uri: string;
  file: SourceFile;
  private readonly document: TextDocument;
  /** Undefined while there is no such file. */
  private savedEncoding: Encoding | undefined;
  /** 1 where the client left a byte-order mark in the text. */
  private mark = 0;

  constructor({ uri, languageId, version, text }: TextDocumentItem) {
    this.uri = uri;
    this.path = pathOf(uri);
    this.document = TextDocument.create(uri, languageId, version, text);
    this.savedEncoding = encodingOnDisk(this.path);
    this.file = this.source();
  }

  get version(): number {
    return this.document.version;
  }

  update(changes: readonly TextDocumentContentChangeEvent[], version: number): Unchanged {
    const { document } = this;
    let [head, tail] = [Infinity, Infinity];
    for (const change of changes) {
      const before = document.getText();
      const range = "range" in change ? change.range : undefined;
      const kept = range
        ? { head: document.offsetAt(range.start), tail: before.length - document.offsetAt(range.end) }
        : compareTexts(before, change.text);
      [head, tail] = [Math.min(head, kept.head), Math.min(tail, kept.tail)];
      TextDocument.update(document, [change], version);
    }
    if (changes.length === 0) TextDocument.update(document, [], version);
    const [markBefore, lengthBefore] = [this.mark, this.file.text.length];
    this.file = this.source();
    const shorter = Math.min(lengthBefore, this.file.text.length);
    head = this.mark === markBefore ? Math.min(Math.max(0, head - this.mark), shorter) : 0;
    return { head, tail: Math.min(tail, shorter - head) };
  }

  /** An editor hides the encoding, yet the file's consumer may reject it. */
  lookAtSavedFile(): "deleted" | "changed" | undefined {
    const before = this.savedEncoding;
    this.savedEncoding = encodingOnDisk(this.path);
    if (this.savedEncoding === before) return undefined;
    this.file = this.source();
    return this.savedEncoding ? "changed" : "deleted";
  }

  offsetAt(position: Position): number {
    return Math.max(0, this.document.offsetAt(position) - this.mark);
  }

  spanOf({ start, end }: Range): Span {
    return { start: this.offsetAt(start), end: this.offsetAt(end) };
  }

  private source(): SourceFile {
    const { document, path, savedEncoding = "utf-8" } = this;
    const text = document.getText();
    const mark = (this.mark = text.startsWith("\ufeff") ? 1 : 0);
    const encoding = mark && savedEncoding === "utf-8" ? "utf-8-bom" : savedEncoding;
    return {
      path,
      encoding,
      text: text.slice(mark),
      lines: { positionAt: (offset) => document.positionAt(offset + mark) },
    };
  }
}

function encodingOnDisk(path: string): Encoding | undefined {
  try {
    return withFile(path, (file) => {
      const whole = file.stats.size <= recognitionLength;
      return encodingOf(file.bytes(0, whole ? file.stats.size : 3), whole);
    });
  } catch {
    return undefined;
  }
}
