// Writes edits to the disk, keeping each file's encoding and byte-order mark.

import { accessSync, constants, existsSync, mkdirSync } from "node:fs";
import { folderOf } from "../core/paths";
import { boundaryOf } from "../core/projects";
import type { FileEdit } from "../core/results";
import type { Snapshot } from "../core/snapshot";
import { joinedInBatches } from "../base/groups";
import { applyEdits } from "../syntax/text";
import { PagedText } from "./paged-text";
import { realPath, staysWithin } from "./paths";
import { decode, withFile } from "./read";
import { blaming, replaceFiles, WriteConflict, type Replacement } from "./replace";

/** Throws a `WriteFailure`, and writes nothing, where a file leads out of the workspace or has changed since it was read. */
export function writeEdits(snapshot: Snapshot, edits: readonly FileEdit[]): void {
  replaceFiles(edits.map((edit) => blaming(edit.file.path, () => replacementFor(snapshot, edit))));
}

function replacementFor(snapshot: Snapshot, { file, edits, create }: FileEdit): Replacement {
  const { path, encoding } = file;
  if (!staysWithin(boundaryOf(snapshot, folderOf(path)), path))
    throw new Error("it is a link to a file outside the project");
  if (!create) accessSync(path, constants.W_OK);
  const mark = encoding === "utf-8" ? "" : "\ufeff";
  // A database can be longer than the longest string.
  const paged = file.text instanceof PagedText ? file.text : undefined;
  const content = paged && joinedInBatches(paged.edited(edits), mark);
  if (content) return { path: realPath(path), content, isCurrent: () => paged.isCurrent() };
  const text = file.text.slice(0);
  const bytesNow = (): Buffer => withFile(path, (open) => open.bytes(0, open.stats.size));
  const bytes = create ? undefined : bytesNow();
  if (bytes && decode(path, bytes).text !== text) throw new WriteConflict(path);
  if (create) mkdirSync(folderOf(path), { recursive: true });
  const encoded = Buffer.from(mark + applyEdits(text, edits), encoding === "utf-16" ? "utf16le" : "utf8");
  return {
    path: realPath(path),
    content: [bytes?.[0] === 0xfe ? encoded.swap16() : encoded],
    isCurrent: () => (bytes ? bytesNow().equals(bytes) : !existsSync(path)),
  };
}
