// Follows an offset through the sorting of a JSON text. Members move, so the way to it is a path of keys.

import { measureValue, skipSpace } from "../../server/src/syntax/json-extent";

/** A member of an object, or an item of a list. */
interface Child {
  /** The key as it is written, and which of its repeats this is. Sorting keeps those in order. */
  readonly name: string;
  readonly start: number;
  readonly valueStart: number;
  readonly end: number;
}

/** Where an offset of `before` is in `after`, which is the same JSON with its members in another order. */
export function movedOffset(before: string, after: string, offset: number): number {
  let from = rootOf(before);
  let to = rootOf(after);
  for (;;) {
    // The indentation before a child and the comma after it belong to it.
    const inner = childWhere(before, from, (child) => offset <= child.end + Number(before[child.end] === ","));
    const moved = inner && offset > from.valueStart && childWhere(after, to, ({ name }) => name === inner.name);
    if (!inner || !moved) break;
    from = inner;
    to = moved;
  }
  if (offset < from.valueStart) return Math.max(0, to.start + offset - from.start);
  if (offset >= from.end - 1) return Math.min(after.length, to.end + offset - from.end);
  return Math.min(to.end, to.valueStart + offset - from.valueStart);
}

function rootOf(text: string): Child {
  const start = skipSpace(text, 0);
  return { name: "", start, valueStart: start, end: text.trimEnd().length };
}

function childWhere(text: string, parent: Child, isWanted: (child: Child) => boolean): Child | undefined {
  const opening = text[parent.valueStart];
  if (opening !== "{" && opening !== "[") return undefined;
  const repeats = new Map<string, number>();
  for (let start = skipSpace(text, parent.valueStart + 1); start < parent.end - 1;) {
    const keyEnd = opening === "{" ? measureValue(text, start).end : start;
    const valueStart = opening === "{" ? skipSpace(text, skipSpace(text, keyEnd) + 1) : start;
    const { end } = measureValue(text, valueStart);
    if (end <= start) return undefined;
    const key = text.slice(start, keyEnd);
    const repeat = repeats.get(key) ?? 0;
    const child = { name: `${key} ${repeat}`, start, valueStart, end };
    if (isWanted(child)) return child;
    repeats.set(key, repeat + 1);
    start = skipSpace(text, skipSpace(text, end) + 1);
  }
  return undefined;
}
