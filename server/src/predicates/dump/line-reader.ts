// Gives the lines of a text of any size, holding only a window of it.

import { limits } from "../../syntax/source";
import type { Text } from "../../syntax/text";

const windowSize = 1 << 16;
const lineBreak = /[\r\n]/g;

export class LineReader {
  private window = "";
  private windowStart = 0;
  private hasReturns = false;

  constructor(private readonly text: Text) {}

  /** The rest of the line, without its line break. Undefined where that is past the limit. */
  at(offset: number): string | undefined {
    for (let size = windowSize; size <= 2 * limits.recordSize; size *= 2) {
      const start = offset - this.windowStart;
      const end = start < 0 ? -1 : this.nextBreak(start);
      if (end >= 0) return this.window.slice(start, end);
      if (start >= 0 && this.windowStart + this.window.length >= this.text.length) return this.window.slice(start);
      [this.windowStart, this.window] = [offset, this.text.slice(offset, offset + size)];
      this.hasReturns = this.window.includes("\r");
    }
    return undefined;
  }

  /** The start of the next line, given where one ends. */
  after(lineEnd: number): number {
    const at = lineEnd - this.windowStart;
    const isHeld = at >= 0 && at + 2 <= this.window.length;
    const isCrlf = isHeld ? this.window.startsWith("\r\n", at) : this.text.slice(lineEnd, lineEnd + 2) === "\r\n";
    return Math.min(this.text.length, lineEnd + (isCrlf ? 2 : 1));
  }

  private nextBreak(start: number): number {
    if (!this.hasReturns) return this.window.indexOf("\n", start);
    lineBreak.lastIndex = start;
    return lineBreak.test(this.window) ? lineBreak.lastIndex - 1 : -1;
  }
}
