// Turns a change of meaning into the smallest text edits, so that comments, quotes and line ends survive.

import { entryEdits, type Plan } from "./entry-edits";
import { addIfNew, addTo, remembered } from "../base/groups";
import { parseJsonOrYaml } from "./json-or-yaml";
import { firstOutOfOrder, sortedText, type Sorting } from "./sorting";
import { layoutOf, type Entry, type Value } from "./spelling";
import { applyEdits, byPlace, editBetween, type TextEdit } from "./text";
import {
  isRecord,
  itemsOf,
  memberAt,
  nodeAt,
  parses,
  recordOf,
  valueAt,
  type ArrayNode,
  type Document,
  type Node,
  type ObjectNode,
  type Path,
} from "./tree";
import { scalarEdit, valueEdits } from "./value-edits";

/** Paths and indexes are those of the document as it is, whatever else is changed at the same time. */
export type Change =
  /** Adds the keys that are missing: beside the key `after` or `before` if that is there, or else last. */
  | {
      readonly kind: "set";
      readonly path: Path;
      readonly value: Value;
      readonly after?: string;
      readonly before?: string;
    }
  | { readonly kind: "unset"; readonly path: Path }
  | { readonly kind: "rename"; readonly path: Path; readonly name: string }
  | { readonly kind: "remove"; readonly list: Path; readonly indexes: readonly number[] }
  /** Before the item `index`, or else last. Makes the list if there is none. */
  | {
      readonly kind: "add";
      readonly list: Path;
      readonly items: readonly Value[];
      readonly index?: number;
      readonly lines?: readonly Entry["lines"][];
    }
  /** Comes after all other changes. `onlyIfSorted` keeps a list in order, and leaves one alone that never was. */
  | (Sorting & { readonly kind: "sort"; readonly onlyIfSorted?: boolean });

/** Undefined where the document does not parse, or where the edits would change more than was asked. */
export function editsFor(document: Document, changes: readonly Change[]): TextEdit[] | undefined {
  const edits = editsInPlace(document, changes);
  const sorting = changes.find((change) => change.kind === "sort");
  if (!edits || !sorting || (sorting.onlyIfSorted && firstOutOfOrder(document.value, sorting) >= 0)) return edits;
  if (firstOutOfOrder(changedValue(document.value, changes), sorting) < 0) return edits;
  const sorted = sortedText(parseJsonOrYaml(applyEdits(document.text, edits), document), sorting);
  return sorted === undefined ? edits : [editBetween(document.text, sorted)];
}

function editsInPlace(document: Document, changes: readonly Change[]): TextEdit[] | undefined {
  if (!parses(document)) return undefined;
  const edits = plannedEdits(document, changes)?.sort(byPlace);
  if (!edits || edits.some(({ start }, index) => start < (edits[index - 1]?.end ?? 0))) return undefined;
  if (document.syntax === "json") return edits;
  // In YAML an anchor can carry an edit to other entries, so the result is read back.
  const edited = parseJsonOrYaml(applyEdits(document.text, edits), document);
  return parses(edited) && sameMeaning(edited.value, changedValue(document.value, changes)) ? edits : undefined;
}

