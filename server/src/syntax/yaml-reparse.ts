// Rereads only the list items that an edit touched: the YAML library is too slow to reread thousands per keystroke.
import { compareTexts, lastAtOrBefore, lineStart, type Span } from "./text";
import { parses, type ArrayNode, type Document, type Member, type Node, type ObjectNode } from "./tree";
import { parseYaml, yamlDocument } from "./yaml";

/** Gives what `parseYaml(text)` gives. */
export function reparseYaml(previous: Document | undefined, text: string): Document {
  const root = previous && selfContainedRoot(previous);
  const spliced = root && splice(previous.text, root, text);
  return spliced ? yamlDocument(text, spliced, [], true) : parseYaml(text);
}

/** An item's meaning depends on its own lines alone only without faults, anchors, directives and document marks. */
function selfContainedRoot(document: Document): ObjectNode | undefined {
  const { root } = document;
  const plain =
    parses(document) &&
    "itemsStandAlone" in document &&
    document.itemsStandAlone &&
    !/^(%|\.\.\.)/m.test(document.text);
  return plain && root?.kind === "object" && root.block && lineStart(document.text, root.start) === root.start
    ? root
    : undefined;
}

function splice(before: string, root: ObjectNode, after: string): ObjectNode | undefined {
  const { head, tail } = compareTexts(before, after);
  const shift = after.length - before.length;
  const owner = root.members.at(-1);
  const list = owner?.value;
  if (!owner || list?.kind !== "array" || !list.dashes) return undefined;

  // Start one item early: new lines could continue the text of the item above.
  const first = lastAtOrBefore(list.dashes, head - 1, (dash) => dash) - 1;
  const firstDash = list.dashes[first];
  if (firstDash === undefined) return undefined;
  const next = lastAtOrBefore(list.dashes, before.length - tail, (dash) => lineStart(before, dash)) + 1;
  const nextDash = list.dashes[next];
  const start = lineStart(before, firstDash);
  const end = nextDash === undefined ? after.length : lineStart(before, nextDash) + shift;
  const fresh = parseItems(after.slice(start, end), start);
  if (!fresh?.dashes) return undefined;

  const items = [
    ...list.items.slice(0, first),
    ...fresh.items,
    ...list.items.slice(next).map((item) => moved(item, shift)),
  ];
  const dashes = [
    ...list.dashes.slice(0, first),
    ...fresh.dashes,
    ...list.dashes.slice(next).map((dash) => dash + shift),
  ];
  const listEnd = items.at(-1)?.end ?? list.start;
  const value: ArrayNode = { ...list, end: listEnd, items, dashes };
  return { ...root, end: listEnd, members: root.members.with(-1, { ...owner, value }) };
}

function parseItems(lines: string, offset: number): ArrayNode | undefined {
  const header = "list:\n";
  const members = selfContainedRoot(parseYaml(header + lines))?.members;
  const list = members?.length === 1 && members[0] ? moved(members[0].value, offset - header.length) : undefined;
  return list?.kind === "array" ? list : undefined;
}

function moved(node: Node, shift: number): Node {
  const span: Span = { start: node.start + shift, end: node.end + shift };
  if (node.kind === "scalar") return { ...node, ...span };
  if (node.kind === "array") {
    const dashes = node.dashes && { dashes: node.dashes.map((dash) => dash + shift) };
    return { ...node, ...span, ...dashes, items: node.items.map((item) => moved(item, shift)) };
  }
  const move = ({ name, key, value }: Member): Member => ({
    name,
    key: { ...key, start: key.start + shift, end: key.end + shift },
    value: moved(value, shift),
  });
  return { ...node, ...span, members: node.members.map(move) };
}
