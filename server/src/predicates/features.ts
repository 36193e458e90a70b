// Hover, hints, links and outline of a predicate database. Each parses only the records that it shows.

import type { FileLink, InlayHint, OutlineItem } from "../core/results";
import type { Snapshot } from "../core/snapshot";
import { foldedLines } from "../schema/json-service";
import { linesOf } from "../syntax/lines";
import { codeBlock, inert } from "../syntax/markdown";
import { count, oneLine } from "../syntax/quote";
import { spanOf } from "../syntax/region";
import { megabyte } from "../syntax/source";
import { covers, type Span } from "../syntax/text";
import { recordOf, stringOf, valueAt, type Path } from "../syntax/tree";
import { machineAt } from "./cursor";
import { entrySpan, machinesOf, type Database, type PlacedMachine } from "./database";
import { formatDuration } from "./duration";
import { findMachineFile } from "./machine-file";
import { resultsOf } from "./records";
import { entryRegion, headerRegion } from "./regions";

const mostHintedEntries = 200;
const mostListed = 5000;
const longestPredicate = 20_000;

export function entryNotes(entry: unknown, path: Path): string[] {
  const value = valueAt(entry, path);
  if (typeof value === "number" && String(path.at(-1)).endsWith("-in-ns")) return [`**${formatDuration(value)}**`];
  if (path[0] !== "predicate" || typeof value !== "string") return [];
  const time = (ns?: number | null): string => (typeof ns === "number" ? formatDuration(ns) : "");
  const rows = resultsOf(entry).map(
    ({ backend, answer = "", timeNs, timeoutNs }) =>
      `| ${inert(backend)} | ${inert(answer)} | ${time(timeNs)} | ${time(timeoutNs)} |`,
  );
  return [
    codeBlock(value.length > longestPredicate ? `${value.slice(0, longestPredicate)}…` : value),
    ...(rows.length > 0
      ? [["| Backend | Answer | Time | Timeout |", "|---|---|--:|--:|", ...rows.slice(0, 100)].join("\n")]
      : []),
  ];
}

export function timeHints(database: Database, range: Span): InlayHint[] {
  const hints: InlayHint[] = [];
  let budget = mostHintedEntries;
  for (const [placed, index] of entriesFrom(database, range.start)) {
    if (entrySpan(placed, index).start > range.end || budget-- === 0) break;
    const region = entryRegion(database.file, placed, index);
    for (const { backend, timeNs, timeoutNs } of resultsOf(region.document.value)) {
      for (const [key, ns] of [
        ["time-in-ns", timeNs],
        ["timeout-in-ns", timeoutNs],
      ] as const) {
        if (!ns || ns < 1000) continue;
        const offset = spanOf(region, ["results", backend, key]).end;
        if (covers(range, offset)) hints.push({ offset, text: formatDuration(ns) });
      }
    }
  }
  return hints;
}

export function machineLinks(database: Database, snapshot: Snapshot): FileLink[] {
  return wholeMachines(database).flatMap((placed) => {
    const { path } = placed.machine.header;
    const target = findMachineFile(snapshot, database.file.path, path);
    if (!target) return [];
    const { start, end } = spanOf(headerRegion(database.file, placed), [path], "key");
    return [{ target, span: { start: start + 1, end: end - 1 } }];
  });
}

export function databaseOutline(database: Database): OutlineItem[] {
  let budget = mostListed;
  return wholeMachines(database).map((placed): OutlineItem => {
    const { machine, start } = placed;
    const children = machine.entries.slice(0, Math.max(0, budget)).map((_, index): OutlineItem => {
      const span = entrySpan(placed, index);
      const predicate = stringOf(recordOf(entryRegion(database.file, placed, index).document.value).predicate);
      return {
        name: oneLine(predicate ?? "", 80) || "(no predicate)",
        kind: "value",
        span,
        nameSpan: { start: span.start, end: span.start + 1 },
      };
    });
    budget -= children.length;
    const listed =
      children.length < machine.entries.length ? `, ${children.length.toLocaleString("en-US")} listed` : "";
    return {
      name: oneLine(machine.header.path) || "(no path)",
      detail: count(machine.entries.length, "predicate") + listed,
      kind: "file",
      span: { start, end: start + machine.length },
      nameSpan: { start, end: start + 1 },
      children,
    };
  });
}

/** Only machines and entries, in a file too large to fold bracket by bracket. */
export function databaseFolds(database: Database): { startLine: number; endLine: number }[] {
  const { file } = database;
  if (file.text.length <= 4 * megabyte) return foldedLines(file.text.slice(0));
  const lineAt = (offset: number): number => linesOf(file).positionAt(offset).line;
  const spans = wholeMachines(database).map(({ machine, start }) => ({ start, end: start + machine.length }));
  for (const [placed, index] of entriesFrom(database, 0)) if (spans.push(entrySpan(placed, index)) >= mostListed) break;
  return spans
    .map(({ start, end }) => ({ startLine: lineAt(start), endLine: lineAt(end) - 1 }))
    .filter(({ startLine, endLine }) => endLine > startLine);
}

function wholeMachines(database: Database): PlacedMachine[] {
  const machines: PlacedMachine[] = [];
  for (const placed of machinesOf(database))
    if (placed.machine.length === Infinity || machines.push(placed) >= mostListed) break;
  return machines;
}

function* entriesFrom(database: Database, offset: number): Generator<[PlacedMachine, number]> {
  const first = machineAt(database, offset);
  let index = Math.max(0, first?.entry ?? 0);
  for (let at = first?.index ?? 0, machine; (machine = database.machines[at]); at++, index = 0) {
    for (; index < machine.entries.length; index++) yield [{ machine, start: database.machineStarts[at] ?? 0 }, index];
  }
}
