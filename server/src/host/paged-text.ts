// The text of a large UTF-8 file, decoded a page at a time.
import { isAscii, isUtf8 } from "node:buffer";
import type { Stats } from "node:fs";
import { remembered } from "../base/groups";
import type { Steps } from "../base/steps";
import { limits, megabyte, type SourceFile } from "../syntax/source";
import { byPlace, insertion, lastAtOrBefore, type Text, type TextEdit } from "../syntax/text";
import { decode, encodingOf, withFile } from "./read";

interface Page {
  /** In characters. */
  readonly start: number;
  readonly byteStart: number;
  readonly byteLength: number;
}

const pagesKept = 4;

/** With `isJoined`, the pages are joined into one string. */
export function* readByPages(path: string, isJoined: boolean): Steps<SourceFile> {
  const { stats, mark } = withFile(path, (file) => ({ stats: file.stats, mark: encodingOf(file.bytes(0, 3), false) }));
  let [encoding, length] = [mark, 0];
  // Pages are UTF-8. Only a database can be larger than a report, and none may be UTF-16.
  if (encoding === "utf-16" && stats.size <= limits.reportSize)
    return decode(path, bytesIfUnchanged(path, stats, 0, stats.size));
  const [pages, held]: [Page[], string[]] = [[], []];
  for (let byteStart = encoding === "utf-8-bom" ? 3 : 0; byteStart < stats.size && mark !== "utf-16";) {
    const bytes = bytesIfUnchanged(path, stats, byteStart, megabyte + 3);
    if (bytes.length === 0) throw new Error(changedMeanwhile);
    // A page ends between characters.
    let byteLength = Math.min(megabyte, bytes.length);
    while (((bytes[byteLength] ?? 0) & 0xc0) === 0x80) byteLength++;
    const page = bytes.subarray(0, byteLength);
    if (!isUtf8(page)) encoding = "invalid";
    pages.push({ start: length, byteStart, byteLength });
    const text = isAscii(page) ? undefined : page.toString();
    if (isJoined) held.push(text ?? page.toString("latin1"));
    length += text?.length ?? byteLength;
    byteStart += byteLength;
    yield 0;
  }
  return { path, encoding, text: isJoined ? held.join("") : new PagedText(pages, length, path, stats) };
}

/**
 * For going through many files. Fresh memory for each one's bytes and text would cost more than reading them, so the
 * text holds only until `room` is used again. Undefined where the file does not fit or cannot be read.
 */
export function readInto(room: Buffer, path: string): SourceFile | undefined {
  try {
    const bytes = withFile(path, (file) => file.stats.size <= room.length && file.bytes(0, room.length, room));
    if (!bytes) return undefined;
    // Only in ASCII is the offset of a character that of its byte.
    if (!isAscii(bytes)) return decode(path, bytes);
    const text: Text = { length: bytes.length, slice: (start, end) => bytes.toString("latin1", start, end) };
    return { path, text, encoding: "utf-8" };
  } catch {
    return undefined;
  }
}

function textOf(bytes: Buffer): string {
  return bytes.toString(isAscii(bytes) ? "latin1" : "utf8");
}

const changedMeanwhile = "it changed while it was being checked";

function bytesIfUnchanged(path: string, before: Stats, start: number, length: number): Buffer {
  return withFile(path, (file) => {
    if (!isSameFile(file.stats, before)) throw new Error(changedMeanwhile);
    return file.bytes(start, length);
  });
}

function isSameFile(now: Stats, before: Stats): boolean {
  return now.size === before.size && now.mtimeMs === before.mtimeMs && now.ino === before.ino;
}

export class PagedText implements Text {
  private readonly decoded = new Map<Page, string>();

  constructor(
    private readonly pages: readonly Page[],
    readonly length: number,
    private readonly path: string,
    private readonly stats: Stats,
  ) {}

  /** Whether the file is still as it was read. */
  isCurrent(): boolean {
    return withFile(this.path, (file) => isSameFile(file.stats, this.stats));
  }

  /** The text with the edits made, which must not overlap. No piece is longer than a page, or splits a character. */
  *edited(edits: readonly TextEdit[]): Generator<string> {
    let done = 0;
    for (const { start, end, text } of [...edits.toSorted(byPlace), insertion(this.length, "")]) {
      for (let index = lastAtOrBefore(this.pages, done, (page) => page.start); done < start; index++) {
        const until = Math.min(start, this.pages[index + 1]?.start ?? start);
        yield this.slice(done, until);
        done = until;
      }
      yield text;
      done = end;
    }
  }

  slice(start: number, end = this.length): string {
    let text = "";
    for (
      let index = lastAtOrBefore(this.pages, start, (page) => page.start), page;
      (page = this.pages[index]) && page.start < end;
      index++
    ) {
      text += this.textOf(page).slice(Math.max(0, start - page.start), end - page.start);
    }
    return text;
  }

  private textOf(page: Page): string {
    if (this.decoded.size > pagesKept) this.decoded.clear();
    const { path, stats } = this;
    return remembered(this.decoded, page, () => textOf(bytesIfUnchanged(path, stats, page.byteStart, page.byteLength)));
  }
}
