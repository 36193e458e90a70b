// A file as the analysis receives it, and the limits on what it reads.

import type { Lines, Text, Unchanged } from "./text";

export type Encoding = "utf-8" | "utf-8-bom" | "utf-16" | "invalid";

export interface SourceFile {
  /** Absolute, with forward slashes. */
  readonly path: string;
  /** Without a byte-order mark. */
  readonly text: Text;
  readonly encoding: Encoding;
  /** Why the file could not be read. The text then holds at most its beginning. */
  readonly failure?: string;
  /** Given by an editor buffer, which keeps its lines up to date cheaply. */
  readonly lines?: Lines;
  /** Given by an editor buffer: what each of its edits left alone, and how many of them this text has seen. */
  readonly history?: { readonly edits: readonly Unchanged[]; readonly seen: number };
}

/**
 * How much at either end the edits between two versions left alone. Undefined unless both are of the same open
 * document.
 */
export function unchangedBetween(earlier: SourceFile, later: SourceFile): Unchanged | undefined {
  if (!later.history || earlier.history?.edits !== later.history.edits) return undefined;
  const { length } = later.text;
  return later.history.edits
    .slice(earlier.history.seen, later.history.seen)
    .reduce((a, b) => ({ head: Math.min(a.head, b.head), tail: Math.min(a.tail, b.tail) }), {
      head: length,
      tail: length,
    });
}

export const megabyte = 1 << 20;

export const limits = {
  databaseSize: 2048 * megabyte,
  reportSize: 500 * megabyte,
  jsonSize: 100 * megabyte,
  yamlSize: 32 * megabyte,
  scannedFileSize: 32 * megabyte,
  agentFileSize: 128 * megabyte,
  recordSize: 32 * megabyte,
  nesting: 128,
  aliasedNodes: 1_000_000,
} as const;

export function pastSizeLimit(what: string, limit: number): string {
  return `${what} is larger than the limit of ${limit / megabyte} MB.`;
}

export const pastNestingLimit = `The file nests deeper than the limit of ${limits.nesting} levels.`;

export const pastRecordLimit = pastSizeLimit("This record", limits.recordSize);
/** The messages on JSON that may be valid, but is too large or too deep. */
export const pastLimits = [pastNestingLimit, pastRecordLimit];

export function unread(path: string, failure: string): SourceFile {
  return { path, text: "", encoding: "utf-8", failure };
}
