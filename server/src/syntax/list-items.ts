// Reads the items of a long list one by one, and keeps those that an edit left alone.
// Where an item starts is a guess from the text. `assemble` finds out whether it was right.

import { parseValidJson } from "./json";
import { compareTexts, type Span } from "./text";
import { isBlock, parses, type Node } from "./tree";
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

export function* itemize(text: string, previous?: ItemizedText): Generator<number, ItemizedText, void> {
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

/** What JSON and YAML read differently, in case the rest of the file turns out to be YAML. */
const onlyJson = /[\x7f-\x9f\u2028\u2029\ufffe\uffff]|\\u[dD]|"[ \t]*[\r\n]\s*:/;

function jsonItem(text: string, start: number, end: number): ListItem | undefined {
  const own = text.slice(start, text.lastIndexOf(",", end - 1));
  const document = onlyJson.test(own) ? undefined : parseValidJson(own);
  if (!document || !parses(document)) return undefined;
  return { start, end, value: document.value, mayRepeatKeys: document.mayRepeatKeys, yaml: undefined };
}

function yamlItem(text: string, start: number, end: number): ListItem | undefined {
  // A slice would keep this whole version of the file in memory.
  const own = structuredClone(text.slice(start, end));
  if (/^(---|\.\.\.|%)/m.test(own)) return undefined;
  const document = readYaml(own);
  const { root, value, mayRepeatKeys } = document;
  if (!parses(document) || document.hasAnchors || root?.kind !== "array" || !isBlock(root)) return undefined;
  const [node, another] = root.items;
  if (!node || another) return undefined;
  return { start, end, value: (value as unknown[])[0], mayRepeatKeys, yaml: { node, dash: root.start } };
}
