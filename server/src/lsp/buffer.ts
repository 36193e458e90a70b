// An open document.
import type { Position, Range, TextDocumentContentChangeEvent, TextDocumentItem } from "vscode-languageserver";
import {
  compareTexts,
  LineIndex,
  recognitionLength,
  spliced,
  type Encoding,
  type SourceFile,
  type Span,
  type Text,
  type Unchanged,
} from "../analysis";
import { encodingOf, withFile } from "../host/read";
import { pathOf } from "./uris";

export class Buffer {
  readonly path: string;
  readonly uri: string;
  version: number;
  file: SourceFile;
  private text: Text;
  private lines: LineIndex;
  /** Undefined while there is no such file. */
  private savedEncoding: Encoding | undefined;
  /** 1 where the client left a byte-order mark in the text. */
  private mark = 0;

  constructor({ uri, version, text }: TextDocumentItem) {
    this.uri = uri;
    this.path = pathOf(uri);
    this.version = version;
    this.text = text;
    this.lines = new LineIndex(text);
    this.savedEncoding = encodingOnDisk(this.path);
    this.file = this.source();
  }

  update(changes: readonly TextDocumentContentChangeEvent[], version: number): Unchanged {
    let [head, tail] = [Infinity, Infinity];
    for (const change of changes) {
      const { text: before, lines } = this;
      const [start, end] =
        "range" in change ? [lines.offsetAt(change.range.start), lines.offsetAt(change.range.end)] : [0, before.length];
      const kept =
        "range" in change ? { head: start, tail: before.length - end } : compareTexts(before.slice(0), change.text);
      [head, tail] = [Math.min(head, kept.head), Math.min(tail, kept.tail)];
      const edit = { start, end, text: change.text };
      this.text = spliced(before, edit);
      this.lines = lines.after(edit, this.text);
    }
    const [markBefore, lengthBefore] = [this.mark, this.file.text.length];
    this.version = version;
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
    return Math.max(0, this.lines.offsetAt(position) - this.mark);
  }

  spanOf({ start, end }: Range): Span {
    return { start: this.offsetAt(start), end: this.offsetAt(end) };
  }

  private source(): SourceFile {
    const { path, text, lines, savedEncoding = "utf-8" } = this;
    this.mark = text.slice(0, 1) === "\ufeff" ? 1 : 0;
    if (!this.mark) return { path, text, lines, encoding: savedEncoding };
    return {
      path,
      text: spliced(text, { start: 0, end: 1, text: "" }),
      lines: { positionAt: (offset) => lines.positionAt(offset + 1) },
      encoding: savedEncoding === "utf-8" ? "utf-8-bom" : savedEncoding,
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
