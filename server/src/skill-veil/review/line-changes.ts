// How a file's text differs from an earlier one, by lines.

import { structuredPatch } from "diff";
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

/** Blank lines and line ends do not count. */
export function hunksBetween(oldText: string, newText: string): Hunk[] {
  const old = filledLinesOf(oldText);
  const now = filledLinesOf(newText);
  const [before = "", after = ""] = [old, now].map((lines) => lines.map(({ text }) => `${text}\n`).join(""));
  const patch = structuredPatch("", "", before, after, "", "", { context: 0, maxEditLength: mostAlignedEdits });
  if (!patch) return unalignedHunks(old, now);
  return patch.hunks.map(({ oldStart, oldLines, newStart, newLines }) => ({
    removed: old.slice(oldStart - 1, oldStart - 1 + oldLines),
    added: now.slice(newStart - 1, newStart - 1 + newLines),
  }));
}

/** Here a line that was only moved or indented does not count. */
function unalignedHunks(old: readonly TextLine[], now: readonly TextLine[]): Hunk[] {
  const keyOf = ({ text }: TextLine): string => text.trim();
  const removed = old.filter(withoutOneOfEach(now, keyOf));
  const added = now.filter(withoutOneOfEach(old, keyOf));
  return removed.length + added.length > 0 ? [{ removed, added }] : [];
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
