// Completion in YAML. A probe is written at the cursor and the text read back, so the parser says what fits there.
import { stringify } from "yaml";
import { parseJsonOrYaml } from "../syntax/json-or-yaml";
import { oneLine } from "../base/quote";
import { yamlScalar } from "../syntax/spelling";
import { applyEdits, lineEnd, lineStart, matchAt, type Span } from "../syntax/text";
import { cursorAt, isBlock, nodeAt, type Document, type Node, type Path } from "../syntax/tree";
import type { Completion, Suggest } from "./offers";
import { childSchema, meaningOf, schemaAt, type Schema } from "./schema";

const probe = "probe";

/** What a key needs around it. Lines after the first are indented from the cursor's line, as editors do it. */
type Wrapping = readonly [before: string, after: string];

interface Probed {
  readonly root: Node | undefined;
  readonly path: Path;
  readonly onKey: boolean;
  /** How much further than the cursor's line the probe is indented. */
  readonly depth: number;
}

export function completeYaml(document: Document, offset: number, schema: Schema, suggest: Suggest): Completion[] {
  const { text } = document;
  const before = /\w{0,100}$/.exec(text.slice(Math.max(0, offset - 100), offset))?.[0] ?? "";
  const word = { start: offset - before.length, end: offset + matchAt(/\w*/y, text, offset).length };
  const values = valueCompletions(document, word, offset, schema, suggest);
  if (values.length > 0) return values;
  for (const wrapping of wrappingsAt(text, word)) {
    const keys = keyCompletions(document, word, wrapping, schema);
    if (keys.length > 0) return keys;
  }
  return [];
}

function valueCompletions(
  document: Document,
  word: Span,
  offset: number,
  root: Schema,
  suggest: Suggest,
): Completion[] {
  const { text } = document;
  const cursor = cursorAt(document.root, offset);
  const node = cursor && !cursor.onKey ? nodeAt(document.root, cursor.path) : undefined;
  const isTyped = node?.kind === "scalar" && !text.slice(node.start, node.end).includes("\n");
  const span = isTyped && typeof cursor?.path.at(-1) === "string" ? { start: node.start, end: node.end } : word;
  const space = text[span.start - 1] === ":" ? " " : "";
  const found = probed(document, span, [space, ""]);
  const schema = found && !found.onKey ? schemaAt(root, found.path) : undefined;
  if (!found || schema?.type !== "string") return [];

  const written = text.slice(span.start, offset);
  const opening = /^["']/.exec(written)?.[0] ?? "";
  const fixed = (schema.enum ?? (schema.const ? [schema.const] : [])).map((value) => ({
    value,
    kind: "value" as const,
    filterText: value,
    documentation: meaningOf(schema, value),
  }));
  return [...fixed, ...suggest(found.path, written.replace(/^["']|["']$/g, ""))].map(
    ({ value, filterText = value, ...rest }) => ({
      ...rest,
      label: oneLine(value),
      span,
      text: space + yamlScalar(value, opening),
      filterText: opening + filterText,
    }),
  );
}

function wrappingsAt(text: string, { start, end }: Span): Wrapping[] {
  if (text[end] === ":") return [["", ""]];
  const head = text.slice(lineStart(text, start), start);
  if (/:\s*$/.test(head)) return ["\n  - ", "\n- ", "\n  ", "\n    - "].map((opening) => [opening, ": "]);
  const space = head.endsWith("-") ? " " : "";
  return [
    [space, ": "],
    ["- ", ": "],
    ["  - ", ": "],
    ["", ": ,"],
    ["{ ", ":  }"],
    ["{ ", ":  },"],
  ];
}

function keyCompletions(document: Document, span: Span, [before, after]: Wrapping, root: Schema): Completion[] {
  const found = probed(document, span, [before, after]);
  if (!found?.onKey) return [];
  const object = nodeAt(found.root, found.path.slice(0, -1));
  const value = nodeAt(found.root, found.path);
  const schema = schemaAt(root, found.path.slice(0, -1));
  // A new key must not take what follows for its value, nor be a list item without braces.
  const isBare = !isBlock(object) && !before.includes("{") && document.text[object?.start ?? 0] !== "{";
  if (object?.kind !== "object" || isBare || (after !== "" && value && value.end > value.start)) return [];

  const taken = new Set(object.members.map(({ name }) => name));
  const closing = after.slice(2);
  const keys = Object.keys(schema?.properties ?? {})
    .filter((key) => !taken.has(key))
    .map((key): Completion => {
      const inner = childSchema(schema, key);
      const opensBlock = isBlock(object) && inner?.type !== "string";
      const tail = opensBlock ? ":" : `: ${inner?.const ?? (closing && "$0")}${closing}`;
      const text = before + key + (after === "" ? "" : tail);
      return { label: key, kind: "key", span, text, isSnippet: true, documentation: inner?.description };
    });
  const snippets = (taken.size > 1 || after === "" ? [] : (schema?.defaultSnippets ?? [])).map(
    ({ label, body }): Completion => {
      const lines = stringify(body, { lineWidth: 0 }).trimEnd().split("\n");
      const text = before + lines.join(isBlock(object) ? `\n${" ".repeat(found.depth)}` : ", ") + closing;
      return { label, kind: "snippet", span, isSnippet: true, text };
    },
  );
  return [...snippets, ...keys];
}

/** Undefined where the probe breaks the text, or becomes a part of something else. */
function probed(document: Document, span: Span, [before, after]: Wrapping): Probed | undefined {
  const line = lineStart(document.text, span.start);
  const margin = matchAt(/ */y, document.text, line).slice(0, span.start - line);
  const opening = before.replace("\n", `\n${margin}`);
  const text = applyEdits(document.text, [{ ...span, text: opening + probe + after }]);
  const at = span.start + opening.length;
  const { root, faults } = parseJsonOrYaml(text, document);
  if (faults.length > 0) {
    // Only the faults that the text has without this line are not the probe's.
    const end = lineEnd(text, at);
    const without = applyEdits(text, [{ start: line, end, text: " ".repeat(end - line) }]);
    const others = parseJsonOrYaml(without, document).faults;
    if (faults.some(({ message }, index) => message !== others[index]?.message)) return undefined;
  }
  const cursor = cursorAt(root, at + 1);
  if (cursor?.span.start !== at || cursor.span.end !== at + probe.length) return undefined;
  return { root, path: cursor.path, onKey: cursor.onKey, depth: at - lineStart(text, at) - margin.length };
}
