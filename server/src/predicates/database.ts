// A predicate database as a list of small records. It never becomes one tree, and a record keeps no text.
import schema from "../../../schemas/predicates.schema.json";
import type { RuleProblem } from "../core/rule";
import type { Schema } from "../schema/schema";
import type { SourceFile } from "../syntax/source";
import type { Span } from "../syntax/text";
import type { SyntaxFault } from "../syntax/tree";

export const databaseFormatNames = ["predicates", "pdump"] as const;
export type DatabaseFormatName = (typeof databaseFormatNames)[number];

export function isDatabaseFormat(name: string | undefined): name is DatabaseFormatName {
  return databaseFormatNames.some((known) => known === name);
}

export const listKey = "gathered-predicates";
export const databaseSchema: Schema = schema;
export const entrySchema: Schema = schema.additionalProperties.properties[listKey].items;

export interface PredicateEntry {
  readonly length: number;
  /** 52 bits of the predicate's hash, or NaN. Among a million texts, the chance that any two share them is one in ten thousand. */
  readonly textKey: number;
  readonly remarks: readonly RuleProblem[];
}

/** A machine's key and fields, without its entries. */
export interface HeaderFacts {
  readonly path: string;
  readonly sha512?: string;
  readonly formalism?: string;
  /** The first field that NeuroB needs before the list, and that comes after it. */
  readonly lateKey?: string;
}

/** Equal ones are shared. */
export interface MachineHeader extends HeaderFacts {
  readonly remarks: readonly RuleProblem[];
}

/** One top-level member, or the lines under one `#source:` of a dump. Its offsets count from its own start, so an edit above leaves it as it is. */
export interface Machine {
  /** Infinity for the machine that holds the syntax error. */
  readonly length: number;
  readonly header: MachineHeader;
  /** What lies between the list's brackets; empty where there is no list. */
  readonly list: Span;
  readonly entries: readonly PredicateEntry[];
  readonly entryStarts: readonly number[];
}

/** Lines of a dump that are wrong in one way. Records of them all would take hundreds of times the file's size. */
export interface BadLines {
  count: number;
  readonly first: Span[];
}

export interface Database {
  readonly format: DatabaseFormatName;
  readonly file: SourceFile;
  readonly machines: readonly Machine[];
  readonly machineStarts: readonly number[];
  /** Reading stops at the first, as NeuroB's does. */
  readonly fault: SyntaxFault | undefined;
  /** Only a dump has these two. The malformed lines are by their message. */
  readonly malformed?: ReadonlyMap<string, BadLines>;
  readonly blank?: BadLines;
}

export interface PlacedMachine {
  readonly machine: Machine;
  readonly start: number;
}

export function* machinesOf({ machines, machineStarts }: Database): Generator<PlacedMachine> {
  for (const [index, machine] of machines.entries()) yield { machine, start: machineStarts[index] ?? 0 };
}

export function entrySpan({ machine, start }: PlacedMachine, index: number): Span {
  const entryStart = start + (machine.entryStarts[index] ?? 0);
  return { start: entryStart, end: entryStart + (machine.entries[index]?.length ?? 0) };
}

/** The machine as a database of its own, with an empty list. */
export function headerText(
  file: SourceFile,
  start: number,
  { list, length }: Pick<Machine, "list" | "length">,
): string {
  return `{${file.text.slice(start, start + list.start)}${file.text.slice(start + list.end, start + length)}}`;
}
