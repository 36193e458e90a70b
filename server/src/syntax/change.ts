// Turns a change of meaning into the smallest text edits, so that comments, quotes and line ends survive.
import { isDeepStrictEqual } from "node:util";
import { insertItem, removeItems } from "./list-edits";
import { doubleQuoted, yamlScalar, type Fields, type Scalar } from "./spelling";
import { applyEdits, type TextEdit } from "./text";
import { isRecord, itemsOf, memberAt, nodeAt, parses, recordOf, valueAt, type Document, type Path } from "./tree";
import { reparseYaml } from "./yaml-reparse";

export type Change =
  | { readonly kind: "set"; readonly path: Path; readonly value: Scalar }
  | { readonly kind: "rename"; readonly path: Path; readonly name: string }
  | { readonly kind: "remove"; readonly list: Path; readonly indexes: readonly number[] }
  | { readonly kind: "insert"; readonly list: string; readonly index: number; readonly fields: Fields };

/** Undefined where the document does not parse, or where the edits would change more than was asked. */
export function editsFor(document: Document, changes: readonly Change[]): TextEdit[] | undefined {
  if (!parses(document)) return undefined;
  const edits: TextEdit[] = [];
  for (const change of changes) {
    const some = editsOfOne(document, change);
    if (!some) return undefined;
    for (const edit of some) edits.push(edit);
  }
  return document.syntax === "json" || meansWhatWasAsked(document, changes, edits) ? edits : undefined;
}

function editsOfOne(document: Document, change: Change): TextEdit[] | undefined {
  if (change.kind === "insert") return insertItem(document, change.list, change.index, change.fields);
  if (change.kind === "remove") return removeItems(document, change.list, new Set(change.indexes));
  const span = change.kind === "set" ? nodeAt(document.root, change.path) : memberAt(document.root, change.path)?.key;
  if (!span) return undefined;
  const value = change.kind === "set" ? change.value : change.name;
  const spelled = document.syntax === "json" ? doubleQuoted(value) : yamlScalar(value, document.text[span.start]);
  return [
    {
      start: span.start,
      end: span.end,
      text: document.text[span.start - 1] === ":" && span.start === span.end ? ` ${spelled}` : spelled,
    },
  ];
}

/** In YAML an anchor can carry an edit to other entries, so the result is read back. */
function meansWhatWasAsked(document: Document, changes: readonly Change[], edits: readonly TextEdit[]): boolean {
  const edited = reparseYaml(document, applyEdits(document.text, edits));
  const expected: unknown = structuredClone(document.value ?? {});
  for (const change of changes) applyToValue(expected, change);
  return parses(edited) && isDeepStrictEqual(withoutEmptyLists(edited.value), withoutEmptyLists(expected));
}

function applyToValue(root: unknown, change: Change): void {
  if (change.kind === "insert") {
    const item: unknown = JSON.parse(JSON.stringify(change.fields));
    recordOf(root)[change.list] = itemsOf(valueAt(root, [change.list])).toSpliced(change.index, 0, item);
    return;
  }
  const path = change.kind === "remove" ? change.list : change.path;
  const parent = valueAt(root, path.slice(0, -1)) as Record<string | number, unknown>;
  const key = path.at(-1) ?? "";
  if (change.kind === "set") parent[key] = change.value;
  else if (change.kind === "remove") {
    const removed = new Set(change.indexes);
    parent[key] = itemsOf(parent[key]).filter((_, index) => !removed.has(index));
  } else {
    parent[change.name] = parent[key];
    delete parent[key];
  }
}

/** A block list that loses its last item reads as null. */
function withoutEmptyLists(value: unknown): unknown {
  if (!isRecord(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, inner]) => [key, isDeepStrictEqual(inner, []) ? null : inner]),
  );
}
