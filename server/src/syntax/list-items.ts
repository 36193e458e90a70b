// Rereads a long list after an edit, at the cost of the items that the edit touched.
// `itemize` guesses from the text where items start, and parses each new one alone. `assemble` parses the rest of the
// text with a placeholder for each run of known items, and so finds out whether the guesses were right.

import type { Steps } from "../base/steps";
import { jsonNodeAt, parseValidJson } from "./json";
import { applyEdits, compareTexts, lastAtOrBefore, type Span } from "./text";
import { isBlock, itemsOf, parses, recordOf, type ArrayNode, type Document, type Member, type Node } from "./tree";
import { readYaml } from "./yaml";

/** A stretch of text that reads as one item by itself. It reaches to where the next one starts. */
export interface ListItem extends Span {
  readonly value: unknown;
  readonly mayRepeatKeys: boolean;
  /** YAML only, with offsets from `start`. A JSON item's node is made on demand. */
  readonly yaml?: { readonly node: Node; readonly dash: number };
}

export interface ItemizedText {
  readonly text: string;
  /** The indentation of a block list. Undefined for a list in brackets. */
  readonly margin: string | undefined;
  readonly items: readonly ListItem[];
}

export function* itemize(text: string, previous?: ItemizedText): Steps<ItemizedText> {
  const margin = /^\s*[{[]/.test(text) ? undefined : (/^( *)-\s/m.exec(text)?.[1] ?? "");
  const earlier = previous && previous.margin === margin ? previous : { text: "", items: [] };
  const { head, tail } = compareTexts(earlier.text, text);
  const shift = text.length - earlier.text.length;
  const items = earlier.items.filter(({ end }) => end < head - 1 - (margin?.length ?? 0));
  const later = earlier.items.filter(({ start }) => start > earlier.text.length - tail);
  const limit = later[0] ? later[0].start + shift : text.length;

  const boundary = margin === undefined ? /,\s*(?=\{)/g : new RegExp(`\\n(?=${margin}-\\s)`, "g");
  let start = items.at(-1)?.end;
  boundary.lastIndex = start ?? 0;
  for (let count = 1; boundary.test(text) && boundary.lastIndex <= limit; count++) {
    const end = boundary.lastIndex;
    const item = start === undefined ? undefined : (margin === undefined ? jsonItem : yamlItem)(text, start, end);
    if (item) items.push(item);
    start = end;
    if (count % 16 === 0) yield end / text.length;
  }
  for (const { start, end, value, mayRepeatKeys, yaml } of later)
    items.push({ start: start + shift, end: end + shift, value, mayRepeatKeys, yaml });
  return { text, margin, items };
}

/** What JSON and YAML read differently. An item with any of it is not kept, since the file may turn out to be YAML. */
const onlyJson = /[\x7f-\x9f\u2028\u2029\ufffe\uffff]|\\u[dD]|"[ \t]*[\r\n]\s*:/;

function jsonItem(text: string, start: number, end: number): ListItem | undefined {
  const own = text.slice(start, text.lastIndexOf(",", end - 1));
  const document = onlyJson.test(own) ? undefined : parseValidJson(own);
  if (!document || !parses(document)) return undefined;
  return { start, end, value: document.value, mayRepeatKeys: document.mayRepeatKeys, yaml: undefined };
}

function yamlItem(text: string, start: number, end: number): ListItem | undefined {
  // Copy the item's text. V8 keeps the whole string behind a slice, which would hold every old version of the file.
  const own = structuredClone(text.slice(start, end));
  if (/^(---|\.\.\.|%)/m.test(own)) return undefined;
  const document = readYaml(own);
  const { root, value, mayRepeatKeys } = document;
  if (!parses(document) || document.hasAnchors || root?.kind !== "array" || !isBlock(root)) return undefined;
  const [node, another] = root.items;
  if (!node || another) return undefined;
  return { start, end, value: (value as unknown[])[0], mayRepeatKeys, yaml: { node, dash: root.start } };
}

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

/**
 * The runs of known items to cut out. A run's first and last item stay, so that their joins with the text around are
 * parsed.
 */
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

/** Shifts its members only on demand, because most entries are never looked into. */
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
