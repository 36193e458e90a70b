// Adds and removes the entries of a list or object, in the layout that the file already has.

import { blockEntry, flowEntry, type Entry, type Layout } from "./spelling";
import { indentationBefore, insertion, lineEnd, lineStart, matchAt, type Span, type TextEdit } from "./text";
import { isBlock, type ArrayNode, type Node, type ObjectNode } from "./tree";

/** Indexes count the entries as they are now. */
export interface Plan {
  readonly removed: Set<number>;
  /** By the index of the entry that they go before. */
  readonly added: Map<number, Entry[]>;
}

/** An entry's text, from its dash or key. */
interface Slot extends Span {
  readonly value: Node;
}

const restOfLine = /[ \t]*,?[ \t]*(#.*)?\r?\n/y;
const blankLines = /([ \t]*\r?\n)*/y;

/** The container must have an entry. */
export function entryEdits(layout: Layout, container: ArrayNode | ObjectNode, plan: Plan): TextEdit[] {
  const { text } = layout;
  const slots: Slot[] =
    container.kind === "array"
      ? container.items.map((value, index) => ({
          start: container.dashes?.[index] ?? value.start,
          end: value.end,
          value,
        }))
      : container.members.map(({ key, value }) => ({ start: key.start, end: Math.max(key.end, value.end), value }));
  if (isBlock(container)) return lineEdits(layout, container, slots, plan);
  const emptied = plan.removed.size === slots.length && plan.added.size === 0;
  const ownLines = ({ start, end }: Span): boolean =>
    indentationBefore(text, start) !== undefined && matchAt(restOfLine, text, end) !== "";
  return !emptied && slots.every(ownLines)
    ? lineEdits(layout, container, slots, plan)
    : inlineEdits(layout, container, slots, plan);
}

/** The lines of each item of a block list, with all comments since the item above, and without the last line break. */
export function itemLinesOf(text: string, { items, dashes = [] }: ArrayNode): Span[] {
  let above: number | undefined;
  return items.map((value, index) => {
    const slot = { start: dashes[index] ?? value.start, end: value.end, value };
    const column = slot.start - lineStart(text, slot.start);
    const start =
      above === undefined ? linesStart(text, slot, column, 0) : above + matchAt(blankLines, text, above).length;
    above = linesEnd(text, slot, column);
    return { start, end: lineEnd(text, lineStart(text, above - 1)) };
  });
}

/** For entries on lines of their own. An entry's lines include its comments. */
function lineEdits(layout: Layout, container: Node, slots: readonly Slot[], { removed, added }: Plan): TextEdit[] {
  const { text, lineBreak } = layout;
  const block = isBlock(container);
  const first = slots[0] as Slot;
  const column = first.start - lineStart(text, first.start);
  const margin = indentationBefore(text, first.start) ?? " ".repeat(column);
  const dash = container.kind === "array" ? matchAt(/- {1,7}(?=\S)/y, text, first.start) || undefined : undefined;
  const endOf = (index: number): number => linesEnd(text, slots[index] as Slot, column);
  // A comment above an object's first key describes the object or the file, so it does not belong to that key.
  const top = container.kind === "array" ? 0 : first.start;
  const startOf = (index: number): number =>
    linesStart(text, slots[index] as Slot, column, index === 0 ? top : endOf(index - 1));
  const lastKept = slots.findLastIndex((_, index) => !removed.has(index));
  const lastAdded = [...added.keys()].reduce((a, b) => Math.max(a, b), -1);
  const commaAfter = ({ end }: Slot): string => matchAt(/[ \t]*,/y, text, end);
  const commaAtEnd = commaAfter(slots.at(-1) as Slot) !== "";
  const edits: TextEdit[] = [];

  for (const [index, entries] of added) {
    const model = slots[Math.max(0, index - 1)]?.value;
    const closes = !commaAtEnd && index === lastAdded && index > lastKept;
    const lines = entries.map((entry, position) =>
      block
        ? (entry.lines ?? margin + blockEntry(entry, lineBreak + margin, dash))
        : margin +
          flowEntry(entry, layout, lineBreak + margin, entry.key === undefined ? model : undefined) +
          (closes && position === entries.length - 1 ? "" : ","),
    );
    const at = index === 0 ? startOf(0) : endOf(index - 1);
    const unended = at === text.length && !text.endsWith("\n") && !removed.has(index - 1);
    if (unended) edits.push(...withoutFinalBreak(text, lastLeaf(container)));
    edits.push(insertion(at, unended ? lineBreak + lines.join(lineBreak) : lines.join(lineBreak) + lineBreak));
  }
  for (const index of removed) {
    const slot = slots[index] as Slot;
    const [start, end] = [startOf(index), endOf(index)];
    const next = slots[index + 1];
    if (indentationBefore(text, slot.start) === undefined) {
      // The line also holds the dash of the list item, which the next key takes over.
      edits.push({ start: slot.start, end: next ? startOf(index + 1) + column : slot.end, text: "" });
    } else if (index < lastKept) {
      const gap = added.has(index + 1) ? "" : matchAt(blankLines, text, end);
      edits.push({ start, end: end + gap.length, text: "" });
    } else {
      const above = index === 0 ? start : endOf(index - 1);
      edits.push({ start: text.slice(above, start).trim() === "" ? above : start, end, text: "" });
    }
  }
  const last = slots[lastKept];
  if (!block && last) {
    const comma = commaAfter(last);
    const needed = commaAtEnd || lastAdded > lastKept;
    if (needed !== (comma !== ""))
      edits.push({ start: last.end, end: last.end + comma.length, text: needed ? "," : "" });
  }
  return edits;
}

/** Goes up over the comment lines directly above, but not past `top`. */
function linesStart(text: string, slot: Slot, column: number, top: number): number {
  let start = lineStart(text, slot.start);
  while (start > top) {
    const above = lineStart(text, start - 1);
    const comment = matchAt(/[ \t]*#/y, text, above);
    if (comment === "" || comment.length > column + 1) break;
    start = above;
  }
  return start;
}

/** Goes down over the blank lines that a `|+` scalar keeps, and over comments that are indented under the entry. */
function linesEnd(text: string, slot: Slot, column: number): number {
  const lineAfter = (offset: number): number => text.indexOf("\n", offset) + 1 || text.length;
  let end = lineAfter(slot.end);
  if (/^[|>]\d?\+/.test(text.slice(lastLeaf(slot.value).start, slot.end))) end += matchAt(blankLines, text, end).length;
  while (matchAt(/[ \t]*#/y, text, end).length > column + 1) end = lineAfter(lineEnd(text, end));
  return end;
}

/** A block scalar that ends the file has no line break in its value, and must not gain one from what is added. */
function withoutFinalBreak(text: string, { start, end }: Node): TextEdit[] {
  const header = end === text.length ? matchAt(/[|>][\d+-]*/y, text, start) : "";
  return header ? [{ start, end: start + header.length, text: `${header.replace(/[+-]/, "")}-` }] : [];
}

function lastLeaf(node: Node): Node {
  const last = node.kind === "array" ? node.items.at(-1) : node.kind === "object" && node.members.at(-1)?.value;
  return last ? lastLeaf(last) : node;
}

function inlineEdits(layout: Layout, container: Node, slots: readonly Slot[], { removed, added }: Plan): TextEdit[] {
  const { text } = layout;
  const isKept = (_: Slot, index: number): boolean => !removed.has(index);
  const [firstKept, lastKept] = [slots.findIndex(isKept), slots.findLastIndex(isKept)];
  // The gap after an entry holds its comma, and maybe a comment, which stays.
  const gap = (index: number): Span[] => {
    const start = slots[index]?.end ?? container.start + 1;
    const end = slots[index + 1]?.start ?? container.end - 1;
    const between = text.slice(start, end);
    if (lastKept < 0 || !between.includes("#")) return start < end ? [{ start, end }] : [];
    const comma = between.replace(/#.*/g, (comment) => " ".repeat(comment.length)).indexOf(",");
    return comma < 0 ? [] : [{ start: start + comma, end: start + comma + 1 }];
  };
  const spans = [...removed].flatMap((index) => [slots[index] as Slot, ...gap(index < lastKept ? index : index - 1)]);
  if (lastKept < 0) spans.push(...gap(slots.length - 1));
  const edits = spans.map(({ start, end }): TextEdit => ({ start, end, text: "" }));

  let before = -1;
  let seen = 0;
  for (const [position, [index, entries]] of [...added].sort(([a], [b]) => a - b).entries()) {
    for (; seen < index; seen++) if (!removed.has(seen)) before = seen;
    const written = entries.map((entry) => flowEntry(entry, layout)).join(", ");
    if (before >= 0) edits.push(insertion((slots[before] as Slot).end, `, ${written}`));
    else if (firstKept >= 0) edits.push(insertion((slots[firstKept] as Slot).start, `${written}, `));
    else edits.push(insertion(container.start + 1, position === 0 ? written : `, ${written}`));
  }
  return edits;
}
