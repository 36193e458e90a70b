// An open document.
import type { Position, Range, TextDocumentContentChangeEvent, TextDocumentItem } from "vscode-languageserver";
import { encodingOnDisk, nodeHost } from "../host/node";
import { LineIndex } from "../syntax/lines";
import { limits, type Encoding, type SourceFile } from "../syntax/source";
import { spliced } from "../syntax/spliced-text";
import { compareTexts, type Span, type Text, type Unchanged } from "../syntax/text";
import { nextEdit } from "./open-document-changes";
import { pathOf } from "./uris";

/** An editor has reloaded a changed file by then, unless it keeps unsaved edits. */
const reloadMilliseconds = 3000;

export class OpenDocument {
  readonly path: string;
  readonly uri: string;
  version: number;
  file: SourceFile;
  private readonly edits: Unchanged[] = [];
  private text: Text;
  private lines: LineIndex;
  /** Undefined while there is no such file. */
  private savedEncoding: Encoding | undefined;
  /** 1 where the client left a byte-order mark in the text. */
  private mark = 0;
  private reloadsUntil = 0;

  constructor({ uri, version, text }: TextDocumentItem) {
    this.uri = uri;
    this.path = pathOf(uri);
    this.version = version;
    this.text = text;
    this.lines = new LineIndex(text);
    this.savedEncoding = encodingOnDisk(this.path);
    this.file = this.source();
  }

  update(changes: readonly TextDocumentContentChangeEvent[], version: number): void {
    let [head, tail] = [Infinity, Infinity];
    for (let done = 0; done < changes.length;) {
      const { text: before, lines } = this;
      const edit = nextEdit(before, lines, changes, done);
      const isWhole = edit.end - edit.start === before.length;
      const kept = isWhole
        ? compareTexts(before.slice(0), edit.text)
        : { head: edit.start, tail: before.length - edit.end };
      [head, tail] = [Math.min(head, kept.head), Math.min(tail, kept.tail)];
      done += edit.count;
      this.text = spliced(before, edit);
      this.lines = lines.after(edit, this.text);
    }
    const [markBefore, lengthBefore] = [this.mark, this.file.text.length];
    this.version = version;
    this.reloadsUntil = 0;
    const shorter = Math.min(lengthBefore, this.source().text.length);
    head = this.mark === markBefore ? Math.min(Math.max(0, head - this.mark), shorter) : 0;
    this.edits.push({ head, tail: Math.min(tail, shorter - head) });
    this.file = this.source();
  }

  /** An editor hides the encoding, yet the file's consumer may reject it. */
  lookAtSavedFile(): "deleted" | "changed" | undefined {
    const before = this.savedEncoding;
    this.savedEncoding = encodingOnDisk(this.path);
    this.reloadsUntil = this.savedEncoding ? Date.now() + reloadMilliseconds : 0;
    if (this.savedEncoding === before) return undefined;
    this.file = this.source();
    return this.savedEncoding ? "changed" : "deleted";
  }

  awaitsReload(): boolean {
    const saved = Date.now() < this.reloadsUntil && nodeHost.read(this.path, limits.reportSize).text;
    return saved !== false && saved.slice(0) !== this.file.text.slice(0);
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
    const history = { edits: this.edits, seen: this.edits.length };
    if (!this.mark) return { path, text, lines, history, encoding: savedEncoding };
    return {
      path,
      history,
      text: spliced(text, { start: 0, end: 1, text: "" }),
      lines: { positionAt: (offset) => lines.positionAt(offset + 1) },
      encoding: savedEncoding === "utf-8" ? "utf-8-bom" : savedEncoding,
    };
  }
}
