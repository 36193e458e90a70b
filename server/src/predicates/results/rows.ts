// The entries of a set of files, as objects that exist only while they are looked at.

import { folderOf, relativeTo } from "../../core/paths";
import type { Steps } from "../../core/steps";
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
  /** Like the text's key, but of the machine and the results too. */
  readonly copyKey: number;
  readonly results: readonly CountedResult[];
  /** The least time of a backend that solved it. Infinity where none did. */
  readonly bestNs: number;
}

const entriesPerStep = 2000;

/** Leaves out the records that hold no predicate. */
export function* eachRow({ tables }: Pick<ResultSet, "tables">, visit: (row: EntryRow) => void): Steps<void> {
  let seen = 0;
  for (const [position, table] of tables.entries()) {
    const size = sizeOf(table);
    for (let index = 0; index < size; index++) {
      const row = rowAt(table, index);
      if (!Number.isNaN(row.textKey)) visit(row);
      if (++seen % entriesPerStep === 0) yield (position + index / size) / tables.length;
    }
  }
}

export function rowAt(table: ResultTable, index: number): EntryRow {
  const { entries, names } = table;
  const at = index * entryWidth;
  const resultsEnd = at + entryWidth < entries.length ? (entries[at + entryWidth + 6] as number) : table.results.length;
  const results: CountedResult[] = [];
  for (let from = (entries[at + 6] as number) | 0; from < resultsEnd; from += resultWidth)
    results.push(resultAt(table, from));
  return {
    table,
    index,
    start: entries[at] as number,
    end: entries[at + 1] as number,
    machine: names[entries[at + 2] as number] as string,
    formalism: names[entries[at + 3] as number] as string,
    version: names[entries[at + 4] as number] as string,
    textKey: entries[at + 5] as number,
    copyKey: entries[at + 7] as number,
    results,
    bestNs: results.reduce((best, { solved, timeNs }) => (solved && timeNs < best ? timeNs : best), Infinity),
  };
}

function resultAt({ results, names }: ResultTable, at: number): CountedResult {
  const answerIndex = (results[at + 1] as number) | 0;
  const hasOwnTime = !Number.isNaN(results[at + 2]);
  return {
    backend: names[results[at] as number] as string,
    answer: answerOrder[answerIndex] as string,
    answerIndex,
    solved: answerIndex < solvingAnswers.length,
    timeNs: results[at + (hasOwnTime ? 2 : 3)] as number,
    hasOwnTime,
    timeoutNs: results[at + 3] as number,
  };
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
