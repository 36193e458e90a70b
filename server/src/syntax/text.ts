// Text, spans and edits. Offsets count UTF-16 code units, as editors do.

export interface Span {
  readonly start: number;
  readonly end: number;
}

/** A string, or a file too large to hold as one. */
export interface Text {
  readonly length: number;
  slice(start: number, end?: number): string;
}

export interface Position {
  line: number;
  character: number;
}

export interface Lines {
  positionAt(offset: number): Position;
}

export interface TextEdit extends Span {
  readonly text: string;
}

/** How many characters at either end of a text an edit left alone. */
export interface Unchanged {
  readonly head: number;
  readonly tail: number;
}

export function covers(span: Span, offset: number): boolean {
  return span.start <= offset && offset <= span.end;
}

export function touches(a: Span, b: Span): boolean {
  return a.start <= b.end && b.start <= a.end;
}

/** An insertion comes before a replacement that starts at the same offset. */
export function byPlace(a: Span, b: Span): number {
  return a.start - b.start || a.end - b.end;
}

export function insertion(offset: number, text: string): TextEdit {
  return { start: offset, end: offset, text };
}

/** The edits must not overlap. */
export function applyEdits(text: string, edits: readonly TextEdit[]): string {
  const pieces: string[] = [];
  let done = 0;
  for (const edit of edits.toSorted(byPlace)) {
    pieces.push(text.slice(done, edit.start), edit.text);
    done = edit.end;
  }
  return pieces.join("") + text.slice(done);
}

/** The edits must be in order. */
export function asOneEdit(text: Text, edits: readonly TextEdit[]): TextEdit {
  const [start, end] = [edits[0]?.start ?? 0, edits.at(-1)?.end ?? 0];
  const within = edits.map((edit) => ({ start: edit.start - start, end: edit.end - start, text: edit.text }));
  return { start, end, text: applyEdits(text.slice(start, end), within) };
}

export function compareTexts(before: string, after: string): Unchanged {
  const shorter = Math.min(before.length, after.length);
  // Whole blocks are compared natively, which is many times faster.
  const block = 4096;
  let head = 0;
  while (head + block <= shorter && before.slice(head, head + block) === after.slice(head, head + block)) head += block;
  while (head < shorter && before.charCodeAt(head) === after.charCodeAt(head)) head++;
  const blockBefore = (text: string): string => text.slice(text.length - tail - block, text.length - tail);
  let tail = 0;
  while (head + tail + block <= shorter && blockBefore(before) === blockBefore(after)) tail += block;
  while (head + tail < shorter && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  return { head, tail };
}

/** One edit, of whole lines, so that it splits neither a character nor a line break. */
export function editBetween(before: string, after: string): TextEdit {
  const { head, tail } = compareTexts(before, after);
  const start = lineStart(before, head);
  const end = before.indexOf("\n", before.length - tail) + 1 || before.length;
  return { start, end, text: after.slice(start, after.length - (before.length - end)) };
}

export function lineStart(text: string, offset: number): number {
  return offset === 0 ? 0 : text.lastIndexOf("\n", offset - 1) + 1;
}

/** The offset of the line break that ends the line. */
export function lineEnd(text: string, offset: number): number {
  const feed = text.indexOf("\n", offset);
  if (feed < 0) return text.length;
  return feed > offset && text[feed - 1] === "\r" ? feed - 1 : feed;
}

/** The indentation before an offset. Undefined where other text precedes it on its line. */
export function indentationBefore(text: string, offset: number): string | undefined {
  let start = offset;
  while (text[start - 1] === " " || text[start - 1] === "\t") start--;
  return start === 0 || text[start - 1] === "\n" ? text.slice(start, offset) : undefined;
}

/** What a sticky pattern matches at an offset, or nothing. */
export function matchAt(pattern: RegExp, text: string, offset: number): string {
  pattern.lastIndex = offset;
  return pattern.exec(text)?.[0] ?? "";
}

export function lineBreakOf(text: string): string {
  return text[text.indexOf("\n") - 1] === "\r" ? "\r\n" : "\n";
}

/** The index of the last item that starts at or before the offset, or -1. */
export function lastAtOrBefore<T, Key>(items: readonly T[], offset: Key, startOf: (item: T) => Key): number {
  let low = 0;
  let high = items.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (startOf(items[middle] as T) <= offset) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}
