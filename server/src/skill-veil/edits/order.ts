// Waivers and baseline entries stand in order of path, so that changes to different skills touch different lines and
// merge. Overrides are never sorted, because the later of two wins.

import type { Change } from "../../syntax/change";
import { byText, groupBy } from "../../base/groups";
import type { Sorting } from "../../syntax/sorting";
import type { Entry } from "../../syntax/spelling";
import { lastAtOrBefore } from "../../syntax/text";
import { itemsOf, recordOf, stringOf } from "../../syntax/tree";

export function byPath(listKey: string): Sorting {
  return { list: [listKey], keyOf: pathKeyOf };
}

/**
 * Adds each entry at its place among those of the file's `value`. In a file that is not in order, the search still
 * leads different paths to different places.
 */
export function insertions(value: unknown, listKey: string, entries: readonly Entry[]): Change[] {
  const known = itemsOf(recordOf(value)[listKey]);
  const sorted = entries.map((entry) => ({ entry, key: pathKeyOf(entry.value) })).sort((a, b) => byText(a.key, b.key));
  return [...groupBy(sorted, ({ key }) => lastAtOrBefore(known, key, pathKeyOf) + 1)].map(([index, own]) => ({
    kind: "add",
    list: [listKey],
    index,
    items: own.map(({ entry }) => entry.value),
    lines: own.map(({ entry }) => entry.lines),
  }));
}

/** Entries without a path come first. */
function pathKeyOf(item: unknown): string {
  const path = (stringOf(recordOf(item).artifact_path) ?? "").replaceAll("\\", "/");
  return path.startsWith("./") ? path.slice(2) : path;
}
