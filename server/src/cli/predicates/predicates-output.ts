// The output formats of plumbline predicates. Each streams, so that only one file is in memory.

import type { Snapshot } from "../../core/snapshot";
import {
  factsAt,
  formatDuration,
  lazyContent,
  resultOf,
  rowAt,
  sizeOf,
  textKeyOf,
  type ChosenEntries,
  type EntryRow,
  type ResultTable,
} from "../../predicates";
import { shortName } from "../../predicates/view-data";
import { remembered } from "../../base/groups";
import { linesOf } from "../../syntax/lines";
import type { SourceFile } from "../../syntax/source";
import { count, oneLine } from "../../base/quote";
import { csvLine } from "../csv";
import type { LineRange } from "../rows";
import { shown } from "../targets";
import { colors, CommandError, inertInLogs, jsonWithList } from "../terminal";

type FilePlace = Pick<LineRange, "file" | "line" | "column">;

interface Occurrence {
  readonly place: FilePlace;
  readonly row: EntryRow;
}

interface PlacedPredicate extends Occurrence {
  readonly predicate: string;
  /** With --against, the entry of the other set. */
  readonly other?: Occurrence;
}

interface Backends {
  readonly backends: readonly string[];
  readonly otherBackends?: readonly string[];
}

type Counterparts = (row: EntryRow) => Occurrence | undefined;

export const entryFormats = { text, json, csv };

export function* listedEntries(
  snapshot: Snapshot,
  chosen: readonly ChosenEntries[],
  counterparts?: Counterparts,
): Generator<PlacedPredicate> {
  for (const { table, indexes } of chosen) {
    const content = lazyContent(snapshot, table);
    for (const index of indexes) {
      const row = rowAt(table, index);
      const { predicate = "" } = factsAt(content(), row);
      const place = placeOf(content().file, row);
      if (textKeyOf(predicate) !== row.textKey)
        throw new CommandError(`${place.file} changed while it was being read.`);
      yield { place, predicate, row, other: counterparts?.(row) };
    }
  }
}

/** Looks up an entry's counterpart. A file of the other set is read once, for the places of all its entries. */
export function counterpartsOf(
  snapshot: Snapshot,
  counterpartOf: (row: EntryRow) => EntryRow | undefined,
): Counterparts {
  const places = new Map<ResultTable, FilePlace[]>();
  const placesIn = (table: ResultTable): FilePlace[] => {
    const { file } = lazyContent(snapshot, table)();
    return Array.from({ length: sizeOf(table) }, (_, index) => placeOf(file, rowAt(table, index)));
  };
  return (own) => {
    const row = counterpartOf(own);
    const place = row && remembered(places, row.table, () => placesIn(row.table))[row.index];
    return place && { place, row };
  };
}

function placeOf(file: SourceFile, { table, start }: EntryRow): FilePlace {
  const { line, character } = linesOf(file).positionAt(start);
  return { file: shown(table.path), line: line + 1, column: character + 1 };
}

function* text(entries: Iterable<PlacedPredicate>, { backends, otherBackends = [] }: Backends): Generator<string> {
  const areDistinct = [backends, otherBackends].every((names) => new Set(names.map(shortName)).size === names.length);
  const brief = areDistinct ? shortName : String;
  const heading = ({ place: { file, line, column }, row }: Occurrence, all: readonly string[]): string => {
    const results = row.results.map(({ backend, answer, timeNs, hasOwnTime }) =>
      [brief(backend), answer, ...(hasOwnTime ? [formatDuration(timeNs)] : [])].join(" "),
    );
    for (const backend of all) if (!resultOf(row, backend)) results.push(`${brief(backend)} not run`);
    return `${colors.bold(inertInLogs(`${file}:${line}:${column}`))}: ${inertInLogs(results.join(", "))}\n`;
  };
  let total = 0;
  for (const entry of entries) {
    yield heading(entry, backends);
    if (entry.other) yield `  against ${heading(entry.other, otherBackends)}`;
    yield `  ${inertInLogs(oneLine(entry.predicate, Infinity))}\n`;
    total++;
  }
  yield `${count(total, "predicate")}.\n`;
}

function json(entries: Iterable<PlacedPredicate>): Iterable<string> {
  const fields = ({ place, row }: Occurrence, predicate?: string): object => {
    const results = row.results.map(({ backend, answer, timeNs, hasOwnTime, timeoutNs }): [string, object] => [
      backend,
      { answer, timeNs: hasOwnTime ? timeNs : null, timeoutNs },
    ]);
    const { machine, formalism, version } = row;
    return {
      ...place,
      machine,
      formalism: formalism || null,
      probcli: version || null,
      predicate,
      results: Object.fromEntries(results),
    };
  };
  return jsonWithList('{"predicates": ', entries, "}", (entry) => ({
    ...fields(entry, entry.predicate),
    against: entry.other && fields(entry.other),
  }));
}

function* csv(entries: Iterable<PlacedPredicate>, { backends, otherBackends }: Backends): Generator<string> {
  const headings = (names: readonly string[]): string[] =>
    names.flatMap((backend) => ["answer", "timeNs", "timeoutNs"].map((field) => `${backend} ${field}`));
  const cells = (row: EntryRow, names: readonly string[]): (string | number | undefined)[] =>
    names.flatMap((name) => {
      const { answer, timeNs, hasOwnTime, timeoutNs } = resultOf(row, name) ?? {};
      return [answer, hasOwnTime ? timeNs : undefined, Number.isNaN(timeoutNs) ? undefined : timeoutNs];
    });
  const where = ["file", "line", "column"] as const;
  const against = otherBackends ? [...where, ...headings(otherBackends)].map((name) => `against ${name}`) : [];
  yield csvLine([...where, "machine", "formalism", "probcli", "predicate", ...headings(backends), ...against]);
  for (const { place, predicate, row, other } of entries) {
    yield csvLine([
      ...where.map((key) => place[key]),
      ...[row.machine, row.formalism, row.version, predicate],
      ...cells(row, backends),
      ...(other ? [...where.map((key) => other.place[key]), ...cells(other.row, otherBackends ?? [])] : []),
    ]);
  }
}
