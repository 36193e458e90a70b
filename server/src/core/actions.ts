// Turns changes of meaning into edits of a file.

import { editsFor, type Change } from "../syntax/change";
import { spanInFile, type Region } from "../syntax/region";
import { parses } from "../syntax/tree";
import type { Action, FileEdit, Refusal } from "./results";
import type { Fix } from "./rule";

export function editOf(region: Region, changes: readonly Change[]): FileEdit | Refusal {
  const { file, document } = region;
  const edits = editsFor(document, changes);
  if (edits) return { file, edits: edits.map((edit) => ({ ...spanInFile(region, edit), text: edit.text })) };
  const name = file.path.split("/").at(-1);
  return {
    refusal: parses(document)
      ? `${name} cannot be edited here without changing other values.`
      : `${name} does not parse. Mend it first.`,
  };
}

export function actionOf(region: Region, { title, safety, changes }: Fix): Action {
  const size = changes.reduce((sum, change) => sum + (change.kind === "remove" ? change.indexes.length : 1), 0);
  return { title, safe: safety === "safe", size, edit: () => editOf(region, changes) };
}
