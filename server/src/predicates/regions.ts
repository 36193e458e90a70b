// Parses one record of a database again, when a span or a value in it is needed.

import type { Region } from "../syntax/region";
import type { SourceFile } from "../syntax/source";
import type { Document } from "../syntax/tree";
import { entrySpan, headerText, type PlacedMachine } from "./database";
import { parseRecord } from "./raw-tabs";

export function entryRegion(file: SourceFile, placed: PlacedMachine, index: number): Region {
  const { start, end } = entrySpan(placed, index);
  return new LazyRegion(
    file,
    () => file.text.slice(start, end),
    (offset) => start + offset,
  );
}

/** The document is a database of this one machine, with an empty list. */
export function headerRegion(file: SourceFile, { machine, start }: PlacedMachine): Region {
  const { list } = machine;
  return new LazyRegion(
    file,
    () => headerText(file, start, machine),
    (offset) => start + offset - 1 + (offset - 1 > list.start ? list.end - list.start : 0),
  );
}

/** Keeps only the latest document: 100,000 diagnostics must not each hold a record's tree. */
let latest: { region: Region; document: Document } | undefined;

class LazyRegion implements Region {
  constructor(
    readonly file: SourceFile,
    private readonly text: () => string,
    readonly inFile: (offset: number) => number,
  ) {}

  get document(): Document {
    if (latest?.region !== this) latest = { region: this, document: parseRecord(this.text()) };
    return latest.document;
  }
}
