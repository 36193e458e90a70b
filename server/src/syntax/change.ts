// Turns a change of meaning into the smallest text edits, so that comments, quotes and line ends survive.

import { entryEdits, type Plan } from "./entry-edits";
import { addTo, remembered } from "./groups";
import { parseJsonOrYaml } from "./json-or-yaml";
import { changedValue, sameMeaning } from "./meaning";
import { layoutOf, type Value } from "./spelling";
import { applyEdits, byPlace, type TextEdit } from "./text";
import {
  memberAt,
  nodeAt,
  parses,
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
  | { readonly kind: "add"; readonly list: Path; readonly items: readonly Value[]; readonly index?: number };

/** Undefined where the document does not parse, or where the edits would change more than was asked. */
export function editsFor(document: Document, changes: readonly Change[]): TextEdit[] | undefined {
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
        for (const value of change.items) addTo(planOf(node).added, index, { value });
      } else if (change.items.length > 0) creations.push(change);
    } else if (change.kind === "remove") {
      if (node?.kind !== "array") return undefined;
      for (const index of change.indexes) if (index < node.items.length) planOf(node).removed.add(index);
    } else {
      const [parent, member] = [nodeAt(root, path.slice(0, -1)), memberAt(root, path)];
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
    if (written.size === written.add(JSON.stringify(at)).size) continue;
    const value = valueAt(created, at) as Value;
    if (path.slice(depth).some((step) => typeof step === "number")) return undefined;
    if (whole) edits.push(...valueEdits(document, layout, at, value));
    else if (holder?.kind === "object" && typeof key === "string") {
      addTo(planOf(holder).added, placeIn(holder, change), { key, value });
    } else return undefined;
  }
  // A container can end where its last child does, whose additions then come first.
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
