// Gathers the fixes that may be applied without a look.

import type { Change } from "../syntax/change";
import { groupBy } from "../syntax/groups";
import type { TextEdit } from "../syntax/text";
import { repeatedKeys } from "../syntax/tree";
import { editOf } from "./actions";
import type { Diagnostic } from "./results";

/** A document's fixes are made as one, because neighbouring removals share their commas. */
export function safeEdits(diagnostics: readonly Diagnostic[]): TextEdit[] {
  const fixes = diagnostics.flatMap((diagnostic) => diagnostic.safeFix?.() ?? []);
  return [...groupBy(fixes, ({ region }) => region)].flatMap(([region, own]) => {
    // Nobody knows which of a repeated key's values is meant.
    if (repeatedKeys(region.document).length > 0) return [];
    const edit = editOf(region, withRemovalsMerged(own.flatMap(({ changes }) => changes)));
    return "edits" in edit ? edit.edits : [];
  });
}

function withRemovalsMerged(changes: readonly Change[]): Change[] {
  const removals = groupBy(
    changes.filter((change) => change.kind === "remove"),
    ({ list }) => list.join("/"),
  );
  return [
    ...changes.filter(({ kind }) => kind !== "remove"),
    ...[...removals.values()].map((group): Change => ({
      kind: "remove",
      list: group[0]?.list ?? [],
      indexes: group.flatMap(({ indexes }) => indexes),
    })),
  ];
}
