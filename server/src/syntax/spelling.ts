// Writes values so that any text reads back as the same text, in JSON and in YAML.
import { parse } from "yaml";
import { printable } from "./quote";

export type Scalar = string | number | boolean | null;
export type Fields = Readonly<Record<string, string | undefined>>;

/** Valid in both syntaxes. */
export function doubleQuoted(value: Scalar): string {
  return printable(JSON.stringify(value));
}

/** Keeps the style of the value being replaced, given by its first character, where the new text allows. */
export function yamlScalar(value: Scalar, opening = ""): string {
  if (typeof value !== "string" || opening === '"' || printable(value) !== value) return doubleQuoted(value);
  if (opening === "'") return `'${value.replaceAll("'", "''")}'`;
  const harmless = /^[\w./][\w ./@+-]*$/.test(value) || /^\d[\d-]+T[\d:]+Z$/.test(value);
  return harmless && !value.startsWith("...") && parse(value) === value ? value : doubleQuoted(value);
}

export function blockItem(fields: Fields, dash: string, lineBreak: string): string {
  const lines = definedEntries(fields).map(([key, value]) => `${key}: ${yamlScalar(value)}`);
  return dash + lines.join(lineBreak + " ".repeat(dash.length));
}

/** `margin` is a line break with the item's indentation, or undefined to stay on one line. */
export function flowItem(fields: Fields, margin: string | undefined, indent: string): string {
  const members = definedEntries(fields).map(([key, value]) => `"${key}": ${doubleQuoted(value)}`);
  if (margin === undefined) return `{ ${members.join(", ")} }`;
  return `{${members.map((member) => margin + indent + member).join(",")}${margin}}`;
}

function definedEntries(fields: Fields): [string, string][] {
  return Object.entries(fields).filter((entry): entry is [string, string] => entry[1] !== undefined);
}
