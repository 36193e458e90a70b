// Validates a value against a schema, and words each mistake once.

import { listOf, quote } from "../base/quote";
import type { Scalar, Value } from "../syntax/spelling";
import { isRecord, valueAt, type Document, type Path } from "../syntax/tree";
import { invalidPaths } from "./invalid-paths";
import { childSchema, keyLikelyMeant, likelyMeant, schemaAt, type Schema } from "./schema";

export interface Violation {
  readonly path: Path;
  /** What is at fault: the value, its key, or an object that lacks something. */
  readonly part?: "key" | "head";
  readonly message: string;
  readonly likelyKey?: string;
  readonly missingKeys?: readonly string[];
  /** `certain` where it says the same as the value that was written. */
  readonly likelyValue?: { readonly value: Scalar; readonly certain: boolean };
}

/** A document together with its schema's verdict. */
export interface Validated {
  readonly document: Document;
  readonly schema: Schema;
  /** The value as the file's consumer reads it. */
  readonly value: unknown;
  readonly violations: readonly Violation[];
  /** The consumer skips the keys that it does not know, and mending a value's spelling brings no entry to life. */
  readonly lenient?: boolean;
  /** What the rest of the document suggests for a missing or invalid value. Only fixes ask. */
  readonly likelyValueAt?: (path: Path) => Value | undefined;
}

export function validate(document: Document, schema: Schema, value = document.value): Validated {
  const violations = (value === undefined ? [] : invalidPaths(value, schema)).flatMap((path) => {
    const [inner, wrong] = [schemaAt(schema, path) ?? {}, valueAt(value, path)];
    return inner.type === "object" && isRecord(wrong)
      ? describeKeys(path, wrong, inner)
      : describeValue(path, wrong, inner);
  });
  return { document, schema, value, violations };
}

function describeKeys(path: Path, object: Record<string, unknown>, schema: Schema): Violation[] {
  const missing = new Set(schema.required?.filter((key) => !Object.hasOwn(object, key)));
  const violations: Violation[] = [];
  for (const key of Object.keys(object)) {
    if (schema.propertyNames?.enum.includes(key) === false) {
      const likelyKey = likelyMeant(key, schema.propertyNames.enum);
      const message = `Unknown key ${quote(key)}.${likelyKey ? ` Did you mean "${likelyKey}"?` : ""}`;
      violations.push({ path: [...path, key], part: "key", message, likelyKey });
    }
    if (childSchema(schema, key)) continue;
    const likelyKey = keyLikelyMeant(key, object, schema);
    // A misspelt required key is one mistake, not an unknown key and a missing one.
    const standsForRequired = likelyKey !== undefined && missing.delete(likelyKey);
    if (schema.additionalProperties !== false && !standsForRequired) continue;
    const advice = likelyKey
      ? `Did you mean ${standsForRequired ? "the required " : ""}"${likelyKey}"?`
      : `The keys allowed here are ${listOf(Object.keys(schema.properties ?? {}), "and")}.`;
    violations.push({ path: [...path, key], part: "key", message: `Unknown key ${quote(key)}. ${advice}`, likelyKey });
  }
  if (missing.size > 0) {
    const message = `Missing required ${missing.size > 1 ? "keys" : "key"} ${listOf([...missing].map(quote), "and")}.`;
    violations.push({ path, part: "head", message, missingKeys: [...missing] });
  }
  return violations;
}

function describeValue(path: Path, value: unknown, schema: Schema): Violation {
  const name = path.findLast((step) => typeof step === "string");
  const subject =
    name === undefined
      ? "The top level"
      : typeof path.at(-1) === "number"
        ? `Each item of ${quote(name)}`
        : quote(name);
  // Text at the top level is some other file, named or linked by mistake, and may be a secret too.
  const secret = schema.secret === true || path.length === 0;
  const message = `${subject} must be ${expectation(schema)}, not ${describe(value, secret)}.`;
  return { path, message, likelyValue: likelyValue(value, schema) };
}

const typeNames: Record<string, string> = {
  string: "a string",
  number: "a number",
  integer: "a whole number",
  boolean: "true or false",
  array: "a list",
  object: "an object",
  null: "null",
};

function expectation(schema: Schema): string {
  if (schema.const !== undefined) return quote(schema.const);
  if (schema.enum) return `one of ${listOf(schema.enum)}`;
  if (schema.patternErrorMessage) return `of the form ${schema.patternErrorMessage}`;
  if (schema.format) return "a date-time with a zone, such as 2030-01-31T12:00:00Z";
  const range =
    schema.minimum === undefined
      ? ""
      : ` from ${schema.minimum}${schema.maximum === undefined ? " up" : ` to ${schema.maximum}`}`;
  return listOf([schema.type ?? []].flat().map((type) => (typeNames[type] ?? type) + (type === "null" ? "" : range)));
}

function kindOf(value: unknown): string {
  return typeNames[value === null ? "null" : Array.isArray(value) ? "array" : typeof value] ?? "nothing";
}

function describe(value: unknown, secret: boolean): string {
  if (secret || typeof value === "object") return kindOf(value);
  return typeof value === "string" ? quote(value) : `${value as number | boolean}`;
}

function likelyValue(value: unknown, schema: Schema): Violation["likelyValue"] {
  if (schema.const !== undefined) return { value: schema.const, certain: false };
  if (typeof value !== "string") return undefined;
  const meant = schema.enum && likelyMeant(value, schema.enum);
  if (meant) return { value: meant, certain: meant.toLowerCase() === value.toLowerCase() };
  const types = [schema.type].flat();
  const quotedBoolean = types.includes("boolean") && /^(true|false)$/.test(value);
  const quotedNumber =
    (types.includes("number") || types.includes("integer")) && /^(0|[1-9]\d{0,14})(\.\d+)?$/.test(value);
  return quotedBoolean || quotedNumber ? { value: JSON.parse(value) as Scalar, certain: true } : undefined;
}
