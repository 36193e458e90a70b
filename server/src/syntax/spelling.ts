// Writes values so that any text reads back as the same text, in JSON and in YAML.
import { parse } from "yaml";
import { printable } from "../base/quote";
import { lineBreakOf } from "./text";
import type { Node } from "./tree";

export type Scalar = string | number | boolean | null;
export type Value = Scalar | readonly Value[] | Fields;
export interface Fields {
  /** An undefined field is left out. */
  readonly [key: string]: Value | undefined;
}

/** An item of a list, or with a key, a member of an object. */
export interface Entry {
  readonly key?: string;
  readonly value: Value;
  /** How another block list spells the item, with its indentation and comments. */
  readonly lines?: string;
}

export interface Layout {
  readonly text: string;
  readonly lineBreak: string;
  readonly indent: string;
}

/** Valid in both syntaxes. */
export function doubleQuoted(value: Scalar): string {
  return printable(JSON.stringify(value));
}

/** Keeps the style of the value being replaced, given by its first character, where the new text allows. */
export function yamlScalar(value: Scalar, opening = ""): string {
  if (typeof value !== "string" || opening === '"' || printable(value) !== value) return doubleQuoted(value);
  if (opening === "'") return `'${value.replaceAll("'", "''")}'`;
  const harmless = /^[\w./][\w ./@+-]*$/.test(value) || /^\d[\d-]+T[\d:]+Z$/.test(value);
  // Only a parser can tell a word or number that YAML reads as something else, and none of those has "_" or "/".
  const staysText = harmless && !value.startsWith("...") && (/^\S*[_/]\S*$/.test(value) || parse(value) === value);
  return staysText ? value : doubleQuoted(value);
}

export function layoutOf(text: string): Layout {
  const beginning = text.slice(0, 1000);
  return { text, lineBreak: lineBreakOf(text), indent: /^[ \t]+(?=")/m.exec(beginning)?.[0] ?? "  " };
}

export function isScalar(value: Value): value is Scalar {
  return typeof value !== "object" || value === null;
}

export function entriesOf(value: Value): Entry[] {
  if (isScalar(value)) return [];
  if (Array.isArray(value)) return value.map((item: Value) => ({ value: item }));
  return Object.entries(value).flatMap(([key, inner]) => (inner === undefined ? [] : [{ key, value: inner }]));
}

/** YAML in block style. `margin` is a line break with the entry's indentation. */
export function blockEntry({ key, value }: Entry, margin: string, dash = "- "): string {
  const inner = margin + " ".repeat(dash.length);
  const lines = entriesOf(value).map((entry) => blockEntry(entry, inner));
  const head = key === undefined ? dash : `${yamlScalar(key)}:${lines.length > 0 ? inner : " "}`;
  return head + (lines.join(inner) || (isScalar(value) ? yamlScalar(value) : JSON.stringify(value)));
}

/**
 * JSON, which is also YAML in flow style. Without a `margin` it stays on one line. So does each part whose
 * counterpart in `model`, a neighbour or the value being replaced, is on one line.
 */
export function flowEntry({ key, value }: Entry, layout: Layout, margin?: string, model?: Node): string {
  const head = key === undefined ? "" : `${doubleQuoted(key)}: `;
  if (isScalar(value)) return head + doubleQuoted(value);
  const inner = margin === undefined || isOneLine(model, layout) ? undefined : margin + layout.indent;
  const parts = entriesOf(value).map((entry) => flowEntry(entry, layout, inner, counterpart(model, entry.key)));
  const isList = Array.isArray(value);
  const padding = isList ? "" : " ";
  const body =
    inner === undefined ? padding + parts.join(", ") + padding : `${inner}${parts.join(`,${inner}`)}${margin}`;
  return `${head}${isList ? "[" : "{"}${parts.length > 0 ? body : ""}${isList ? "]" : "}"}`;
}

function counterpart(model: Node | undefined, key: string | undefined): Node | undefined {
  if (model?.kind === "array") return model.items.at(-1);
  return model?.kind === "object" ? model.members.find(({ name }) => name === key)?.value : undefined;
}

function isOneLine(model: Node | undefined, { text }: Layout): boolean {
  if (!model || model.kind === "scalar") return false;
  const filled = (model.kind === "array" ? model.items : model.members).length > 0;
  return filled && !text.slice(model.start, model.end).includes("\n");
}
