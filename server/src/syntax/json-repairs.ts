// Mends the slips that keep hand-written JSON from parsing.

import { distance } from "fastest-levenshtein";
import { noComments, trailingComma } from "./json-recovery";
import { insertion, type Text, type TextEdit } from "./text";
import type { SyntaxFault } from "./tree";

/** The text can be a file of gigabytes. */
const reach = 10_000;

/** One at most. */
export function repairsOf(text: Text, { start, message }: SyntaxFault): { title: string; edits: TextEdit[] }[] {
  const before = text.slice(Math.max(0, start - reach), start);
  const after = text.slice(start, start + reach);
  const repair = (title: string, edit: TextEdit | undefined): ReturnType<typeof repairsOf> =>
    edit ? [{ title, edits: [edit] }] : [];
  const replacing = (old: string, by: string): TextEdit => ({ start, end: start + old.length, text: by });
  if (message === noComments) return repair("Remove the comment", commentRemoval(before, after, start));
  const previous = before.trimEnd();
  if (message === trailingComma || (/[,[{]/.test(previous.slice(-1)) && after.startsWith(",")))
    return repair("Remove the comma", replacing(",", ""));
  const missing = /^Expected a (comma|colon)/.exec(message)?.[1];
  if (missing) {
    const edit = insertion(start - before.length + previous.length, missing === "comma" ? "," : ":");
    return /^["[{\d-]|^(true|false|null)\b/.test(after) ? repair(`Add the missing ${missing}`, edit) : [];
  }
  const mended = /[:,[{]/.test(previous.slice(-1)) ? mendedToken(after, previous.endsWith(":")) : undefined;
  if (!mended) return [];
  const [old, by] = mended;
  return repair(by.startsWith('"') ? "Put it in straight double quotes" : `Change to ${by}`, replacing(old, by));
}

/** The key or value that the text begins with, as it is and as JSON spells it. */
function mendedToken(text: string, followsColon: boolean): [old: string, by: string] | undefined {
  const quoted = /^['“‘]([^'"“”‘’\\\r\n]*)['”’]/.exec(text);
  if (quoted) return [quoted[0], `"${quoted[1]}"`];
  const [fraction] = /^\.\d+/.exec(text) ?? [];
  if (fraction) return [fraction, `0${fraction}`];
  const key = followsColon ? undefined : /^"?([\w$-]+)"?(?=\s*:[\s"[{\d]|\s*:(true|false|null)\b)/.exec(text);
  // Text that lacks one quote or both. A comma belongs to it unless it ends the line, or other JSON follows.
  const bare =
    key ?? /^"?([\p{L}\p{N}_(][^"\\\r\n]*?)"?(?=[ \t]*(,[ \t]*)?(\r?\n|$)|,\s*"|[ \t]*[\]}]+(,|\s|$))/u.exec(text);
  const [old, inner = ""] = bare ?? [];
  if (old === undefined || old === `"${inner}"` || /^[\d.]+$/.test(old)) return undefined;
  const by = (old === inner && !key ? literalLike(inner) : undefined) ?? `"${inner}"`;
  return by === old ? undefined : [old, by];
}

function literalLike(word: string): string | undefined {
  const lower = word.toLowerCase();
  const sorted = (letters: string): string => [...letters].sort().join("");
  const isLike = (known: string): boolean =>
    lower[0] === known[0] && (distance(lower, known) <= 1 || sorted(lower) === sorted(known));
  return lower === "none" ? "null" : word.length < 7 ? ["true", "false", "null"].find(isLike) : undefined;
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
