// Offsets as lines and columns, both from zero. LF, CRLF and CR end a line, as in editors.
import { oncePer, remembered } from "../base/groups";
import type { SourceFile } from "./source";
import { lastAtOrBefore, type Lines, type Position, type Text, type TextEdit } from "./text";

const windowSize = 1 << 20;
const blockSize = 1 << 16;
const sparseLinesOf = oncePer(({ text }: SourceFile): Lines => new SparseLines(text));

export function linesOf(file: SourceFile): Lines {
  return file.lines ?? sparseLinesOf(file);
}

/** For text that never changes. It keeps the line starts only of the blocks that were asked about. */
class SparseLines implements Lines {
  /** The line that each block begins in, as far as they have been counted. */
  private readonly firstLines = [{ line: 0, start: 0 }];
  private readonly startsByBlock = new Map<number, number[]>();

  constructor(private readonly text: Text) {}

  positionAt(offset: number): Position {
    const inside = Math.min(offset, this.text.length);
    const block = Math.floor(inside / blockSize);
    let first = this.firstLines[Math.min(block, this.firstLines.length - 1)] as { line: number; start: number };
    while (this.firstLines.length <= block) {
      const above = this.startsIn(this.firstLines.length - 1);
      first = { line: first.line + above.length, start: above.at(-1) ?? first.start };
      this.firstLines.push(first);
    }
    const starts = remembered(this.startsByBlock, block, () => this.startsIn(block));
    const index = lastAtOrBefore(starts, inside, (start) => start);
    const splitsLineBreak = inside > 0 && this.text.slice(inside - 1, inside + 1) === "\r\n";
    return {
      line: first.line + index + 1,
      character: inside - (starts[index] ?? first.start) - Number(splitsLineBreak),
    };
  }

  private startsIn(block: number): number[] {
    return startsAfterBreaks(this.text, block * blockSize, Math.min(this.text.length, (block + 1) * blockSize));
  }
}

/** For an open document, whose edits it follows. */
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
