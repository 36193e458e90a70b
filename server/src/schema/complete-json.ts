// Completion in JSON. VS Code's JSON language service offers the schema's keys and values; the workspace adds its own.

import { oncePer } from "../base/groups";
import { oneLine } from "../base/quote";
import { doubleQuoted } from "../syntax/spelling";
import { insertion, type TextEdit } from "../syntax/text";
import type { Excerpt } from "./excerpt";
import { isQuoted, jsonCursorAt, writtenAt, type JsonCursor } from "./json-cursor";
import { schemaCompletions } from "./json-service";
import type { Completion, Suggest, Suggestion } from "./offers";
import { schemaAt, type Schema } from "./schema";

/** `suggest` is asked before this returns, so it may read the snapshot. */
export function completeJson(
  excerpt: Excerpt,
  offset: number,
  schema: Schema,
  suggest: Suggest,
): Completion[] | Promise<Completion[]> {
  const cursor = jsonCursorAt(excerpt, offset);
  if (!cursor) return [];
  const suggestions = cursor.isAtKey ? [] : suggest(cursor.path, cursor.typed);
  if (suggestions.length === 0) return completeFromSchema(excerpt, offset, cursor, schema);
  return suggestedValues(cursor, suggestions).map((each) => withinQuotes(excerpt, offset, each));
}

export async function completeFromSchema(
  excerpt: Excerpt,
  offset: number,
  cursor: JsonCursor,
  root: Schema,
): Promise<Completion[]> {
  const otherEdits = commaBefore(cursor);
  if (cursor.isAtKey) {
    const keys = (await schemaCompletions(excerpt, offset, root)).filter(({ kind }) => kind === "key");
    return keys.map((key, index) => ({ ...key, otherEdits, sortText: String(index).padStart(4, "0") }));
  }
  const schema = schemaAt(root, cursor.path);
  const values = schema ? await valuesOf(schema) : [];
  const [written, comma] = [writtenAt(excerpt, cursor.span), commaAfter(cursor)];
  // On a value that is right already, all the others show too, and accepting the first changes nothing.
  const isRight = values.some(({ kind, label }) => kind === "value" && label === written);
  return values.map(({ label, kind, text, documentation }, index) =>
    withinQuotes(excerpt, offset, {
      label,
      kind,
      span: cursor.span,
      text: text + comma,
      isSnippet: true,
      isPartOfMore: isRight,
      filterText: isRight ? written : label,
      sortText: label === written ? "0" : String(1000 + index),
      otherEdits,
      documentation,
    }),
  );
}

/** With the commas that each needs. */
export function suggestedValues(cursor: JsonCursor, suggestions: readonly Suggestion[]): Completion[] {
  return suggestions.map(({ value, filterText = value, ...rest }) => ({
    ...rest,
    label: oneLine(value),
    span: cursor.span,
    text: doubleQuoted(value) + commaAfter(cursor),
    filterText: `"${filterText}"`,
    otherEdits: commaBefore(cursor),
  }));
}

/** Leaves a string's quotes in place, because an edit that leaves a snippet's placeholder ends the snippet. */
export function withinQuotes(excerpt: Excerpt, offset: number, completion: Completion): Completion {
  const { kind, span, text, label, filterText = label } = completion;
  if (kind === "key" || offset <= span.start || !isQuoted(writtenAt(excerpt, span)) || !isQuoted(text))
    return completion;
  const inner = { start: span.start + 1, end: span.end - 1 };
  return { ...completion, span: inner, text: text.slice(1, -1), filterText: filterText.replace(/^"|"$/g, "") };
}

/** They depend on nothing but the value's schema, so the service is asked once, on a document with only that value. */
const valuesOf = oncePer((value: Schema) =>
  schemaCompletions({ text: '{"value": }', shift: 0 }, '{"value": '.length, { properties: { value } }),
);

function commaBefore({ commaAt }: JsonCursor): TextEdit[] | undefined {
  return commaAt === undefined ? undefined : [insertion(commaAt, ",")];
}

function commaAfter({ next }: JsonCursor): string {
  return /^[,\]}]?$/.test(next) ? "" : ",";
}
