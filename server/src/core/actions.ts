// Turns changes of meaning into edits of a file.

import { editsFor, type Change } from "../syntax/change";
import { groupBy } from "../base/groups";
import { linesOf } from "../syntax/lines";
import { spanInFile, type Region } from "../syntax/region";
import type { SourceFile } from "../syntax/source";
import { parses, repeatedKeys, type SyntaxFault } from "../syntax/tree";
import { nameOf } from "./paths";
import type { Action, Diagnostic, FileEdit, Refusal } from "./results";
import type { Fix } from "./rule";

export function editOf(region: Region, changes: readonly Change[]): FileEdit | Refusal {
  if (region.whyUnwritable) return { refusal: region.whyUnwritable };
  const { file, document } = region;
  const edits = editsFor(document, changes);
  if (edits) return { file, edits: edits.map((edit) => ({ text: edit.text, ...spanInFile(region, edit) })) };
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

/**
 * The fixes that may be applied without a look. A document's are made as one, because neighbouring removals share
 * their commas.
 */
export function safeEditOf(file: SourceFile, diagnostics: readonly Diagnostic[]): FileEdit | undefined {
  const fixes = diagnostics.flatMap((diagnostic) => diagnostic.safeFixes?.() ?? []);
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

/** A file that does not parse is never rewritten. */
export function refusalOf(file: SourceFile, fault: SyntaxFault | undefined, done: string): Refusal | undefined {
  if (!fault) return undefined;
  const { line, character } = linesOf(file).positionAt(fault.start);
  const place = `line ${line + 1}, column ${character + 1}`;
  return { refusal: `This file cannot be ${done} until its fault at ${place} is mended. ${fault.message}` };
}
