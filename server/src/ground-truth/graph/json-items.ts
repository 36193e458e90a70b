// Takes a JSON object of any size apart while it streams in, holding only the value in hand.

import { measureValue, skipSpace } from "../../syntax/json-extent";
import { limits, megabyte } from "../../syntax/source";

/**
 * Calls `take` for each top-level value, and for a list with each item instead. Yields the length read so far, and
 * adds each key to `keys`.
 */
export function* readItems(
  pieces: Iterable<string>,
  take: (key: string, value: unknown) => void,
  keys?: Set<string>,
): Generator<number> {
  const reader = new PieceReader(pieces[Symbol.iterator]());
  if (reader.peek() === "") return;
  let reported = 0;
  for (let more = reader.opens("{", "}"); more; more = reader.continues("}")) {
    const key = reader.value();
    if (typeof key !== "string" || !reader.passes(":")) throw new Error(notJson);
    keys?.add(key);
    if (reader.peek() !== "[") take(key, reader.value());
    else {
      for (let inList = reader.opens("[", "]"); inList; inList = reader.continues("]")) {
        take(key, reader.value());
        if (reader.loaded > reported) yield (reported = reader.loaded);
      }
    }
  }
  if (reader.peek() !== "") throw new Error(notJson);
}

/** The parser's own message would quote the file. */
const notJson = "it is not a whole, valid JSON object";

class PieceReader {
  loaded = 0;
  private window = "";
  private at = 0;

  constructor(private readonly pieces: Iterator<string>) {}

  /** The next character that is not white space, or "" at the end. */
  peek(): string {
    while ((this.at = skipSpace(this.window, this.at)) === this.window.length && this.load());
    return this.window.charAt(this.at);
  }

  passes(character: string): boolean {
    const isThere = this.peek() === character;
    if (isThere) this.at++;
    return isThere;
  }

  /** Whether the object or list has content. */
  opens(opening: string, closing: string): boolean {
    if (!this.passes(opening)) throw new Error(notJson);
    return !this.passes(closing);
  }

  continues(closing: string): boolean {
    if (this.passes(",")) return true;
    if (this.passes(closing)) return false;
    throw new Error(notJson);
  }

  value(): unknown {
    this.peek();
    for (;;) {
      const { end } = measureValue(this.window, this.at);
      // A number at the window's end may go on in the next piece.
      if (end >= 0 && end < this.window.length) return parsed(this.window.slice(this.at, (this.at = end)));
      if (this.window.length - this.at > limits.recordSize)
        throw new Error(`one of its values is larger than the limit of ${limits.recordSize / megabyte} MB`);
      if (!this.load()) throw new Error(notJson);
    }
  }

  /** At least doubles what is in hand, so that a long value is measured only a few times. */
  private load(): boolean {
    const parts = [this.window.slice(this.at)];
    const [before, inHand] = [this.loaded, this.window.length - this.at];
    for (let piece; this.loaded - before <= inHand && !(piece = this.pieces.next()).done;) {
      parts.push(piece.value);
      this.loaded += piece.value.length;
    }
    [this.window, this.at] = [parts.join(""), 0];
    return this.loaded > before;
  }
}

function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw new Error(notJson);
  }
}
