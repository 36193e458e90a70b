// Offsets as lines and columns, both from zero. LF, CRLF and CR end a line, as in editors.
import { remembered } from "./groups";
import type { SourceFile } from "./source";
import { lastAtOrBefore, type Lines, type Position, type Text, type TextEdit } from "./text";

const windowSize = 1 << 20;
const indexes = new WeakMap<SourceFile, Lines>();

export function linesOf(file: SourceFile): Lines {
  return file.lines ?? remembered(indexes, file, () => new LineIndex(file.text));
}

export class LineIndex implements Lines {
  constructor(
    private readonly text: Text,
    private readonly starts = [0].concat(startsAfterBreaks(text, 0, text.length)),
  ) {}

  positionAt(offset: number): Position {
    const inside = Math.min(offset, this.text.length);
    const line = lastAtOrBefore(this.starts, inside, (start) => start);
    return { line, character: Math.min(inside, this.endOf(line)) - (this.starts[line] ?? 0) };
  }

  offsetAt({ line, character }: Position): number {
    return Math.min((this.starts[line] ?? Infinity) + character, this.endOf(line));
  }

  /** Looks only at the edited text, and at the characters beside it, which a CRLF can straddle. */
  after({ start, end, text: inserted }: TextEdit, edited: Text): LineIndex {
    const countUpTo = (offset: number): number => lastAtOrBefore(this.starts, offset, (each) => each) + 1;
    const shift = edited.length - this.text.length;
    const before = this.starts.slice(0, Math.max(1, countUpTo(start - 1)));
    const within = startsAfterBreaks(edited, Math.max(0, start - 1), start + inserted.length);
    return new LineIndex(
      edited,
      before.concat(
        within,
        this.starts.slice(countUpTo(end)).map((each) => each + shift),
      ),
    );
  }

  private endOf(line: number): number {
    const next = this.starts[line + 1];
    if (next === undefined) return this.text.length;
    return next - (next > 1 && this.text.slice(next - 2, next) === "\r\n" ? 2 : 1);
  }
}

function startsAfterBreaks(text: Text, from: number, to: number): number[] {
  const starts: number[] = [];
  for (let base = from; base < to; base += windowSize) {
    const size = Math.min(windowSize, to - base);
    // One more character, so that a CR at the window's edge sees its LF.
    const window = text.slice(base, base + size + 1);
    if (!window.includes("\n") && !window.includes("\r")) continue;
    for (const { index } of window.matchAll(/\n|\r(?!\n)/g)) if (index < size) starts.push(base + index + 1);
  }
  return starts;
}
