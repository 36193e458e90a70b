// A document that is a whole file or a part of one, and places within it.
import type { SourceFile } from "./source";
import type { Span } from "./text";
import { memberAt, nodeAt, type Document, type Path } from "./tree";

export interface Region {
  readonly file: SourceFile;
  readonly document: Document;
  /** Why it must not be edited, though it parses. */
  readonly whyUnwritable?: string;
  /** Turns an offset in the document into one in the file. Absent where they are the same. */
  inFile?(offset: number): number;
}

export interface Place {
  readonly at: Path | Span;
  /** Marks less than the whole value. "head" is the key of an object or list, or else its first line or bracket. */
  readonly part?: "key" | "head";
  readonly region?: Region;
}

export function spanInFile(region: Region, { start, end }: Span): Span {
  return region.inFile ? { start: region.inFile(start), end: region.inFile(end) } : { start, end };
}

export function spanOf(region: Region, at: Path | Span, part?: Place["part"]): Span {
  return spanInFile(region, "start" in at ? at : find(region.document, at, part));
}

function find(document: Document, path: Path, part: Place["part"]): Span {
  const node = nodeAt(document.root, path);
  if (!node) return path.length > 0 ? find(document, path.slice(0, -1), "head") : { start: 0, end: 0 };
  // A value that was left out has no text to mark.
  if (!part && node.start < node.end) return node;
  const key = memberAt(document.root, path)?.key;
  if (key || node.kind === "scalar") return key ?? node;
  const first = node.kind === "object" && node.block ? node.members[0] : undefined;
  return first ? { start: first.key.start, end: first.value.end } : { start: node.start, end: node.start + 1 };
}
