// Steps through JSON of any size, one value at a time, holding only a window of its text.

import { intruderAt } from "../syntax/intruders";
import { measureValue, skipSpace } from "../syntax/json-extent";
import { emptyFile, endsEarly, firstJsonFault, noComments, trailingComma } from "../syntax/json-recovery";
import { limits, pastNestingLimit, pastSizeLimit } from "../syntax/source";
import type { Text } from "../syntax/text";
import type { Document } from "../syntax/tree";
import type { DatabaseFault } from "./database";
import { parseValidRecord, tabsAsSpaces } from "./raw-tabs";
import type { EntryFacts } from "./records";
import { usualEntryAt } from "./usual-entry";

export class ReadingStopped extends Error {
  constructor(readonly fault: DatabaseFault) {
    super(fault.message);
  }
}

const windowSize = 1 << 16;

export class JsonReader {
  offset = 0;
  private window = "";
  private windowStart = 0;

  constructor(private readonly text: Text) {}

  /** Moves to the next character that is not white space and returns it, or "" at the end. */
  peek(): string {
    for (;;) {
      const at = skipSpace(this.window, this.offset - this.windowStart);
      this.offset = this.windowStart + at;
      if (at < this.window.length || this.offset >= this.text.length) return this.window.charAt(at);
      this.load(windowSize);
    }
  }

  take(character: string, otherwise: string): void {
    if (this.peek() !== character) this.stop(otherwise);
    this.offset++;
  }

  /** Whether the object or list just opened has content. If not, stays before its closing bracket. */
  hasFirst(closing: string): boolean {
    return this.peek() !== closing;
  }

  /** Passes a comma and moves to the next item, or stays before the closing bracket. */
  hasNext(closing: string): boolean {
    if (this.peek() === closing) return false;
    const comma = this.offset;
    this.take(",", `Expected a comma or a closing "${closing}" before this.`);
    if (this.peek() === closing)
      throw new ReadingStopped({ start: comma, end: comma + 1, message: trailingComma, pastLimit: false });
    return true;
  }

  key(): string {
    if (this.peek() !== '"') this.stop("Expected a key in double quotes.");
    const name = this.value().value as string;
    this.take(":", "Expected a colon after the key.");
    return name;
  }

  /** Stays where it is, if the entry here is not one as NeuroB writes it. */
  usualEntry(): EntryFacts | undefined {
    const left = this.windowStart + this.window.length - this.offset;
    if (left < windowSize / 4 && !this.windowReachesEnd()) this.load(windowSize);
    // A window that one huge record has widened could overflow a regular expression's stack.
    if (this.window.length > windowSize) this.load(windowSize);
    const entry = usualEntryAt(this.window, this.offset - this.windowStart);
    if (entry) this.offset = this.windowStart + entry.end;
    return entry;
  }

  value(): Document {
    if (this.peek() === "") this.stop(endsEarly);
    for (let size = windowSize; ; size *= 2) {
      const start = this.offset - this.windowStart;
      const extent = measureValue(this.window, start);
      if (extent.end >= 0 && (extent.end < this.window.length || this.windowReachesEnd())) {
        const document = parseValidRecord(this.window.slice(start, extent.end), extent);
        if (document?.refusal) this.stop(document.refusal, true);
        if (document) {
          this.offset += extent.end - start;
          return document;
        }
      }
      // A broken record can seem to run on for megabytes, so look for its fault before reading more.
      if (size > windowSize) this.stopAtFaultInWindow();
      if (size > limits.recordSize) this.stop(pastSizeLimit("This record", limits.recordSize), true);
      this.load(size);
    }
  }

  stop(message: string, pastLimit = false): never {
    if (this.offset < this.text.length) {
      const here = this.text.slice(this.offset, this.offset + 8);
      const cause = intruderAt(here) ?? (/^\/[/*]/.test(here) ? noComments : message);
      throw new ReadingStopped({ start: this.offset, end: this.offset + 1, message: cause, pastLimit });
    }
    const from = Math.max(0, this.text.length - windowSize);
    const end = from + this.text.slice(from).trimEnd().length;
    throw new ReadingStopped({
      start: Math.max(0, end - 1),
      end,
      message: end === 0 ? emptyFile : endsEarly,
      pastLimit,
    });
  }

  private stopAtFaultInWindow(): void {
    const fault = firstJsonFault(tabsAsSpaces(this.window));
    const onlyCutOff = fault && (fault.message === endsEarly || fault.end >= this.window.length);
    if (!this.windowReachesEnd() && (!fault || onlyCutOff)) return;
    if (!fault) this.stop("This is not valid JSON.");
    const { start, end, message } = fault;
    throw new ReadingStopped({
      start: this.offset + start,
      end: this.offset + end,
      message,
      pastLimit: message === pastNestingLimit,
    });
  }

  private windowReachesEnd(): boolean {
    return this.windowStart + this.window.length >= this.text.length;
  }

  private load(size: number): void {
    this.windowStart = this.offset;
    this.window = this.text.slice(this.offset, this.offset + size);
  }
}
