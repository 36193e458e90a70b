// Parses a text with its known items cut out, and puts them back into the result.

import { jsonNodeAt } from "./json";
import type { ItemizedText, ListItem } from "./list-items";
import { applyEdits, lastAtOrBefore, type Span } from "./text";
import { itemsOf, recordOf, type ArrayNode, type Document, type Member, type Node } from "./tree";

/** Neighbouring items, for which one placeholder stands. */
export interface Cut extends Span {
  readonly items: readonly ListItem[];
}

export interface Assembled {
  readonly document: Document;
  /** The first cut whose placeholder is no item of a top-level list. What follows it may have been misread. */
  readonly lost: Cut | undefined;
}

type InFile = (offset: number) => number;

/** The items at both ends of a run stay, so that they meet whatever surrounds it. */
export function cutsIn({ items }: ItemizedText): Cut[] {
  const cuts: Cut[] = [];
  let first = 0;
  items.forEach(({ start, end }, index) => {
    if (items[index + 1]?.start === end) return;
    const inner = items.slice(first + 1, index);
    if (inner[0]) cuts.push({ start: inner[0].start, end: start, items: inner });
    first = index + 1;
  });
  return cuts;
}

export function assemble(
  { text, margin }: ItemizedText,
  cuts: readonly Cut[],
  parse: (text: string) => Document,
): Assembled {
  if (cuts.length === 0) return { document: parse(text), lost: undefined };
  const placeholder = margin === undefined ? "0," : `${margin}- 0\n`;
  const short = parse(
    applyEdits(
      text,
      cuts.map(({ start, end }) => ({ start, end, text: placeholder })),
    ),
  );
  let removed = 0;
  const places = cuts.map((cut) => {
    const at = cut.start - removed;
    removed += cut.end - cut.start - placeholder.length;
    return { cut, at, removed };
  });
  const inFile: InFile = (offset) =>
    offset + (places[lastAtOrBefore(places, offset - 1, ({ at }) => at)]?.removed ?? 0);
  const missing = new Map(places.map(({ cut, at }) => [at + placeholder.indexOf("0"), cut]));

  const value = { ...recordOf(short.value) };
  const restore = (member: Member): Member => {
    const { name, value: list } = member;
    const placed = list.kind === "array" ? list.items.map(({ start }) => missing.get(start)) : [];
    if (list.kind !== "array" || !placed.some(Boolean)) return movedMember(member, inFile);
    for (const { start } of list.items) missing.delete(start);
    const values = itemsOf(value[name]);
    value[name] = merged(
      placed,
      (index) => values[index],
      (item) => item.value,
    );
    return { name, key: movedSpan(member.key, inFile), value: restoredList(text, list, placed, inFile) };
  };
  const { root } = short;
  const document: Document = {
    syntax: short.syntax,
    text,
    root:
      root?.kind === "object"
        ? { kind: "object", ...movedSpan(root, inFile), block: root.block, members: root.members.map(restore) }
        : root && moved(root, inFile),
    value: root?.kind === "object" ? value : short.value,
    faults: short.faults.map((fault) => ({ ...fault, ...movedSpan(fault, inFile) })),
    mayRepeatKeys: short.mayRepeatKeys || cuts.some(({ items }) => items.some((item) => item.mayRepeatKeys)),
    refusal: short.refusal,
  };
  return { document, lost: [...missing.values()][0] };
}

function merged<T>(placed: readonly (Cut | undefined)[], own: (index: number) => T, known: (item: ListItem) => T): T[] {
  const all: T[] = [];
  placed.forEach((cut, index) => {
    if (cut) for (const item of cut.items) all.push(known(item));
    else all.push(own(index));
  });
  return all;
}

function restoredList(text: string, list: ArrayNode, placed: readonly (Cut | undefined)[], inFile: InFile): Node {
  const { dashes } = list;
  let items: Node[] | undefined;
  return {
    kind: "array",
    ...movedSpan(list, inFile),
    dashes:
      dashes &&
      merged(
        placed,
        (index) => inFile(dashes[index] ?? 0),
        ({ start, yaml }) => start + (yaml?.dash ?? 0),
      ),
    get items() {
      return (items ??= merged(
        placed,
        (index) => moved(list.items[index] as Node, inFile),
        (item) => nodeOf(text, item),
      ));
    },
  };
}

function nodeOf(text: string, { start, end, yaml, mayRepeatKeys }: ListItem): Node {
  const node = yaml ? moved(yaml.node, (at) => at + start) : jsonNodeAt(text, start, text.lastIndexOf("}", end) + 1);
  return Object.assign(node, { hasDistinctKeys: !mayRepeatKeys });
}

function moved(node: Node, inFile: InFile): Node {
  if (node.kind === "scalar") return { ...node, ...movedSpan(node, inFile) };
  if (node.kind === "object") return new MovedObject(node, inFile);
  const items = node.items.map((item) => moved(item, inFile));
  return { kind: "array", ...movedSpan(node, inFile), dashes: node.dashes?.map(inFile), items };
}

/** Most entries are never looked into. */
class MovedObject {
  readonly kind = "object";
  readonly start: number;
  readonly end: number;
  readonly block: boolean | undefined;
  private known: Member[] | undefined;

  constructor(
    private readonly node: Node & { kind: "object" },
    private readonly inFile: InFile,
  ) {
    this.start = inFile(node.start);
    this.end = inFile(node.end);
    this.block = node.block;
  }

  get members(): Member[] {
    return (this.known ??= this.node.members.map((member) => movedMember(member, this.inFile)));
  }
}

function movedMember({ name, key, value }: Member, inFile: InFile): Member {
  return { name, key: movedSpan(key, inFile), value: moved(value, inFile) };
}

function movedSpan({ start, end }: Span, inFile: InFile): Span {
  return { start: inFile(start), end: inFile(end) };
}
