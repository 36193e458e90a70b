// Completion in YAML. It goes by indentation, because a half-typed line changes what a parser sees.
import { stringify } from "yaml";
import { oneLine } from "../syntax/quote";
import { yamlScalar } from "../syntax/spelling";
import { lineEnd, lineStart, type Span } from "../syntax/text";
import { cursorAt, type Document, type Path } from "../syntax/tree";
import type { Completion, Suggest } from "./offers";
import { childSchema, meaningOf, schemaAt, type Schema } from "./schema";

interface Line {
  readonly indent: number;
  /** Where its key starts, after any dash. */
  readonly column: number;
  readonly key?: string;
}

export function completeYaml({ text, root }: Document, offset: number, schema: Schema, suggest: Suggest): Completion[] {
  const start = lineStart(text, offset);
  const [before, after] = [text.slice(start, offset), text.slice(offset, lineEnd(text, offset))];
  const values = (path: Path, span: Span): Completion[] =>
    valueCompletions(text, span, offset, schemaAt(schema, path), (typed) => suggest(path, typed));
  const line = lineOf(before);
  const rest = before.slice(line.column);
  if (/(^|\s)#/.test(rest)) return [];
  if (/^[[{]|:\s+[[{]/.test(rest)) {
    const cursor = cursorAt(root, offset);
    return cursor && !cursor.onKey && !/[[{\n]/.test(text.slice(cursor.span.start, cursor.span.end))
      ? values(cursor.path, cursor.span)
      : [];
  }
  const above = linesOf(text.slice(0, start)).reverse();
  const path = pathOf(line, above);
  if (line.key !== undefined) {
    const valueStart = start + line.column + (/^[^:]*:\s*/.exec(rest)?.[0].length ?? 0);
    return values([...path, line.key], { start: valueStart, end: offset + after.replace(/\s+(#.*)?$/, "").length });
  }
  if (!/^\w*$/.test(rest)) return [];
  const span = { start: offset - rest.length, end: offset + (/^\w*/.exec(after)?.[0].length ?? 0) };
  const taken = siblingsOf(line, above, linesOf(text.slice(offset + after.length, offset + after.length + 4096)));
  const here = schemaAt(schema, path);
  // A line in a list that has no dash yet.
  const item = line.column === line.indent ? here?.items : undefined;
  const snippets = taken.size > 0 ? [] : snippetsOf(item ?? here, span, item !== undefined, line.column > line.indent);
  return [...snippets, ...keyCompletions(here, span, taken, text[span.end] === ":")];
}

function lineOf(text: string): Line {
  const [, indent = "", dash = "", key] = /^( *)(-(?: +|$))?(?:["']?([\w-]+)["']? *:(?: |$))?/.exec(text) ?? [];
  return { indent: indent.length, column: indent.length + dash.length, key };
}

function linesOf(text: string): Line[] {
  return text
    .split(/\r?\n/)
    .filter((line) => /^\s*[^\s#]/.test(line))
    .map(lineOf);
}

/** Every list item is given the index 0, which is all that a schema needs. */
function pathOf(line: Line, above: readonly Line[]): Path {
  let inList = line.column > line.indent;
  const path: (string | number)[] = inList ? [0] : [];
  let limit = line.indent;
  for (const { indent, column, key } of above) {
    // A list's dashes may stand in the same column as its key.
    if (key !== undefined && (column < limit || (inList && column === limit))) {
      path.unshift(key);
      [limit, inList] = [column, false];
    }
    if (column > indent && indent < limit && !inList) {
      path.unshift(0);
      [limit, inList] = [indent, true];
    }
  }
  return path;
}

function siblingsOf(line: Line, above: readonly Line[], below: readonly Line[]): Set<string> {
  const keys = new Set<string>();
  for (const { indent, column, key } of line.column > line.indent ? [] : above) {
    if (column === line.column && key) keys.add(key);
    if (indent < line.column) break;
  }
  for (const { indent, column, key } of below) {
    if (indent < line.column) break;
    if (column === line.column && key) keys.add(key);
  }
  return keys;
}

function keyCompletions(
  schema: Schema | undefined,
  span: Span,
  taken: ReadonlySet<string>,
  hasColon: boolean,
): Completion[] {
  return Object.keys(schema?.properties ?? {})
    .filter((key) => !taken.has(key))
    .map((key) => {
      const inner = childSchema(schema, key);
      const tail = inner?.type === "array" || inner?.type === "object" ? ":" : `: ${inner?.const ?? ""}`;
      return { label: key, kind: "key", span, text: hasColon ? key : key + tail, documentation: inner?.description };
    });
}

function snippetsOf(schema: Schema | undefined, span: Span, needsDash: boolean, afterDash: boolean): Completion[] {
  return (schema?.defaultSnippets ?? []).map(({ label, body }) => {
    const text = stringify(needsDash ? [body] : body, { lineWidth: 0 }).trimEnd();
    // The editor indents a snippet's lines as far as the dash, not the key.
    return { label, kind: "snippet", span, isSnippet: true, text: afterDash ? text.replaceAll("\n", "\n  ") : text };
  });
}

function valueCompletions(
  text: string,
  span: Span,
  offset: number,
  schema: Schema | undefined,
  suggest: (typed: string) => ReturnType<Suggest>,
): Completion[] {
  const written = text.slice(span.start, offset);
  const opening = /^["']/.exec(written)?.[0] ?? "";
  const fixed = (schema?.enum ?? (schema?.const ? [schema.const] : [])).map((value) => ({
    value,
    kind: "value" as const,
    filterText: value,
    documentation: meaningOf(schema, value),
  }));
  return [...fixed, ...suggest(written.replace(/^["']|["']$/g, ""))].map(({ value, filterText = value, ...rest }) => ({
    ...rest,
    label: oneLine(value),
    span,
    text: (text[span.start - 1] === ":" ? " " : "") + yamlScalar(value, opening),
    filterText: opening + filterText,
  }));
}
