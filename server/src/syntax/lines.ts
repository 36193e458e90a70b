// Offsets as lines and columns, both from zero. LF, CRLF and CR end a line, as in editors.
import { remembered } from "./groups";
import type { SourceFile } from "./source";
import { lastAtOrBefore, type Lines, type Position, type Text } from "./text";

const windowSize = 1 << 20;

const indexes = new WeakMap<SourceFile, Lines>();

export function linesOf(file: SourceFile): Lines {
  return file.lines ?? remembered(indexes, file, () => new LineIndex(file.text));
}

class LineIndex implements Lines {
  private readonly starts = [0];

  constructor(private readonly text: Text) {
    for (let base = 0; base < text.length; base += windowSize) {
      // One more character, so that a CR at the window's edge sees its LF.
      const window = text.slice(base, base + windowSize + 1);
      if (!window.includes("\n") && !window.includes("\r")) continue;
      for (const { index } of window.matchAll(/\n|\r(?!\n)/g)) {
        if (index < windowSize) this.starts.push(base + index + 1);
      }
    }
  }

  positionAt(offset: number): Position {
    const inside = Math.min(offset, this.text.length);
    const line = lastAtOrBefore(this.starts, inside, (start) => start);
    return { line, character: inside - (this.starts[line] ?? 0) };
  }
}
