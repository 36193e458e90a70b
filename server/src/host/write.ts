// Rewrites a file atomically, keeping its mode and byte-order mark.
import { accessSync, constants } from "node:fs";
import writeFileAtomic from "write-file-atomic";
import { applyEdits, type SourceFile, type TextEdit } from "../analysis";
import { staysWithin } from "./paths";
import { decode, withFile } from "./read";

/** Throws, and writes nothing, where the file leads out of the boundary or has changed since it was read. */
export function rewrite(file: SourceFile, edits: readonly TextEdit[], boundary: string): void {
  if (!staysWithin(boundary, file.path)) throw new Error("it is a link to a file outside the project");
  accessSync(file.path, constants.W_OK);
  const text = file.text.slice(0);
  const bytes = withFile(file.path, (open) => open.bytes(0, open.stats.size));
  if (decode(file.path, bytes).text !== text) throw new Error("it changed while it was being checked");

  const marked = (file.encoding === "utf-8" ? "" : "\ufeff") + applyEdits(text, edits);
  const encoded = Buffer.from(marked, file.encoding === "utf-16" ? "utf16le" : "utf8");
  writeFileAtomic.sync(file.path, bytes[0] === 0xfe ? encoded.swap16() : encoded);
}
