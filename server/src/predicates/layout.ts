// Formats and sorts a JSON database. A file that does not parse is never rewritten.

import type { FormatOptions } from "../core/format";
import type { Refusal } from "../core/results";
import { formatJson } from "../syntax/json-layout";
import { linesOf } from "../syntax/lines";
import { applyEdits, type Span, type TextEdit } from "../syntax/text";
import type { Member, Node } from "../syntax/tree";
import { entrySpan, headerText, listKey, machinesOf, type Database, type PlacedMachine } from "./database";
import { parseRecord } from "./raw-tabs";

export function formatDatabase(database: Database, options: FormatOptions, range?: Span): TextEdit[] | Refusal {
  return refusalOf(database, "formatted") ?? formatJson(database.file.text.slice(0), options, range);
}

/** Keeps each machine's list last, where NeuroB needs it, and the order of a shuffled file, which is its point. */
export function sortDatabase(database: Database): TextEdit[] | Refusal {
  const refusal = refusalOf(database, "sorted");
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

function refusalOf({ fault, file }: Database, done: string): Refusal | undefined {
  if (!fault) return undefined;
  const { line, character } = linesOf(file).positionAt(fault.start);
  return {
    refusal: `This file cannot be ${done} until its fault at line ${line + 1}, column ${character + 1} is mended. ${fault.message}`,
  };
}

function sortedMachine({ file }: Database, placed: PlacedMachine): string {
  const { machine, start } = placed;
  const listStart = start + machine.list.start;
  const entries = machine.entries.map((_, index): TextEdit => {
    const span = entrySpan(placed, index);
    return {
      start: span.start - listStart,
      end: span.end - listStart,
      text: sortedRecord(file.text.slice(span.start, span.end)),
    };
  });
  const list = `[${applyEdits(file.text.slice(listStart, start + machine.list.end), entries)}]`;
  // The header's text is in braces of its own, so the list's bracket is at the offset of its content.
  const ownText = (node: Node): string | undefined =>
    node.kind === "array" && node.start === machine.list.start ? list : undefined;
  return sortedRecord(headerText(file, start, machine), ownText).slice(1, -1);
}

/** Members change places. What lies between them stays, and so does the spelling of each value. */
function sortedRecord(text: string, ownText?: (node: Node) => string | undefined): string {
  const sorted = (node: Node): string => {
    const written = text.slice(node.start, node.end);
    if (node.kind === "scalar") return written;
    const put = ({ start, end }: Span, inner: string): TextEdit => ({
      start: start - node.start,
      end: end - node.start,
      text: inner,
    });
    if (node.kind === "array")
      return (
        ownText?.(node) ??
        applyEdits(
          written,
          node.items.map((item) => put(item, sorted(item))),
        )
      );
    const inOrder = node.members.toSorted(
      (a, b) => Number(a.name === listKey) - Number(b.name === listKey) || byKey(a, b),
    );
    const edits = node.members.map((place, index) => {
      const { key, value } = inOrder[index] as Member;
      return put({ start: place.key.start, end: place.value.end }, text.slice(key.start, value.start) + sorted(value));
    });
    return applyEdits(written, edits);
  };
  return sorted(parseRecord(text).root as Node);
}

/** Letter case does not count, as in VS Code's sorting of JSON. */
function byKey(a: { name: string }, b: { name: string }): number {
  const [first, second] = [a.name.toLowerCase(), b.name.toLowerCase()];
  return first < second ? -1 : Number(first > second);
}
