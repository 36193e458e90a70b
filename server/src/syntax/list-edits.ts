// Adds and removes list items in the layout that the file already has.
import { blockItem, flowItem, type Fields } from "./spelling";
import { lineBreakOf, lineEnd, lineStart, type Span, type TextEdit } from "./text";
import { memberAt, nodeAt, type ArrayNode, type Document, type Node, type Path } from "./tree";

export function removeItems(
  { root, text }: Document,
  path: Path,
  removed: ReadonlySet<number>,
): TextEdit[] | undefined {
  const list = nodeAt(root, path);
  if (list?.kind !== "array") return undefined;
  const { dashes, items } = list;
  if (!dashes) return flowRemovals(text, list, removed).map((span) => ({ ...span, text: "" }));
  return items.flatMap((item, index) => {
    if (!removed.has(index)) return [];
    const feed = text.indexOf("\n", item.end);
    return [{ start: lineStart(text, dashes[index] ?? item.start), end: feed < 0 ? text.length : feed + 1, text: "" }];
  });
}

/** Inserts into a top-level list, and makes the list if there is none. */
export function insertItem(
  { root, text }: Document,
  key: string,
  index: number,
  fields: Fields,
): TextEdit[] | undefined {
  const lineBreak = lineBreakOf(text);
  const member = memberAt(root, [key]);
  const list = member?.value;
  if (list?.kind === "array" && list.items.length > 0) return [besideItem(text, list, index, fields)];

  if (!root || root.kind === "scalar" || (root.kind === "object" && root.block)) {
    const margin = root?.kind === "object" ? text.slice(lineStart(text, root.start), root.start) : "";
    const item = lineBreak + blockItem(fields, `${margin}  - `, lineBreak);
    if (!list)
      return [insertion(text.length, `${text.endsWith("\n") ? "" : lineBreak}${margin}${key}:${item}${lineBreak}`)];
    if (list.start === list.end) return [insertion(lineEnd(text, member.key.end), item)];
    const start = text[list.start - 1] === " " ? list.start - 1 : list.start;
    const end = lineEnd(text, list.end);
    return list.kind === "array" ? [{ start, end, text: text.slice(list.end, end) + item }] : undefined;
  }

  const indent = indentUnit(text);
  const margin = lineBreak + indent;
  const filled = `[${margin}${indent}${flowItem(fields, margin + indent, indent)}${margin}]`;
  if (list) return list.kind === "array" ? [{ start: list.start, end: list.end, text: filled }] : undefined;
  const last = root.kind === "object" ? root.members.at(-1) : undefined;
  if (last) return [insertion(last.value.end, `,${margin}"${key}": ${filled}`)];
  if (root.kind === "array" && root.items.length > 0) return undefined;
  return [{ start: root.start, end: root.end, text: `{${margin}"${key}": ${filled}${lineBreak}}` }];
}

function besideItem(text: string, list: ArrayNode, index: number, fields: Fields): TextEdit {
  const lineBreak = lineBreakOf(text);
  const neighbourIndex = Math.max(0, Math.min(index, list.items.length) - 1);
  const neighbour = list.items[neighbourIndex] as Node;
  const dash = list.dashes?.[neighbourIndex];
  if (dash !== undefined) {
    const start = lineStart(text, dash);
    const item = blockItem(
      fields,
      `${text.slice(start, dash)}-${/^ {1,7}(?=\S)/.exec(text.slice(dash + 1, dash + 9))?.[0] ?? " "}`,
      lineBreak,
    );
    return index === 0 ? insertion(start, item + lineBreak) : insertion(lineEnd(text, neighbour.end), lineBreak + item);
  }
  const before = text.slice(lineStart(text, neighbour.start), neighbour.start);
  const margin = /^[ \t]*$/.test(before) ? lineBreak + before : undefined;
  const spread = text.slice(neighbour.start, neighbour.end).includes("\n");
  const item = flowItem(fields, spread ? margin : undefined, indentUnit(text));
  const separator = `,${margin ?? " "}`;
  return index === 0 ? insertion(neighbour.start, item + separator) : insertion(neighbour.end, separator + item);
}

function flowRemovals(text: string, list: ArrayNode, removed: ReadonlySet<number>): Span[] {
  const { items } = list;
  const lastKept = items.findLastIndex((_, index) => !removed.has(index));
  // The gap after an item holds its comma, and maybe a comment, which stays.
  const gap = (index: number): Span[] => {
    const start = items[index]?.end ?? list.start + 1;
    const end = items[index + 1]?.start ?? list.end - 1;
    const between = text.slice(start, end);
    if (!between.includes("#")) return start < end ? [{ start, end }] : [];
    const comma = between.replace(/#.*/g, (comment) => " ".repeat(comment.length)).indexOf(",");
    return comma < 0 ? [] : [{ start: start + comma, end: start + comma + 1 }];
  };
  const spans = items.flatMap(({ start, end }, index) =>
    removed.has(index) ? [{ start, end }, ...gap(index < lastKept ? index : index - 1)] : [],
  );
  return lastKept < 0 ? [...spans, ...gap(items.length - 1)] : spans;
}

function indentUnit(text: string): string {
  return /^[ \t]+(?=")/m.exec(text.slice(0, 1000))?.[0] ?? "  ";
}

function insertion(offset: number, text: string): TextEdit {
  return { start: offset, end: offset, text };
}
