// What JSON databases and dumps have in common: both are read into records, and an entry is read again when needed.

import type { Span } from "../syntax/text";
import type { Database } from "./database";
import { readLine } from "./dump/line";
import { readDump } from "./dump/read";
import { parseRecord } from "./raw-tabs";
import { readDatabase } from "./read";
import { factsOf, type EntryFacts } from "./records";
import { usualEntryAt } from "./usual-entry";

/** Enough of a database to read an entry again. */
export type Content = Pick<Database, "format" | "file">;

export const readers = { predicates: readDatabase, pdump: readDump };

const longestUsual = 1 << 16;

export function factsAt({ format, file }: Content, { start, end }: Span): EntryFacts {
  const text = file.text.slice(start, end);
  if (format === "predicates")
    return (text.length < longestUsual ? usualEntryAt(text, 0) : undefined) ?? factsOf(parseRecord(text).value);
  const read = readLine(text);
  return "message" in read ? { results: [] } : read;
}
