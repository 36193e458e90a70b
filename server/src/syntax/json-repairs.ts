// Mends a comma or colon that keeps hand-written JSON from parsing.

import { extraComma, trailingComma } from "./json-recovery";
import { insertion, type Text, type TextEdit } from "./text";
import type { SyntaxFault } from "./tree";

/** The text can be a file of gigabytes. */
const reach = 10_000;

/** One at most. */
export function repairsOf(text: Text, { start, message }: SyntaxFault): { title: string; edits: () => TextEdit[] }[] {
  if (message === trailingComma || message === extraComma)
    return [{ title: "Remove the comma", edits: () => [{ start, end: start + 1, text: "" }] }];
  const missing = /^Expected a (comma|colon)/.exec(message)?.[1];
  if (!missing || !/^["[{\d-]|^(true|false|null)\b/.test(text.slice(start, start + 6))) return [];
  const before = text.slice(Math.max(0, start - reach), start);
  const end = start - before.length + before.trimEnd().length;
  return [{ title: `Add the missing ${missing}`, edits: () => [insertion(end, missing === "comma" ? "," : ":")] }];
}
