// Turns changes of meaning into edits of a file.

import { editsFor, type Change } from "../syntax/change";
import { groupBy } from "../base/groups";
import { spanInFile, type Region } from "../syntax/region";
import type { SourceFile } from "../syntax/source";
import { parses, repeatedKeys } from "../syntax/tree";
import { childOf, nameOf } from "./paths";
import { configAt } from "./projects";
import type { Action, Diagnostic, FileEdit, Refusal } from "./results";
import type { Fix } from "./rule";
import type { Snapshot } from "./snapshot";

export function editOf(region: Region, changes: readonly Change[]): FileEdit | Refusal {
  if (region.whyUnwritable) return { refusal: region.whyUnwritable };
  const { file, document } = region;
  const edits = editsFor(document, changes);
  if (edits) return { file, edits: edits.map((edit) => ({ ...spanInFile(region, edit), text: edit.text })) };
  const name = nameOf(file.path);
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

/** Turns a rule off in a project's plumbline.json. */
export function turnOffRule(snapshot: Snapshot, root: string, code: string): Action {
  const edit: Action["edit"] = () => {
    const [config, path] = [configAt(snapshot, root), childOf(root, "plumbline.json")];
    if (config) return editOf(config, [{ kind: "set", path: ["rules", code], value: "off" }]);
    if (snapshot.kind(path)) return { refusal: "plumbline.json cannot be read. Mend it first." };
    const text = `${JSON.stringify({ rules: { [code]: "off" } }, null, 2)}\n`;
    return { file: { path, text: "", encoding: "utf-8" }, edits: [{ start: 0, end: 0, text }], create: true };
  };
  return { title: `Turn off ${code} for this project`, safe: false, size: 1, edit };
}

/**
 * The fixes that may be applied without a look. A document's are made as one, because neighbouring removals share
 * their commas.
 */
export function safeEditOf(file: SourceFile, diagnostics: readonly Diagnostic[]): FileEdit | undefined {
  const fixes = diagnostics.flatMap((diagnostic) => diagnostic.safeFix?.() ?? []);
  const ofText = fixes.filter((fix) => "edits" in fix);
  const ofValues = fixes.filter((fix) => "region" in fix);
  const edits = [...groupBy(ofValues, ({ region }) => region)]
    .flatMap(([region, own]) => {
      // A document with a repeated key is not fixed, because it is unclear which of the values is meant.
      if (repeatedKeys(region.document).length > 0) return [];
      const changes = own.flatMap((fix) => fix.changes);
      const edit = editOf(region, changes);
      return "edits" in edit ? edit.edits : [];
    })
    .concat(ofText.flatMap((fix) => fix.edits));
  if (ofText.some(({ dropsMark }) => dropsMark)) return { file: { ...file, encoding: "utf-8" }, edits };
  return edits.length > 0 ? { file, edits } : undefined;
}
