// Parses one record of a database again, when a span or a value in it is needed.

import type { Region } from "../syntax/region";
import type { SourceFile } from "../syntax/source";
import type { Document } from "../syntax/tree";
import { entrySpan, headerText, type PlacedMachine } from "./database";
import { parseRecord } from "./raw-tabs";

/** Without the index of an entry, the document is a database of this one machine, with an empty list. */
export function regionOf(file: SourceFile, placed: PlacedMachine, index?: number): Region {
  return new RecordRegion(file, placed, index);
}

/** Keeps only the latest document: 100,000 diagnostics must not each hold a record's tree. */
let latest: { region: Region; document: Document } | undefined;

class RecordRegion implements Region {
  constructor(
    readonly file: SourceFile,
    private readonly placed: PlacedMachine,
    private readonly index: number | undefined,
  ) {}

  get document(): Document {
    if (latest?.region === this) return latest.document;
    const { file, placed, index } = this;
    const span = index === undefined ? undefined : entrySpan(placed, index);
    const text = span ? file.text.slice(span.start, span.end) : headerText(file, placed.start, placed.machine);
    return (latest = { region: this, document: parseRecord(text) }).document;
  }

  inFile(offset: number): number {
    if (this.index !== undefined) return entrySpan(this.placed, this.index).start + offset;
    const { start, machine } = this.placed;
    return start + offset - 1 + (offset - 1 > machine.list.start ? machine.list.end - machine.list.start : 0);
  }
}
