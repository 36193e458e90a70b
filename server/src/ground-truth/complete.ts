// Completion in a sample. Symbols are found by their names, and written as their ids.

import schema from "../../../schemas/ground-truth.schema.json";
import { folderOf } from "../core/paths";
import type { Snapshot } from "../core/snapshot";
import { completeFromSchema, suggestedValues, withinQuotes } from "../schema/complete-json";
import { documentExcerpt, soundItemExcerpt, type Excerpt } from "../schema/excerpt";
import { jsonCursorAt, type JsonCursor } from "../schema/json-cursor";
import type { Completion } from "../schema/offers";
import { editsFor, type Change } from "../syntax/change";
import { parseJson } from "../syntax/json";
import { oneLine } from "../base/quote";
import type { SourceFile } from "../syntax/source";
import { layoutOf } from "../syntax/spelling";
import { applyEdits, type TextEdit } from "../syntax/text";
import { valueAt, type Path } from "../syntax/tree";
import { graphPathIn } from "./graph/files";
import { isHashed } from "./graph/names";
import { NameQuery } from "./graph/search";
import { ownJoin, type Join } from "./join";
import { roleAt, symbolOffers, type SymbolOffer } from "./offers";
import type { GroundTruth } from "./sample";

export function completeSample(
  sample: GroundTruth,
  snapshot: Snapshot,
  offset: number,
): Completion[] | Promise<Completion[]> {
  if (sample.document.refusal) return [];
  const excerpt = documentExcerpt(sample.document, offset);
  const cursor = jsonCursorAt(excerpt, offset);
  if (!cursor) return [];
  // This waits for the graph. Without it, the list would lack the ids that it is there to give.
  if (!cursor.isAtKey && roleAt(cursor.path))
    return completeSymbol(sample, ownJoin(snapshot, sample), excerpt, cursor, offset);
  return completeField(sample.file, snapshot, excerpt, cursor, offset);
}

/** Inside a target, an entry point or a gate decision, only a symbol needs the rest of the sample. */
export function completeInItem(
  file: SourceFile,
  snapshot: Snapshot,
  offset: number,
): Promise<Completion[]> | undefined {
  const excerpt = soundItemExcerpt(file.text.slice(0), offset);
  const cursor = excerpt && jsonCursorAt(excerpt, offset);
  return cursor && (cursor.isAtKey || !roleAt(cursor.path))
    ? completeField(file, snapshot, excerpt, cursor, offset)
    : undefined;
}

function completeField(
  file: SourceFile,
  snapshot: Snapshot,
  excerpt: Excerpt,
  cursor: JsonCursor,
  offset: number,
): Promise<Completion[]> {
  const hasGraph = graphPathIn(snapshot, folderOf(file.path)) !== undefined;
  return completeFromSchema(excerpt, offset, cursor, schema).then((found) =>
    found.map((each) =>
      each.kind === "value" ? each : { ...each, text: snippetFor(file.text.slice(0), each, hasGraph) },
    ),
  );
}

function completeSymbol(
  sample: GroundTruth,
  join: Join | undefined,
  excerpt: Excerpt,
  cursor: JsonCursor,
  offset: number,
): Completion[] {
  const { path, span, typed } = cursor;
  const written = sample.document.text.slice(span.start, span.end).replace(/^"|"$/g, "");
  // On a whole id, that symbol comes first, so that accepting changes nothing. No part of a hash is a name.
  const isWhole = isHashed(written) || join?.graph.nodes[join.graph.find(written) ?? -1]?.id === written;
  const current = isWhole
    ? symbolOffers(sample, join, path, new NameQuery(written)).filter(({ id }) => id === written)
    : [];
  const matching = symbolOffers(sample, join, path, new NameQuery(isHashed(written) ? "" : typed));
  const offers = [...current, ...matching.filter(({ id }) => id !== current[0]?.id)];
  const plain = suggestedValues(
    cursor,
    offers.map(({ id }) => ({ value: id, kind: "symbol" })),
  );
  const withFields = plain[0] && offers.some(({ fields }) => fields) ? fieldWriter(sample, path, plain[0]) : undefined;
  return offers.map(({ id, display, detail, fields }, index) => {
    const label = oneLine(join || isHashed(id) ? (display ?? id) : id) || "…";
    const completion = withinQuotes(excerpt, offset, {
      ...(plain[index] as Completion),
      label,
      detail: detail && oneLine(detail),
      // The list cuts a long name short.
      documentation: [label, fields?.purl && oneLine(fields.purl)].filter(Boolean).join("\n"),
      // The editor would match and rank by rules of its own. Every text begins as typed, so it keeps them all, in order.
      filterText: `"${typed} ${label}"`,
      sortText: String(index).padStart(6, "0"),
      isPartOfMore: true,
    });
    return fields && withFields ? withFields(completion, fields, id === written) : completion;
  });
}

/** Fits one of the schema's snippets to this sample. */
function snippetFor(text: string, { span, text: snippet }: Completion, hasGraph: boolean): string {
  // Beside a graph an id is looked up, and an example would only be in the way.
  const item = snippet.replace(/\$\{1:sym:java:([\w.]+)\}/, (_, name: string) =>
    hasGraph ? "$1" : `\${1:sym:${/"sample:([a-z]+):/.exec(text)?.[1] ?? "java"}:${name}}`,
  );
  const opensList = text[span.start - 1] === "[" && text[span.end] === "]";
  const lines = opensList ? `\n\t${item.replaceAll("\n", "\n\t")}$0\n` : item;
  // An editor turns tabs into the indentation that it guessed on opening, when the file may have been empty.
  return text.includes('"') ? lines.replaceAll("\t", layoutOf(text).indent) : lines;
}

/** With `keepsWritten`, only the missing fields are added. */
type FieldWriter = (
  completion: Completion,
  fields: NonNullable<SymbolOffer["fields"]>,
  keepsWritten: boolean,
) => Completion;

/** Fields are planned on the text as any one of the completions leaves it, because it may not parse before. */
function fieldWriter({ document }: GroundTruth, path: Path, { span, text, otherEdits }: Completion): FieldWriter {
  const trial = parseJson(applyEdits(document.text, [{ ...span, text }]));
  const holder = path.slice(0, -1);
  const [valueEnd, growth] = [span.start + text.replace(/,$/, "").length, text.length - (span.end - span.start)];
  const held = (key: string): unknown => valueAt(trial.value, [...holder, key]);
  return (completion, fields, keepsWritten) => {
    let after = "symbolId";
    const changes = Object.entries(fields).flatMap(([key, value]): Change[] => {
      const change = { kind: "set", path: [...holder, key], value: value ?? "", after } as const;
      if (held(key) !== undefined) after = key;
      return value === undefined || value === held(key) || (keepsWritten && held(key) !== undefined) ? [] : [change];
    });
    const edits = (otherEdits ? undefined : editsFor(trial, changes)) ?? [];
    const isWithin = (edit: TextEdit): boolean => edit.start === valueEnd && completion.span.end === span.end;
    const within = edits.filter(isWithin).map((edit) => edit.text.replace(/\r?\n\s*/g, " "));
    const shifted = (at: number): number => (at > span.start ? at - growth : at);
    const outside = edits
      .filter((edit) => !isWithin(edit))
      .map(({ start, end, text }) => ({ start: shifted(start), end: shifted(end), text }));
    return {
      ...completion,
      text: completion.text.replace(/,?$/, (comma) => within.join("") + comma),
      otherEdits: otherEdits ?? outside,
    };
  };
}
