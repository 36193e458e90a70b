// Completion in JSON: the schema's, and values from the workspace.
import { getLocation } from "jsonc-parser";
import { oneLine } from "../syntax/quote";
import { doubleQuoted } from "../syntax/spelling";
import { lineEnd } from "../syntax/text";
import type { Path } from "../syntax/tree";
import type { Excerpt } from "./excerpt";
import { schemaCompletions } from "./json-service";
import type { Completion, Suggestion } from "./offers";
import type { Schema } from "./schema";

export type Suggest = (path: Path, typed: string) => Suggestion[];

export async function completeJson(
  { text, shift, skipped }: Excerpt,
  offset: number,
  schema: Schema,
  suggest: Suggest,
): Promise<Completion[]> {
  const inFile = (path: Path): Path =>
    path.map((step, depth) => (skipped && depth === 1 && typeof step === "number" ? step + skipped : step));
  const items = await completeWithin(text, offset - shift, schema, (path, typed) => suggest(inFile(path), typed));
  return items.map((item) => ({ ...item, span: { start: item.span.start + shift, end: item.span.end + shift } }));
}

async function completeWithin(text: string, offset: number, schema: Schema, suggest: Suggest): Promise<Completion[]> {
  const { path, isAtPropertyKey, previousNode: node } = getLocation(text, offset);
  const onValue = node && node.type !== "property" && offset <= node.offset + node.length;
  const span = onValue
    ? { start: node.offset, end: Math.min(node.offset + node.length, lineEnd(text, offset)) }
    : { start: offset, end: offset };
  const typed = text.slice(span.start, offset).replace(/^"|"$/g, "");
  const suggested = (isAtPropertyKey ? [] : suggest(path, typed)).map(({ value, filterText = value, ...rest }) => ({
    ...rest,
    label: oneLine(value),
    span,
    text: doubleQuoted(value),
    filterText: `"${filterText}"`,
  }));
  return suggested.length > 0 ? suggested : schemaCompletions(text, offset, schema);
}
