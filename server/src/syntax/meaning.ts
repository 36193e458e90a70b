// What changes make of a plain value, against which the edits of a text are checked.

import type { Change } from "./change";
import { addTo, remembered } from "./groups";
import type { Value } from "./spelling";
import { isRecord, itemsOf, recordOf } from "./tree";

/** Shares whatever the changes leave alone. */
export function changedValue(value: unknown, changes: readonly Change[], depth = 0): unknown {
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

/** A block list that loses its last item reads as null, and an undefined field is not written. */
export function sameMeaning(read: unknown, expected: unknown): boolean {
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
