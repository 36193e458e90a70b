// Formats and sorts a JSON database. A file that does not parse is never rewritten.

import { refusalOf } from "../core/actions";
import type { FormatOptions } from "../core/format";
import type { Refusal } from "../core/results";
import { formatJson } from "../syntax/json-layout";
import { byKey, withSortedKeys } from "../syntax/key-order";
import { applyEdits, type Span, type TextEdit } from "../syntax/text";
import type { Node } from "../syntax/tree";
import { entrySpan, headerText, listKey, machinesOf, type Database, type PlacedMachine } from "./database";
import { parseRecord } from "./raw-tabs";

export function formatDatabase(database: Database, options: FormatOptions, range?: Span): TextEdit[] | Refusal {
  return (
    refusalOf(database.file, database.fault, "formatted") ?? formatJson(database.file.text.slice(0), options, range)
  );
}

/** Keeps each machine's list last, where NeuroB needs it, and the order of a shuffled file, which is its point. */
export function sortDatabase(database: Database): TextEdit[] | Refusal {
  const refusal = refusalOf(database.file, database.fault, "sorted");
  if (refusal) return refusal;
  const text = database.file.text.slice(0);
  const places = [...machinesOf(database)];
  const machines = places.map((placed) => ({
    name: placed.machine.header.path,
    text: sortedMachine(database, placed),
  }));
  if (new Set(machines.map(({ name }) => name)).size === machines.length) machines.sort(byKey);
  return places
    .map(({ start, machine }, index) => ({ start, end: start + machine.length, text: machines[index]?.text ?? "" }))
    .filter((edit) => edit.text !== text.slice(edit.start, edit.end));
}

function sortedMachine({ file }: Database, placed: PlacedMachine): string {
  const { machine, start } = placed;
  const listStart = start + machine.list.start;
  const entries = machine.entries.map((_, index): TextEdit => {
    const span = entrySpan(placed, index);
    return {
      start: span.start - listStart,
      end: span.end - listStart,
      text: withSortedKeys(parseRecord(file.text.slice(span.start, span.end))),
    };
  });
  const list = `[${applyEdits(file.text.slice(listStart, start + machine.list.end), entries)}]`;
  // The header's text is in braces of its own, so the list's bracket is at the offset of its content.
  const ownText = (node: Node): string | undefined =>
    node.kind === "array" && node.start === machine.list.start ? list : undefined;
  return withSortedKeys(parseRecord(headerText(file, start, machine)), listKey, ownText).slice(1, -1);
}
