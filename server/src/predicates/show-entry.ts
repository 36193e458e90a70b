// One entry as a document of its own, for a file whose line is too long for the editor to draw.

import { subjectAt } from "../core/identify";
import { nameInWorkspace } from "../core/projects";
import type { Location } from "../core/results";
import type { Snapshot } from "../core/snapshot";
import { atOnce } from "../base/steps";
import type { Span } from "../syntax/text";
import { entryAt } from "./cursor";
import type { HeaderFacts } from "./database";
import { entryDocument, languageOf } from "./describe";
import { factsAt, type Content } from "./entries";
import { rowAt, sizeOf } from "./results/rows";
import { contentOf, tableAt, textKeyOf } from "./results/table";
import type { EntryKey } from "./view-data";

export interface ShownEntry extends Location {
  readonly key: EntryKey;
  readonly text: string;
  readonly language: string;
}

export function entryAtOffset(snapshot: Snapshot, path: string, offset: number): ShownEntry | undefined {
  const database = subjectAt(snapshot, path);
  if (database?.format !== "predicates" && database?.format !== "pdump") return undefined;
  const entry = entryAt(database, offset);
  return entry && shownEntry(snapshot, database, entry.span, entry.header, entry.index);
}

/** Undefined where the file no longer holds the predicate, and "unknown" while it does not parse. */
export function entryWithKey(
  snapshot: Snapshot,
  { file, textKey, index }: EntryKey,
): ShownEntry | "unknown" | undefined {
  // An editor can keep a deleted file open.
  if (!snapshot.kind(file) && !file.startsWith("untitled:")) return undefined;
  const table = tableAt(snapshot, file);
  if (table.failure) return "unknown";
  const size = sizeOf(table);
  for (let distance = 0; distance <= Math.max(size, index); distance++) {
    for (const near of [index - distance, index + distance]) {
      const row = near >= 0 && near < size && rowAt(table, near);
      if (!row || row.textKey !== textKey) continue;
      const header = { path: row.machine, formalism: row.formalism };
      return shownEntry(snapshot, atOnce(contentOf(snapshot, file)), { start: row.start, end: row.end }, header, near);
    }
  }
  return undefined;
}

function shownEntry(
  snapshot: Snapshot,
  content: Content,
  span: Span,
  { path, formalism }: HeaderFacts,
  index: number,
): ShownEntry {
  const { file } = content;
  const facts = factsAt(content, span);
  const title = `${nameInWorkspace(snapshot, file.path)}, entry ${(index + 1).toLocaleString("en-US")}`;
  const key = { file: file.path, textKey: textKeyOf(facts.predicate ?? ""), index };
  return { file, span, key, text: entryDocument(facts, title, path, formalism), language: languageOf(formalism) };
}
