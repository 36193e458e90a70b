// The entries of a set of files, as objects that exist only while they are looked at.

import { folderOf, relativeTo } from "../../core/paths";
import type { Steps } from "../../base/steps";
import { remembered } from "../../base/groups";
import type { Span } from "../../syntax/text";
import { answerOrder, solvingAnswers, type EntryGrouping } from "../view-data";
import { entryWidth, resultWidth, type ResultTable } from "./table";

export interface ResultSet {
  readonly tables: readonly ResultTable[];
  /** Files are named from here. */
  readonly base: string;
}

export interface CountedResult {
  readonly backend: string;
  readonly answer: string;
  /** Its index in `answerOrder`. */
  readonly answerIndex: number;
  readonly solved: boolean;
  /** For a timeout without a time of its own, the timeout. NaN is unknown. */
  readonly timeNs: number;
  readonly hasOwnTime: boolean;
  readonly timeoutNs: number;
}

export interface EntryRow extends Span {
  readonly table: ResultTable;
  readonly index: number;
  readonly machine: string;
  /** This and the version are empty where the file does not say. */
  readonly formalism: string;
  readonly version: string;
  readonly textKey: number;
  readonly results: readonly CountedResult[];
  /** The least time of a backend that solved it. Infinity where none did. */
  readonly bestNs: number;
}

const entriesPerStep = 2000;

type Writable<T> = { -readonly [Key in keyof T]: T[Key] };
type RowToFill = Writable<Omit<EntryRow, "results">> & { results: Writable<CountedResult>[] };

/** Leaves out the records that hold no predicate. One row object serves for all, so `visit` must not keep it. */
export function* eachRow({ tables }: Pick<ResultSet, "tables">, visit: (row: EntryRow) => void): Steps<void> {
  let seen = 0;
  const row = blankRow();
  for (const [position, table] of tables.entries()) {
    const size = sizeOf(table);
    for (let index = 0; index < size; index++) {
      filled(row, table, index);
      if (!Number.isNaN(row.textKey)) visit(row);
      if (++seen % entriesPerStep === 0) yield (position + index / size) / tables.length;
    }
  }
}

export function rowAt(table: ResultTable, index: number): EntryRow {
  return filled(blankRow(), table, index);
}

function filled(row: RowToFill, table: ResultTable, index: number): RowToFill {
  const { entries, results: numbers, names } = table;
  const at = index * entryWidth;
  const first = entries[at + 6] as number;
  const last = at + entryWidth < entries.length ? (entries[at + entryWidth + 6] as number) : numbers.length;
  const { results } = row;
  while (results.length * resultWidth > last - first) results.pop();
  while (results.length * resultWidth < last - first) results.push(blankResult());
  row.bestNs = Infinity;
  let from = first | 0;
  for (const result of results) {
    result.backend = names[numbers[from] as number] as string;
    result.answerIndex = (numbers[from + 1] as number) | 0;
    result.answer = answerOrder[result.answerIndex] as string;
    result.solved = result.answerIndex < solvingAnswers.length;
    result.timeoutNs = numbers[from + 3] as number;
    result.hasOwnTime = !Number.isNaN(numbers[from + 2]);
    result.timeNs = result.hasOwnTime ? (numbers[from + 2] as number) : result.timeoutNs;
    if (result.solved && result.timeNs < row.bestNs) row.bestNs = result.timeNs;
    from += resultWidth;
  }
  row.table = table;
  row.index = index;
  row.start = entries[at] as number;
  row.end = entries[at + 1] as number;
  row.machine = names[entries[at + 2] as number] as string;
  row.formalism = names[entries[at + 3] as number] as string;
  row.version = names[entries[at + 4] as number] as string;
  row.textKey = entries[at + 5] as number;
  return row;
}

/** `filled` sets every other field. */
function blankRow(): RowToFill {
  return { results: [] } as Partial<RowToFill> as RowToFill;
}

function blankResult(): Writable<CountedResult> {
  return { backend: "", answer: "", answerIndex: 0, solved: false, timeNs: NaN, hasOwnTime: false, timeoutNs: NaN };
}

/** This and the next count the records without a predicate too. */
export function sizeOf({ entries }: ResultTable): number {
  return entries.length / entryWidth;
}

export function recordCount({ tables }: Pick<ResultSet, "tables">): number {
  return tables.reduce((sum, table) => sum + sizeOf(table), 0);
}

export function hasPredicates(table: ResultTable): boolean {
  for (let index = 0; index < sizeOf(table); index++) if (!Number.isNaN(rowAt(table, index).textKey)) return true;
  return false;
}

export function resultOf({ results }: EntryRow, backend: string): CountedResult | undefined {
  return results.find((result) => result.backend === backend);
}

export function isSolvedAlone({ results }: EntryRow, result: CountedResult): boolean {
  return result.solved && results.every((other) => other === result || !other.solved);
}

/** More backends gave the opposite answer. In a tie, neither side is outvoted. */
export function isOutvoted(row: EntryRow, { answer }: CountedResult): boolean {
  const opposite = answer === "VALID" ? "INVALID" : answer === "INVALID" ? "VALID" : undefined;
  return opposite !== undefined && votesFor(row, opposite) > votesFor(row, answer);
}

export function votesFor({ results }: EntryRow, answer: string): number {
  return results.reduce((votes, result) => votes + Number(result.answer === answer), 0);
}

/** Solved, but only after its timeout. */
export function isLate({ solved, timeNs, timeoutNs }: CountedResult): boolean {
  return solved && timeNs > timeoutNs;
}

/** A tie counts for each. */
export function isFastest({ bestNs }: EntryRow, { solved, timeNs }: CountedResult): boolean {
  return solved && timeNs === bestNs;
}

/** Gives the function that names a row's group. */
export function grouperOf({ base }: ResultSet, by: EntryGrouping): (row: EntryRow) => string {
  const folders = new Map<ResultTable, string>();
  const timeouts = new Map<number, string>();
  const timeoutOf = ({ timeoutNs }: CountedResult): string =>
    remembered(timeouts, timeoutNs, () => timeoutName(timeoutNs));
  const groupers: Record<EntryGrouping, (row: EntryRow) => string> = {
    formalism: ({ formalism }) => formalism,
    machine: ({ machine }) => machine,
    probcli: ({ version }) => version,
    folder: ({ table }) => remembered(folders, table, () => relativeTo(base, folderOf(table.path)) || "."),
    timeout: ({ results }) => [...new Set(results.map(timeoutOf))].sort().join(", "),
  };
  return (row) => groupers[by](row) || "unknown";
}

/** Exact, so that two timeouts never share a name. */
export function timeoutName(ns: number): string {
  return Number.isNaN(ns) ? "unknown" : `${ns / 1e9} s`;
}
