// Hover, hints, links and outline of a database or dump. Each reads only the records that it shows.

import type { FileLink, InlayHint, OutlineItem } from "../core/results";
import type { Snapshot } from "../core/snapshot";
import { fieldHover } from "../schema/hover";
import type { Hover } from "../schema/offers";
import { count, oneLine } from "../base/quote";
import { spanOf } from "../syntax/region";
import { covers, type Span } from "../syntax/text";
import { valueAt, type Path } from "../syntax/tree";
import { labelAmong } from "./b/labels";
import { entryAt, focusAt, machineAt } from "./cursor";
import { entrySpan, machinesOf, type Database, type PlacedMachine } from "./database";
import { answersInBrief, entryMarkdown } from "./describe";
import { dumpBackends, sourceMark, timeSpans } from "./dump/line";
import { formatDuration } from "./duration";
import { factsAt } from "./entries";
import { findMachineFile } from "./machine-file";
import { factsOf } from "./records";
import { regionOf } from "./regions";
import { shortName } from "./view-data";

const mostHintedEntries = 200;
const mostListed = 5000;

export function databaseHover(database: Database, _: Snapshot, offset: number): Hover | undefined {
  const focus = focusAt(database, offset);
  if (!focus) return undefined;
  const { value: record } = focus.region.document;
  const notes = (path: Path): string[] => {
    const value = valueAt(record, path);
    if (typeof value === "number" && String(path.at(-1)).endsWith("-in-ns")) return [`**${formatDuration(value)}**`];
    if (path[0] !== "predicate" || typeof value !== "string") return [];
    return entryMarkdown(factsOf(record), machineAt(database, offset)?.machine.header.formalism);
  };
  return fieldHover(focus.region, focus.schema, focus.offset, notes);
}

export function dumpHover(dump: Database, _: Snapshot, offset: number): Hover | undefined {
  const entry = entryAt(dump, offset);
  const facts = entry && factsAt(dump, entry.span);
  if (!entry || facts?.predicate === undefined) return undefined;
  return { span: entry.span, markdown: entryMarkdown(facts, entry.header.formalism).join("\n\n") };
}

export function timeHints(database: Database, range: Span): InlayHint[] {
  const hints: InlayHint[] = [];
  let budget = mostHintedEntries;
  for (const [placed, index] of entriesFrom(database, range.start)) {
    if (entrySpan(placed, index).start > range.end || budget-- === 0) break;
    for (const hint of (database.format === "pdump" ? hintsOfLine : hintsOfEntry)(database, placed, index))
      if (covers(range, hint.offset)) hints.push(hint);
  }
  return hints;
}

export function machineLinks(database: Database, snapshot: Snapshot): FileLink[] {
  return firstMachines(database).flatMap((placed) => {
    const { path } = placed.machine.header;
    // The machine that holds a syntax error has no whole header.
    const target = placed.machine.length < Infinity && findMachineFile(snapshot, database.file.path, path);
    if (!target) return [];
    if (database.format === "pdump") {
      const start = placed.start + sourceMark.length;
      return [{ target, span: { start, end: start + path.length } }];
    }
    const { start, end } = spanOf(regionOf(database.file, placed), [path], "key");
    return [{ target, span: { start: start + 1, end: end - 1 } }];
  });
}

export function databaseOutline(database: Database): OutlineItem[] {
  let budget = mostListed;
  const machines = firstMachines(database).map((placed) => {
    const spans = placed.machine.entries.slice(0, budget).map((_, index) => entrySpan(placed, index));
    budget -= spans.length;
    return { placed, entries: spans.map((span) => ({ span, facts: factsAt(database, span) })) };
  });
  // In a shuffled file an entry's neighbours stand under other machine keys.
  const predicates = machines.flatMap(({ entries }) => entries.map(({ facts }) => facts.predicate));
  let next = 0;
  return machines.map(({ placed: { machine, start }, entries }): OutlineItem => {
    const children = entries.map(({ span, facts }): OutlineItem => ({
      name: labelAmong((index) => predicates[index], next++) || "(no predicate)",
      detail: answersInBrief(facts),
      kind: "value",
      span,
      nameSpan: { start: span.start, end: span.start + 1 },
    }));
    const listed =
      children.length < machine.entries.length ? `, ${children.length.toLocaleString("en-US")} listed` : "";
    return {
      name: oneLine(machine.header.path) || "(no path)",
      detail: count(machine.entries.length, "predicate") + listed,
      kind: "file",
      span: { start, end: Math.min(start + machine.length, database.file.text.length) },
      nameSpan: { start, end: start + 1 },
      children,
    };
  });
}

function hintsOfEntry({ file }: Database, placed: PlacedMachine, index: number): InlayHint[] {
  const region = regionOf(file, placed, index);
  return factsOf(region.document.value).results.flatMap(({ backend, timeNs, timeoutNs }) =>
    Object.entries({ "time-in-ns": timeNs, "timeout-in-ns": timeoutNs }).flatMap(([key, ns]) =>
      ns && ns >= 1000 ? { offset: spanOf(region, ["results", backend, key]).end, text: formatDuration(ns) } : [],
    ),
  );
}

/** A dump does not say whose time is which. */
function hintsOfLine(dump: Database, placed: PlacedMachine, index: number): InlayHint[] {
  const span = entrySpan(placed, index);
  const { results } = factsAt(dump, span);
  const times = timeSpans(dump.file.text.slice(span.start, span.end));
  return dumpBackends.map((backend, position) => {
    const result = results.find((each) => each.backend === backend);
    const time = typeof result?.timeNs === "number" ? formatDuration(result.timeNs) : "undecided";
    return {
      offset: span.start + (times[position]?.end ?? 0),
      text: `${shortName(backend).replace(/_.*/, "")} ${result ? time : "no result"}`,
    };
  });
}

function firstMachines(database: Database): PlacedMachine[] {
  return [...machinesOf({ ...database, machines: database.machines.slice(0, mostListed) })];
}

function* entriesFrom(database: Database, offset: number): Generator<[PlacedMachine, number]> {
  const first = machineAt(database, offset);
  let index = Math.max(0, first?.entry ?? 0);
  for (let at = first?.index ?? 0, machine; (machine = database.machines[at]); at++, index = 0) {
    for (; index < machine.entries.length; index++) yield [{ machine, start: database.machineStarts[at] ?? 0 }, index];
  }
}
