// Puts the items of a list in order. Each keeps its text and its comments.

import { isDeepStrictEqual } from "node:util";
import { byText } from "../base/groups";
import { itemLinesOf } from "./entry-edits";
import { parseJsonOrYaml } from "./json-or-yaml";
import { applyEdits } from "./text";
import { isBlock, itemsOf, nodeAt, parses, valueAt, type Document, type Path } from "./tree";

export interface Sorting {
  readonly list: Path;
  /** Items with the same key keep their order. */
  readonly keyOf: (item: unknown) => string;
}

/** The index of the first item that belongs before the one above it, or -1. */
export function firstOutOfOrder(value: unknown, { list, keyOf }: Sorting): number {
  let above = "";
  return itemsOf(valueAt(value, list)).findIndex((item) => {
    const key = keyOf(item);
    const isEarly = key < above;
    above = key;
    return isEarly;
  });
}

/** A YAML alias must follow its anchor, and a comment between brackets belongs to no item for certain. */
export function isSortable({ syntax, text, root }: Document, list: Path): boolean {
  return syntax === "json" || (isBlock(nodeAt(root, list)) && !/[:-] +&\S/.test(text));
}

/** Undefined where sorting would change more than the order. */
export function sortedText(document: Document, { list, keyOf }: Sorting): string | undefined {
  const { text, syntax } = document;
  const node = nodeAt(document.root, list);
  if (node?.kind !== "array" || !isSortable(document, list)) return undefined;
  const spans = isBlock(node) ? itemLinesOf(text, node) : node.items;
  const values = itemsOf(valueAt(document.value, list));
  const items = spans
    .map(({ start, end }, index) => ({ text: text.slice(start, end), value: values[index], key: keyOf(values[index]) }))
    .sort((a, b) => byText(a.key, b.key));
  const sorted = applyEdits(
    text,
    spans.map(({ start, end }, index) => ({ start, end, text: items[index]?.text ?? "" })),
  );
  if (syntax === "json") return sorted;
  const read = parseJsonOrYaml(sorted);
  const expected = items.map(({ value }) => value);
  return parses(read) && isDeepStrictEqual(valueAt(read.value, list), expected) ? sorted : undefined;
}
