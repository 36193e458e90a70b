// An edited text that shares its unchanged parts. As one string, 40 MB would be copied at every keystroke.
import type { Text, TextEdit } from "./text";

const longestCopied = 1 << 20;
const mostPieces = 200;

export function spliced(text: Text, { start, end, text: inserted }: TextEdit): Text {
  const whole = text instanceof Pieces ? text : new Pieces([text.slice(0)]);
  const pieces = [...whole.between(0, start), inserted, ...whole.between(end, text.length)];
  const result = new Pieces(pieces.filter((piece) => piece !== ""));
  return result.length <= longestCopied || pieces.length > mostPieces ? pieces.join("") : result;
}

class Pieces implements Text {
  readonly length: number;

  constructor(private readonly pieces: readonly string[]) {
    this.length = pieces.reduce((sum, piece) => sum + piece.length, 0);
  }

  slice(start: number, end = this.length): string {
    return this.between(start, end).join("");
  }

  between(start: number, end: number): string[] {
    const parts: string[] = [];
    let base = 0;
    for (const piece of this.pieces) {
      if (base < end && base + piece.length > start) parts.push(piece.slice(Math.max(0, start - base), end - base));
      base += piece.length;
    }
    return parts;
  }
}
