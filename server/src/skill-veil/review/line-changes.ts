// How a file's text differs from an earlier one, by lines.

import { diffArrays } from "diff";
import { groupBy } from "../../base/groups";
import type { Span } from "../../syntax/text";

export interface TextLine extends Span {
  /** From 1. */
  readonly number: number;
  /** Without its line end. */
  readonly text: string;
}

/** Neighbouring lines that have changed. */
export interface Hunk {
  readonly removed: readonly TextLine[];
  readonly added: readonly TextLine[];
}

/** The diff's running time grows with this bound. Past it, all lines that differ make one hunk. */
const mostAlignedEdits = 500;

/** Blank lines, indentation and line ends do not count, and neither does a line that has only moved. */
export function hunksBetween(oldText: string, newText: string): Hunk[] {
  const old = filledLinesOf(oldText);
  const now = filledLinesOf(newText);
  const hunks = aligned(old, now, keyOf) ?? [{ removed: old, added: now }];
  const isStillAdded = withoutOneOfEach(
    hunks.flatMap(({ removed }) => removed),
    keyOf,
  );
  const isStillRemoved = withoutOneOfEach(
    hunks.flatMap(({ added }) => added),
    keyOf,
  );
  return hunks
    .map(({ removed, added }) => ({ removed: removed.filter(isStillRemoved), added: added.filter(isStillAdded) }))
    .filter(({ removed, added }) => removed.length + added.length > 0);
}

/** For code, where the order and the indentation of lines matter. */
export function exactHunksBetween(oldText: string, newText: string): Hunk[] {
  return aligned(filledLinesOf(oldText), filledLinesOf(newText), ({ text }) => text) ?? hunksBetween(oldText, newText);
}

/** Whether it has the same words as before, as a paragraph has that was wrapped anew. */
export function isReflowed({ removed, added }: Hunk): boolean {
  const wordsOf = (lines: readonly TextLine[]): string => lines.map(keyOf).join(" ").replace(/\s+/g, " ");
  return wordsOf(removed) === wordsOf(added);
}

/** Undefined where the texts are too unlike. */
function aligned(
  old: readonly TextLine[],
  now: readonly TextLine[],
  key: (line: TextLine) => string,
): Hunk[] | undefined {
  const parts = diffArrays(old.map(key), now.map(key), { maxEditLength: mostAlignedEdits });
  if (!parts) return undefined;
  const hunks: Hunk[] = [];
  let [inOld, inNew, oldStart, newStart] = [0, 0, 0, 0];
  const endHunk = (): void => {
    if (inOld > oldStart || inNew > newStart)
      hunks.push({ removed: old.slice(oldStart, inOld), added: now.slice(newStart, inNew) });
  };
  for (const { count, added, removed } of parts) {
    const isKept = !added && !removed;
    if (isKept) endHunk();
    if (!added) inOld += count;
    if (!removed) inNew += count;
    if (isKept) [oldStart, newStart] = [inOld, inNew];
  }
  endHunk();
  return hunks;
}

/** A stateful filter that subtracts `items` as a multiset: it drops one equal item for each of them. */
export function withoutOneOfEach<T>(items: readonly T[], key: (item: T) => string): (item: T) => boolean {
  const spare = groupBy(items, key);
  return (item) => spare.get(key(item))?.pop() === undefined;
}

/** Lines end as in an editor, so that their numbers agree with every other place that is shown. */
export function filledLinesOf(text: string): TextLine[] {
  const lines: TextLine[] = [];
  let number = 0;
  for (const { 1: line = "", index } of text.matchAll(/([^\r\n]*)(?:\r\n?|\n|$)/g)) {
    number++;
    if (line.trim() !== "") lines.push({ number, text: line, start: index, end: index + line.length });
  }
  return lines;
}

function keyOf({ text }: TextLine): string {
  return text.trim();
}
