// Cuts text of any size into tokens while it streams in, holding only a window of it.

import { limits, megabyte } from "./source";
import type { Text } from "./text";

export const charactersPerStep = 1 << 16;
export const valueTooLarge = `one of its values is larger than the limit of ${limits.recordSize / megabyte} MB`;
export const quoted = String.raw`"[^"\\]*(?:\\[^][^"\\]*)*"`;

export class TokenStream {
  /** The caller may move it forward, to pass over text that it knows. */
  offset = 0;
  private window = "";
  private windowStart = 0;

  /** The pattern is sticky, and its first group is the token. At the end of the text it gives an empty one. */
  constructor(
    private readonly text: Text,
    private readonly pattern: RegExp,
  ) {}

  next(): string {
    const { pattern } = this;
    for (let size = charactersPerStep; ; size *= 2) {
      const isLast = this.windowStart + this.window.length >= this.text.length;
      pattern.lastIndex = this.offset - this.windowStart;
      const token = pattern.exec(this.window)?.[1];
      // A token at the window's end may go on beyond it.
      if (token !== undefined && (pattern.lastIndex < this.window.length || isLast)) {
        this.offset = this.windowStart + pattern.lastIndex;
        return token;
      }
      if (isLast) throw new Error("a quote or a comment in it is never closed");
      if (size > limits.recordSize) throw new Error(valueTooLarge);
      this.windowStart = this.offset;
      this.window = this.text.slice(this.offset, this.offset + size);
    }
  }
}

export function unquoted(name: string): string {
  const inner = name.startsWith('"') ? name.slice(1, -1) : name;
  return inner.includes("\\") ? inner.replace(/\\(["\\])|\\\r?\n/g, "$1") : inner;
}

/** Each token is a line with its break. */
export function linesIn(text: Text): TokenStream {
  return new TokenStream(text, /([^\r\n]*\r?\n?)/y);
}
