// Looks for text in a scanned file, near the line that a report gives.

import { oncePer } from "../../base/groups";
import type { SourceFile } from "../../syntax/source";
import { lastAtOrBefore, lineEnd, type Span } from "../../syntax/text";
import { TextSearch } from "../../syntax/text-search";
import { asciiLower } from "../files/fingerprint";

/** The scanner joins continued lines and strips Markdown before it matches, and a checkout can change line ends. */
const ignoredCharacters = " \t\r\n\\*_`";
const isIgnored = Uint8Array.from({ length: 128 }, (_, code) =>
  Number(ignoredCharacters.includes(String.fromCharCode(code))),
);
const ignored = /[ \t\r\n\\*_`]+/g;

export const searchable = oncePer(({ text }: SourceFile) => new Searchable(text.slice(0)));

/** Lines count from 1, and only LF ends one, as for the scanner. */
class Searchable {
  private readonly lineStarts = [0];
  private readonly exact: TextSearch;
  private squeezed: Squeezed | undefined;
  private squeezedInLowerCase: Squeezed | undefined;

  constructor(private readonly text: string) {
    this.exact = new TextSearch(text);
    for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) this.lineStarts.push(at + 1);
  }

  line(line: number): Span | undefined {
    const start = this.lineStarts[line - 1];
    return start === undefined ? undefined : { start, end: lineEnd(this.text, start) };
  }

  /** The occurrence on the line, or else the nearest. With `below`, any later one comes before an earlier one. */
  near(line: number, value: string, below = false): Span | undefined {
    const needle = value.replace(/(?<=.)\r$/, "");
    if (needle === "") return undefined;
    const from = this.lineStarts[line - 1] ?? this.text.length;
    // Most text has not moved, and needs no search of the whole file.
    const onLine = this.text.slice(from, (this.lineStarts[line] ?? Infinity) + needle.length - 1).indexOf(needle);
    const start = onLine >= 0 ? from + onLine : this.nearest(this.exact.all(needle), (at) => at, from, below);
    if (start !== undefined) return { start, end: start + needle.length };

    const bare = needle.replace(ignored, "");
    if (bare === "") return undefined;
    const { search, offsets } = (this.squeezed ??= squeeze(this.text));
    const inText = (at: number): number => offsets[at] as number;
    const at = this.nearest(search.all(bare), inText, from, below);
    return at === undefined ? undefined : { start: inText(at), end: inText(at + bare.length - 1) + 1 };
  }

  /** Every occurrence, whatever its case, its spacing and the Markdown in it. */
  all(value: string): Span[] {
    const bare = asciiLower(value.replace(ignored, ""));
    if (bare === "") return [];
    const { search, offsets } = (this.squeezedInLowerCase ??= squeeze(asciiLower(this.text)));
    const inText = (at: number): number => offsets[at] as number;
    return search.all(bare).map((at) => ({ start: inText(at), end: inText(at + bare.length - 1) + 1 }));
  }

  /** The first occurrence that is no part of a longer word. One in quotes, as a key is, comes first. */
  word(value: string): Span | undefined {
    if (value === "") return undefined;
    const joins = (at: number): boolean => at > 0 && /^\w\w$/.test(this.text.slice(at - 1, at + 1));
    const starts = this.exact.all(value);
    const isKey = (at: number): boolean => this.text[at - 1] === '"' && this.text.startsWith('":', at + value.length);
    // One address can be the beginning of another.
    const isWholeAddress = (at: number): boolean =>
      !/^[.:]?[\w/%?=&#~+-]/.test(this.text.slice(at + value.length, at + value.length + 2));
    const start =
      starts.find(value.includes("://") ? isWholeAddress : isKey) ??
      starts.find((at) => !joins(at) && !joins(at + value.length));
    return start === undefined ? undefined : { start, end: start + value.length };
  }

  has(value: string): boolean {
    return value !== "" && this.text.includes(value);
  }

  private nearest(
    starts: readonly number[],
    inText: (start: number) => number,
    from: number,
    below: boolean,
  ): number | undefined {
    const index = lastAtOrBefore(starts, from - 1, inText);
    const [before, after] = [starts[index], starts[index + 1]];
    if (before === undefined || after === undefined || below) return after ?? before;
    const lineOf = (offset: number): number => lastAtOrBefore(this.lineStarts, offset, (start) => start);
    return lineOf(inText(after)) - lineOf(from) <= lineOf(from) - lineOf(inText(before)) ? after : before;
  }
}

/** The text without `ignoredCharacters`, and for each character that is left, its offset in the original. */
interface Squeezed {
  readonly search: TextSearch;
  readonly offsets: Int32Array;
}

function squeeze(text: string): Squeezed {
  const offsets = new Int32Array(text.length);
  for (let at = 0, size = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code > 127 || !isIgnored[code]) offsets[size++] = at;
  }
  return { search: new TextSearch(text.replace(ignored, "")), offsets };
}