function plannedEdits(document: Document, changes: readonly Change[]): TextEdit[] | undefined {
  const { root } = document;
  const layout = layoutOf(document.text);
  const edits: TextEdit[] = [];
  const plans = new Map<ArrayNode | ObjectNode, Plan>();
  const planOf = (container: ArrayNode | ObjectNode): Plan =>
    remembered(plans, container, () => ({ removed: new Set(), added: new Map() }));
  const creations: (Change & { kind: "set" | "add" })[] = [];

  for (const change of changes) {
    const path = pathOf(change);
    const node = nodeAt(root, path);
    if (change.kind === "set") {
      if (node) edits.push(...valueEdits(document, layout, path, change.value));
      else creations.push(change);
    } else if (change.kind === "add") {
      if (node?.kind === "array" && node.items.length > 0) {
        const index = Math.min(change.index ?? Infinity, node.items.length);
        for (const [at, value] of change.items.entries())
          addTo(planOf(node).added, index, { value, lines: change.lines?.[at] });
      } else if (change.items.length > 0) creations.push(change);
    } else if (change.kind === "remove") {
      if (node?.kind !== "array") return undefined;
      for (const index of change.indexes) if (index < node.items.length) planOf(node).removed.add(index);
    } else if (change.kind !== "sort") {
      const parent = nodeAt(root, path.slice(0, -1));
      const member = memberAt(root, path);
      if (change.kind === "rename") {
        if (!member) return undefined;
        edits.push(scalarEdit(document, member.key, change.name));
      } else if (member && parent?.kind === "object") planOf(parent).removed.add(parent.members.indexOf(member));
    }
  }

  // Changes below one missing key share it, so each new value is written once, with all that goes into it.
  const created = changedValue(undefined, creations);
  const written = new Set<string>();
  for (const change of creations) {
    const path = pathOf(change);
    let depth = path.length;
    while (depth > 0 && !nodeAt(root, path.slice(0, depth))) depth--;
    const holder = nodeAt(root, path.slice(0, depth));
    const key = path[depth];
    const whole = isVacant(holder);
    const at = path.slice(0, whole ? depth : depth + 1);
    if (!addIfNew(written, JSON.stringify(at))) continue;
    const value = valueAt(created, at) as Value;
    if (path.slice(depth).some((step) => typeof step === "number")) return undefined;
    if (whole) edits.push(...valueEdits(document, layout, at, value));
    else if (holder?.kind === "object" && typeof key === "string") {
      addTo(planOf(holder).added, placeIn(holder, change), { key, value });
    } else return undefined;
  }
  // A container can end at the same offset as its last child. Additions to the child must then come first.
  const innerFirst = [...plans].sort(([a], [b]) => b.start - a.start);
  return edits.concat(innerFirst.flatMap(([container, plan]) => entryEdits(layout, container, plan)));
}

function placeIn({ members }: ObjectNode, change: Change): number {
  const index = members.findIndex(({ name }) => change.kind === "set" && name === (change.after ?? change.before));
  return index < 0 ? members.length : index + Number("after" in change && change.after !== undefined);
}

function pathOf(change: Change): Path {
  return "list" in change ? change.list : change.path;
}

function isVacant(node: Node | undefined): boolean {
  if (!node || node.kind === "scalar") return (node?.value ?? null) === null;
  return (node.kind === "array" ? node.items : node.members).length === 0;
}

/** What the changes make of a plain value. The result shares whatever they leave alone. */
function changedValue(value: unknown, changes: readonly Change[], depth = 0): unknown {
  const below = new Map<string | number, Change[]>();
  const removed = new Set<number>();
  const added = new Map<number, Value[]>();
  let result = value;
  for (const change of changes) {
    const step = ("list" in change ? change.list : change.path)[depth];
    if (step !== undefined) addTo(below, step, change);
    else if (change.kind === "set") result = change.value;
    else if (change.kind === "unset") result = undefined;
    else if (change.kind === "remove") for (const index of change.indexes) removed.add(index);
    else if (change.kind === "add") {
      const items = remembered(added, Math.min(change.index ?? Infinity, itemsOf(value).length), () => []);
      for (const item of change.items) items.push(item);
    }
  }
  if (below.size + removed.size + added.size === 0) return result;
  const inner = (old: unknown, step: string | number): unknown => {
    const own = below.get(step);
    return own ? changedValue(old, own, depth + 1) : old;
  };

  if (removed.size + added.size > 0 || (Array.isArray(result) && result.length > 0)) {
    const items = itemsOf(result);
    return items
      .flatMap((item, index) => [...(added.get(index) ?? []), ...(removed.has(index) ? [] : [inner(item, index)])])
      .concat(added.get(items.length) ?? []);
  }
  const members = new Map(Object.entries(recordOf(result)));
  for (const [key, own] of below) {
    const changed = inner(members.get(String(key)), key);
    const rename = own.find((change) => change.kind === "rename" && change.path.length === depth + 1);
    if (rename?.kind === "rename") members.set(rename.name, changed).delete(String(key));
    else members.set(String(key), changed);
  }
  return Object.fromEntries(members);
}

/**
 * Deep equality with two allowances: an emptied YAML block list reads as null, and an undefined field is not written.
 */
function sameMeaning(read: unknown, expected: unknown): boolean {
  if (Object.is(read, expected)) return true;
  if (Array.isArray(expected)) {
    const items = read ?? [];
    return (
      Array.isArray(items) &&
      items.length === expected.length &&
      items.every((item, index) => sameMeaning(item, expected[index]))
    );
  }
  if (!isRecord(expected) || !isRecord(read)) return false;
  const keys = Object.keys(expected).filter((key) => expected[key] !== undefined);
  return keys.length === Object.keys(read).length && keys.every((key) => sameMeaning(read[key], expected[key]));
}
