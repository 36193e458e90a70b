// The output formats of plumbline predicates. Each streams, so that only one file is in memory.

import type { Snapshot } from "../core/snapshot";
import { EntryReader, formatDuration, rowAt, textKeyOf, type ChosenEntries, type EntryRow } from "../predicates";
import { shortName } from "../predicates/view-data";
import { linesOf } from "../syntax/lines";
import { count, oneLine } from "../syntax/quote";
import { csvLine } from "./csv";
import { shown } from "./targets";
import { colors, CommandError, inertInLogs, jsonWithList } from "./terminal";

interface PlacedPredicate {
  readonly file: string;
  readonly line: number;
  readonly column: number;
  readonly predicate: string;
  readonly row: EntryRow;
}

export const entryFormats = { text, json, csv } satisfies Record<
  string,
  (entries: Iterable<PlacedPredicate>, backends: readonly string[]) => Iterable<string>
>;

export function* listedEntries(snapshot: Snapshot, chosen: readonly ChosenEntries[]): Generator<PlacedPredicate> {
  for (const { table, indexes } of chosen) {
    const [reader, file] = [new EntryReader(snapshot, table), shown(table.path)];
    for (const index of indexes) {
      const row = rowAt(table, index);
      const { predicate = "" } = reader.factsOf(row);
      if (textKeyOf(predicate) !== row.textKey) throw new CommandError(`${file} changed while it was being read.`);
      const { line, character } = linesOf(reader.file).positionAt(row.start);
      yield { file, line: line + 1, column: character + 1, predicate, row };
    }
  }
}

function* text(entries: Iterable<PlacedPredicate>, backends: readonly string[]): Generator<string> {
  const areDistinct = new Set(backends.map(shortName)).size === backends.length;
  let total = 0;
  for (const { file, line, column, predicate, row } of entries) {
    const results = row.results.map(({ backend, answer, timeNs, hasOwnTime }) =>
      [areDistinct ? shortName(backend) : backend, answer, ...(hasOwnTime ? [formatDuration(timeNs)] : [])].join(" "),
    );
    yield `${colors.bold(inertInLogs(`${file}:${line}:${column}`))}: ${inertInLogs(results.join(", "))}\n`;
    yield `  ${inertInLogs(oneLine(predicate, Infinity))}\n`;
    total++;
  }
  yield `${count(total, "predicate")}.\n`;
}

function json(entries: Iterable<PlacedPredicate>): Iterable<string> {
  function* items(): Generator<object> {
    for (const { file, line, column, predicate, row } of entries) {
      const results = row.results.map(({ backend, answer, timeNs, hasOwnTime, timeoutNs }): [string, object] => [
        backend,
        { answer, timeNs: hasOwnTime ? timeNs : null, timeoutNs },
      ]);
      const { machine, formalism, version } = row;
      yield {
        file,
        line,
        column,
        machine,
        formalism: formalism || null,
        probcli: version || null,
        predicate,
        results: Object.fromEntries(results),
      };
    }
  }
  return jsonWithList('{"predicates": ', items(), "}");
}

function* csv(entries: Iterable<PlacedPredicate>, backends: readonly string[]): Generator<string> {
  const perBackend = backends.flatMap((backend) =>
    ["answer", "timeNs", "timeoutNs"].map((field) => `${backend} ${field}`),
  );
  yield csvLine(["file", "line", "column", "machine", "formalism", "probcli", "predicate", ...perBackend]);
  for (const { file, line, column, predicate, row } of entries) {
    const cells = backends.flatMap((name) => {
      const { answer, timeNs, hasOwnTime, timeoutNs } = row.results.find(({ backend }) => backend === name) ?? {};
      return [answer, hasOwnTime ? timeNs : undefined, Number.isNaN(timeoutNs) ? undefined : timeoutNs];
    });
    yield csvLine([file, line, column, row.machine, row.formalism, row.version, predicate, ...cells]);
  }
}
