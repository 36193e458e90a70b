// Sorts the keys of every object in JSON that parses.

import { byText } from "../base/groups";
import { applyEdits, type Span, type TextEdit } from "./text";
import type { Document, Member, Node } from "./tree";

/** Members change places. What lies between them stays, and so does the spelling of each value. */
export function withSortedKeys(
  { text, root }: Document,
  lastKey?: string,
  ownText?: (node: Node) => string | undefined,
): string {
  const sorted = (node: Node): string => {
    const written = text.slice(node.start, node.end);
    if (node.kind === "scalar") return written;
    const put = ({ start, end }: Span, inner: string): TextEdit => ({
      start: start - node.start,
      end: end - node.start,
      text: inner,
    });
    if (node.kind === "array")
      return (
        ownText?.(node) ??
        applyEdits(
          written,
          node.items.map((item) => put(item, sorted(item))),
        )
      );
    const inOrder = node.members.toSorted(
      (a, b) => Number(a.name === lastKey) - Number(b.name === lastKey) || byKey(a, b),
    );
    const edits = node.members.map((place, index) => {
      const { key, value } = inOrder[index] as Member;
      return put({ start: place.key.start, end: place.value.end }, text.slice(key.start, value.start) + sorted(value));
    });
    return applyEdits(written, edits);
  };
  return sorted(root as Node);
}

/** Letter case does not count, as in VS Code's sorting of JSON. */
export function byKey(a: { name: string }, b: { name: string }): number {
  return byText(a.name.toLowerCase(), b.name.toLowerCase());
}
