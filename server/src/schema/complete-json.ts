// Completion in JSON: the schema's keys and values, and values from the workspace.

import { jsonCursorAt, type JsonCursor } from "../syntax/json-cursor";
import { oneLine } from "../syntax/quote";
import { doubleQuoted } from "../syntax/spelling";
import { insertion, type Span } from "../syntax/text";
import type { Document, Path } from "../syntax/tree";
import { documentExcerpt, type Excerpt } from "./excerpt";
import type { Completion, Suggest } from "./offers";
import { childSchema, fixedValues, meaningOf, schemaAt, type Schema } from "./schema";

type Unplaced = Omit<Completion, "span">;

export function completeJson(excerpt: Excerpt, offset: number, root: Schema, suggest: Suggest): Completion[] {
  const cursor = cursorIn(excerpt, offset);
  if (!cursor) return [];
  const { path, span, otherKeys, commaAt, next, typed } = cursor;
  const schema = schemaAt(root, path);
  const offers = otherKeys ? keysOf(schema, otherKeys, next === ":") : valuesOf(schema, suggest(path, typed));
  const comma = /^[,:\]}]?$/.test(next) ? "" : ",";
  const otherEdits = commaAt === undefined ? undefined : [insertion(commaAt, ",")];
  return offers.map((offer) => ({ ...offer, span, text: offer.text + comma, otherEdits }));
}

/** The value that is being typed. Undefined at a key. */
export function valueAtCursor(
  document: Document,
  offset: number,
): { path: Path; span: Span; typed: string } | undefined {
  const cursor = cursorIn(documentExcerpt(document, offset), offset);
  return cursor?.otherKeys ? undefined : cursor;
}

/** In the file's offsets and indexes. */
function cursorIn({ text, shift, skipped = 0 }: Excerpt, offset: number): (JsonCursor & { typed: string }) | undefined {
  const cursor = jsonCursorAt(text, offset - shift);
  if (!cursor) return undefined;
  const { path, span, commaAt } = cursor;
  return {
    ...cursor,
    path: path.map((step, depth) => (depth === 1 && typeof step === "number" ? step + skipped : step)),
    span: { start: span.start + shift, end: span.end + shift },
    commaAt: commaAt === undefined ? undefined : commaAt + shift,
    typed: text.slice(span.start, offset - shift).replace(/^"|"$/g, ""),
  };
}

function keysOf(schema: Schema | undefined, taken: ReadonlySet<string>, hasColon: boolean): Unplaced[] {
  const keys = schema?.propertyNames?.enum ?? Object.keys(schema?.properties ?? {});
  return keys
    .filter((key) => !taken.has(key) && key !== "$schema")
    .map((key) => {
      const inner = childSchema(schema, key);
      const text = hasColon ? `"${key}"` : `"${key}": ${placeholderOf(inner)}`;
      return {
        label: key,
        kind: "key",
        text,
        isSnippet: true,
        filterText: `"${key}"`,
        documentation: inner?.description,
      };
    });
}

const placeholders: Record<string, string> = {
  string: '"$1"',
  object: "{$1}",
  array: "[$1]",
  number: "${1:0}",
  integer: "${1:0}",
};

function placeholderOf(schema: Schema | undefined): string {
  const values = fixedValues(schema).map(doubleQuoted);
  if (values.length > 1) return typeof fixedValues(schema)[0] === "string" ? '"$1"' : `\${1|${values.join()}|}`;
  return values[0] ?? placeholders[[schema?.type].flat()[0] ?? ""] ?? "$1";
}

function valuesOf(schema: Schema | undefined, suggestions: ReturnType<Suggest>): Unplaced[] {
  if (suggestions.length > 0) {
    return suggestions.map(({ value, filterText = value, ...rest }) => ({
      ...rest,
      label: oneLine(value),
      text: doubleQuoted(value),
      filterText: `"${filterText}"`,
    }));
  }
  const values = [...fixedValues(schema), ...(schema?.examples ?? [])].map((value): Unplaced => {
    const text = doubleQuoted(value);
    return { label: text, kind: "value", text, documentation: meaningOf(schema, value) };
  });
  const snippets = (schema?.defaultSnippets ?? []).map(({ label, body }): Unplaced => {
    // In a snippet's body, a leading ^ stands for a value without quotes.
    const text = JSON.stringify(body, null, "\t").replace(/"\^([^"]*)"/g, "$1");
    return { label, kind: "snippet", text, isSnippet: true, documentation: schema?.description };
  });
  return [...values, ...snippets];
}
