// Mends the slips that keep hand-written JSON from parsing.

import { noComments, trailingComma } from "./json-recovery";
import { insertion, type Text, type TextEdit } from "./text";
import type { SyntaxFault } from "./tree";

export interface SyntaxRepair {
  readonly kind: "trailing comma" | "missing comma" | "comment" | "word" | "quotes";
  readonly title: string;
  readonly edit: TextEdit;
}

/** The text can be a file of gigabytes. */
const reach = 10_000;
const literals: Record<string, string> = { true: "true", false: "false", null: "null", none: "null" };

export function repairOf(text: Text, { start, message }: SyntaxFault): SyntaxRepair | undefined {
  const before = text.slice(Math.max(0, start - reach), start);
  const after = text.slice(start, start + reach);
  const replacing = (old: string, by: string): TextEdit => ({ start, end: start + old.length, text: by });
  if (message === trailingComma) return { kind: "trailing comma", title: "Remove the comma", edit: replacing(",", "") };
  if (message === noComments) {
    const edit = commentRemoval(before, after, start);
    return edit && { kind: "comment", title: "Remove the comment", edit };
  }
  const previous = before.trimEnd();
  if (message.startsWith("Expected a comma")) {
    if (!/^["[{\d-]|^(true|false|null)\b/.test(after)) return undefined;
    const edit = insertion(start - before.length + previous.length, ",");
    return { kind: "missing comma", title: "Add the missing comma", edit };
  }
  if (!/[:,[{]/.test(previous.slice(-1))) return undefined;
  const [word = ""] = /^\w+/.exec(after) ?? [];
  const isKey = word !== "" && /^\s*:/.test(after.slice(word.length)) && !previous.endsWith(":");
  const literal = Object.hasOwn(literals, word.toLowerCase()) ? literals[word.toLowerCase()] : undefined;
  if (literal && !isKey && literal !== word)
    return { kind: "word", title: `Change to ${literal}`, edit: replacing(word, literal) };
  const quoted = /^['“‘]([^'"“”‘’\\\r\n]*)['”’]/.exec(after);
  const edit = quoted ? replacing(quoted[0], `"${quoted[1]}"`) : isKey && replacing(word, `"${word}"`);
  return edit ? { kind: "quotes", title: "Put it in straight double quotes", edit } : undefined;
}

/** A comment that is alone on its line takes the line along. */
function commentRemoval(before: string, after: string, start: number): TextEdit | undefined {
  const [comment] = /^(\/\/|#)[^\r\n]*|^\/\*[^]*?\*\//.exec(after) ?? [];
  if (!comment || comment.length === reach) return undefined;
  const head = before.slice(before.lastIndexOf("\n") + 1);
  const rest = /^[ \t]*\r?\n/.exec(after.slice(comment.length))?.[0];
  const alone = head.trim() === "" && rest !== undefined;
  const space = head.trim() === "" && !alone ? 0 : head.length - head.trimEnd().length;
  return { start: start - space, end: start + comment.length + (alone ? rest.length : 0), text: "" };
}
