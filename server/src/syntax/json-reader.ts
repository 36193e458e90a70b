// Steps through JSON of any size, one value at a time, holding only a window of its text.
// The caller walks the outer objects and lists. Each value inside them is measured here and parsed natively.

import { intruderAt } from "./intruders";
import { measureValue, skipSpace, type Extent } from "./json-extent";
import {
  emptyFile,
  endsEarly,
  firstJsonFault,
  noComments,
  ReadingStopped,
  textAfterEnd,
  trailingComma,
} from "./json-recovery";
import { limits, pastNestingLimit, pastRecordLimit } from "./source";
import type { Text } from "./text";

export interface JsonReading<Value> {
  /** Parses the text of one value. Gives undefined if it is not valid. */
  readonly parse: (text: string, extent: Extent) => Value | undefined;
  /** NeuroB leaves a tab in a string unescaped. Where this is set, `parse` must accept that too. */
  readonly allowsRawTabs?: boolean;
  /** How many characters to hold at a time. The window grows for a longer value, up to `limits.recordSize`. */
  readonly windowSize?: number;
}

export class JsonReader<Value> {
  /** The caller may move it forward, to pass over text that it knows. */
  offset = 0;
  private readonly windowSize: number;
  private window = "";
  private windowStart = 0;
  private windowReachesEnd = false;

  constructor(
    private readonly text: Text,
    private readonly reading: JsonReading<Value>,
  ) {
    this.windowSize = reading.windowSize ?? 1 << 16;
  }

  /** Moves to the next character that is not white space and returns it. Where none is left, stays and returns "". */
  peek(): string {
    for (const from = this.offset; ; this.load(this.windowSize)) {
      const at = skipSpace(this.window, this.offset - this.windowStart);
      this.offset = this.windowStart + at;
      if (at < this.window.length) return this.window.charAt(at);
      if (!this.windowReachesEnd) continue;
      this.offset = this.windowStart = from;
      this.window = "";
      return "";
    }
  }

  /** Passes the character, or stops with the message. */
  take(character: string, otherwise: string): void {
    if (this.peek() !== character) this.stop(otherwise);
    this.offset++;
  }

  /** Whether the object or list just opened has content. If not, passes its closing bracket. */
  hasFirst(closing: string): boolean {
    if (this.peek() !== closing) return true;
    this.offset++;
    return false;
  }

  /** Passes a comma and moves to the next item, or passes the closing bracket. */
  hasNext(closing: string): boolean {
    const next = this.peek();
    if (next !== "," && next !== closing) this.stop(`Expected a comma or a closing "${closing}" before this.`);
    const comma = this.offset++;
    if (next === closing) return false;
    if (this.peek() === closing) throw new ReadingStopped({ start: comma, end: comma + 1, message: trailingComma });
    return true;
  }

  /** Passes a key and its colon. */
  key(): string {
    if (this.peek() !== '"') this.stop("Expected a key in double quotes.");
    const { allowsRawTabs } = this.reading;
    const name = this.parsed((text) => parsePlainValue(allowsRawTabs ? text.replaceAll("\t", "\\t") : text));
    this.take(":", "Expected a colon after the key.");
    return name as string;
  }

  value(): Value {
    return this.parsed(this.reading.parse);
  }

  /**
   * Offers the text at the offset to a quicker reader of the caller's own, and passes what that has read. It sees at
   * least a quarter of a window, and never a window that has grown, since a long text can overflow a regular expression's stack.
   */
  tryShortcut<T extends { readonly end: number }>(read: (text: string, start: number) => T | undefined): T | undefined {
    const left = this.windowStart + this.window.length - this.offset;
    if ((left < this.windowSize / 4 && !this.windowReachesEnd) || this.window.length > this.windowSize)
      this.load(this.windowSize);
    const found = read(this.window, this.offset - this.windowStart);
    if (found) this.offset = this.windowStart + found.end;
    return found;
  }

  /** Stops if anything but white space is left. */
  finish(): void {
    if (this.peek() !== "") this.stop(textAfterEnd);
  }

  private parsed<T>(parse: (text: string, extent: Extent) => T | undefined): T {
    if (this.peek() === "") this.stop(endsEarly);
    for (let size = this.windowSize; ; size *= 2) {
      const start = this.offset - this.windowStart;
      const extent = measureValue(this.window, start);
      // A number at the window's end may go on beyond it.
      const isWhole = extent.end >= 0 && (extent.end < this.window.length || this.windowReachesEnd);
      if (isWhole && extent.depth > limits.nesting) this.stop(pastNestingLimit);
      const value = isWhole ? parse(this.window.slice(start, extent.end), extent) : undefined;
      if (value !== undefined) {
        this.offset += extent.end - start;
        return value;
      }
      const isTooLarge = size > limits.recordSize;
      // A value with a lost quote can seem to run on for megabytes, so its first window is searched for a fault too.
      if (isWhole || isTooLarge || this.windowReachesEnd || size === 2 * this.windowSize) this.stopAtFaultInWindow();
      if (isTooLarge) this.stop(pastRecordLimit);
      this.load(size);
    }
  }

  /** Returns where the only fault is that the window has cut the text off. */
  private stopAtFaultInWindow(): void {
    const rest = this.window.slice(this.offset - this.windowStart);
    const fault = firstJsonFault(this.reading.allowsRawTabs ? rest.replaceAll("\t", " ") : rest);
    if (!this.windowReachesEnd && (!fault || fault.message === endsEarly || fault.end >= rest.length)) return;
    if (!fault) this.stop("This is not valid JSON.");
    throw new ReadingStopped({ ...fault, start: this.offset + fault.start, end: this.offset + fault.end });
  }

  private stop(message: string): never {
    if (this.peek() === "") {
      const end = this.offset;
      const cause = end === 0 ? emptyFile : endsEarly;
      throw new ReadingStopped({ start: Math.max(0, end - 1), end, message: cause });
    }
    const here = this.text.slice(this.offset, this.offset + 8);
    const cause = intruderAt(here) ?? (/^\/[/*]/.test(here) ? noComments : message);
    throw new ReadingStopped({ start: this.offset, end: this.offset + 1, message: cause });
  }

  private load(size: number): void {
    this.windowStart = this.offset;
    this.window = this.text.slice(this.offset, this.offset + size);
    this.windowReachesEnd = this.window.length < size;
  }
}

/** A `parse` for a caller that needs no spans and does not look for repeated keys. */
export function parsePlainValue(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
