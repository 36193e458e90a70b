// Loads a waiver, baseline or policy file as the scanner does: JSON first, then YAML, with serde's coercions.

import { isDeepStrictEqual } from "node:util";
import { nameOf } from "../../core/paths";
import type { Steps } from "../../base/steps";
import { childSchema, type Schema } from "../../schema/schema";
import { validate, type Validated } from "../../schema/validate";
import { readJsonOrYaml } from "../../syntax/json-or-yaml";
import { whyNoYaml } from "../../syntax/libyaml";
import type { SourceFile } from "../../syntax/source";
import { lastAtOrBefore } from "../../syntax/text";
import {
  isRecord,
  nodeAt,
  parses,
  repeatedKeys,
  unreadDocument,
  withFault,
  type Document,
  type Path,
} from "../../syntax/tree";

export const schemaVersion = "skill-veil.dev/v1alpha1";

export interface Loaded extends Validated {
  readonly file: SourceFile;
  /** The key of the list of entries. */
  readonly listKey: string;
  readonly wellFormed: boolean;
  /** A key is repeated, as in two entries that a merge has fused. An edit could lose one of them. */
  readonly whyUnwritable?: string;
  /** The entries that a syntax error, schema violation or repeated key falls in. */
  readonly malformedEntries: ReadonlySet<number>;
}

export function* load(file: SourceFile, schema: Schema, listKey: string, previous?: Document): Steps<Loaded> {
  let document = yield* parse(file, previous);
  let coerced = false;
  const sourceAt = (path: Path): string => {
    coerced = true;
    const node = nodeAt(document.root, path);
    return (node?.kind === "scalar" ? node.source : undefined) ?? "";
  };
  const marked = file.encoding === "utf-8-bom";
  // The scanner takes a file of only comments for one without entries. Its JSON parser also takes `[]` for that.
  const emptyList = document.syntax === "json" && !marked && isDeepStrictEqual(document.value, []);
  const empty = parses(document) && (document.value === undefined || emptyList);
  yield 1;
  let validated = validate(document, schema, empty ? {} : document.value);
  yield 1;
  if (validated.violations.length > 0)
    validated = validate(document, schema, coerce(document.value, schema, [], sourceAt));
  // JSON that needs coercion, or has a byte-order mark, fails the scanner's JSON parser. The scanner then tries its
  // YAML parser, which rejects some valid JSON.
  const fault = (coerced || marked) && document.syntax === "json" && parses(document) && whyNoYaml(document.text);
  if (fault) document = withFault(document, fault);

  const repeats = repeatedKeys(document);
  const faultPaths = [...validated.violations, ...repeats].map(({ path }) => path);
  const malformedEntries = new Set(
    faultPaths.flatMap(([key, index]) => (key === listKey && typeof index === "number" ? [index] : [])),
  );
  const list = document.faults.length > 0 ? nodeAt(document.root, [listKey]) : undefined;
  if (list?.kind === "array") {
    for (const fault of document.faults)
      malformedEntries.add(lastAtOrBefore(list.items, fault.start, ({ start }) => start));
  }
  return {
    ...validated,
    document,
    file,
    listKey,
    malformedEntries,
    wellFormed: parses(document) && faultPaths.length === 0,
    whyUnwritable: repeats.length > 0 ? `${nameOf(file.path)} has a key twice in one place. Mend it first.` : undefined,
  };
}

/** By Rust's notion of white space, which is not JavaScript's. */
export function isBlank(text: string): boolean {
  const first = text.charCodeAt(0);
  return !(first > 0x20 && first < 0x7f) && !/\P{White_Space}/u.test(text);
}

function* parse(file: SourceFile, previous: Document | undefined): Steps<Document> {
  const text = file.text.slice(0);
  if (isBlank(text) && file.encoding !== "utf-8-bom") {
    const message = `The file is empty, and the scanner rejects an empty file. Start it with a schema_version of ${schemaVersion}.`;
    return unreadDocument(file.path.endsWith(".json") ? "json" : "yaml", text, { start: 0, end: 0, message });
  }
  const document = yield* readJsonOrYaml(text, previous);
  // The scanner's YAML parser counts a byte-order mark as one column of indentation.
  if (file.encoding !== "utf-8-bom" || !parses(document)) return document;
  const indented = yield* readJsonOrYaml(` ${text}`, document);
  if (parses(indented) && isDeepStrictEqual(indented.value, document.value)) return document;
  const message =
    "The scanner rejects this file because it starts with a byte-order mark. Save it as UTF-8 without one.";
  return withFault(document, { start: 0, end: 1, message });
}

/**
 * Converts scalars as serde's YAML parser does: a number where a string is expected becomes its source text, and an
 * empty value becomes an empty list or map. Mappings that need no change are not copied, because a baseline can have
 * 100,000 entries.
 */
function coerce(
  value: unknown,
  schema: Schema | undefined,
  path: (string | number)[],
  sourceAt: (path: Path) => string,
): unknown {
  if (!schema || value === undefined || typeof value === "string") return value;
  if (value === null && schema.nullable) return undefined;
  if (value === null || typeof value !== "object") {
    if (schema.type === "string") return sourceAt(path);
    return value === null && sourceAt(path) === "" ? (schema.type === "array" ? [] : {}) : value;
  }
  const child = (inner: unknown, step: string | number): unknown => {
    path.push(step);
    const coerced = coerce(inner, childSchema(schema, step), path, sourceAt);
    path.pop();
    return coerced;
  };
  if (!isRecord(value)) return (value as unknown[]).map(child);
  let result = value;
  for (const key in value) {
    const coerced = typeof value[key] === "string" ? value[key] : child(value[key], key);
    if (coerced === value[key]) continue;
    result = { ...result, [key]: coerced };
    if (coerced === undefined) delete result[key];
  }
  return result;
}
