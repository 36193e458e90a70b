// Finds the part of a database that an offset is in, without reading the rest.

import { excerptOf, type Excerpt } from "../schema/excerpt";
import type { Schema } from "../schema/schema";
import type { Region } from "../syntax/region";
import { megabyte } from "../syntax/source";
import { covers, lastAtOrBefore, type Span } from "../syntax/text";
import {
  databaseSchema,
  entrySchema,
  entrySpan,
  type Database,
  type MachineHeader,
  type PlacedMachine,
} from "./database";
import { regionOf } from "./regions";

export function machineAt(
  { machines, machineStarts }: Database,
  offset: number,
): (PlacedMachine & { index: number; entry: number }) | undefined {
  const index = lastAtOrBefore(machineStarts, offset, (start) => start);
  const [machine, start = 0] = [machines[index], machineStarts[index]];
  return (
    machine && { machine, start, index, entry: lastAtOrBefore(machine.entryStarts, offset - start, (each) => each) }
  );
}

/** Its index counts through the whole file. */
export function entryAt(
  database: Database,
  offset: number,
): { header: MachineHeader; span: Span; index: number } | undefined {
  const placed = machineAt(database, offset);
  const span = placed && placed.entry >= 0 && entrySpan(placed, placed.entry);
  if (!span || !covers(span, offset)) return undefined;
  const earlier = database.machines.slice(0, placed.index).reduce((sum, { entries }) => sum + entries.length, 0);
  return { header: placed.machine.header, span, index: earlier + placed.entry };
}

/** The record at an offset, and that offset within its document. */
export function focusAt(
  database: Database,
  offset: number,
): { region: Region; schema: Schema; offset: number } | undefined {
  const placed = machineAt(database, offset);
  if (!placed) return undefined;
  const { file } = database;
  const span = entrySpan(placed, placed.entry);
  if (placed.entry >= 0 && covers(span, offset))
    return { region: regionOf(file, placed, placed.entry), schema: entrySchema, offset: offset - span.start };
  const { list, length } = placed.machine;
  const inner = offset - placed.start;
  if (length === Infinity || inner > length || (inner > list.start && inner < list.end)) return undefined;
  const skipped = inner > list.start ? list.end - list.start : 0;
  return { region: regionOf(file, placed), schema: databaseSchema, offset: 1 + inner - skipped };
}

/** Works where the text at the offset is half typed, and so belongs to no record. */
export function excerptAt(database: Database, offset: number): Excerpt | undefined {
  const { text } = database.file;
  const placed = machineAt(database, offset);
  const inList = placed && placed.entry >= 0;
  const resume = inList ? entrySpan(placed, placed.entry).start : (placed?.start ?? 0);
  if (offset - resume > megabyte) return undefined;
  const opening = placed ? `{${inList ? text.slice(placed.start, placed.start + placed.machine.list.start) : ""}` : "";
  return excerptOf(text, opening, {
    start: resume,
    end: Math.max(offset, inList ? entrySpan(placed, placed.entry).end : 0),
  });
}
