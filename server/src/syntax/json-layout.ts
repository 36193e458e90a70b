// Formats JSON without building a tree.

import { measureValue, skipSpace } from "./json-extent";
import { closes, opens } from "./json-tokens";
import { asOneEdit, lineBreakOf, type Span, type TextEdit } from "./text";

/** Editors are slow over many edits, so each run of this many becomes one. */
const mostEdits = 10_000;

/** The text must parse. Only white space between tokens changes, so repeated keys and long numbers survive. */
export function formatJson(
  text: string,
  { tabSize, insertSpaces }: { tabSize: number; insertSpaces: boolean },
  range: Span = { start: 0, end: text.length },
): TextEdit[] {
  const lineBreak = lineBreakOf(text);
  const margins: string[] = [];
  const merged: TextEdit[] = [];
  let edits: TextEdit[] = [];
  let [depth, start, previous] = [0, 0, ""];
  const spaceBefore = (next: string): string => {
    if (next === "") return text.endsWith("\n") ? lineBreak : "";
    if (previous === ":") return " ";
    if (previous !== "," && opens(previous) === closes(next)) return "";
    return (margins[depth] ??= lineBreak + (insertSpaces ? " ".repeat(tabSize) : "\t").repeat(depth));
  };
  while (start <= range.end) {
    const end = skipSpace(text, start);
    const next = text.charAt(end);
    if (closes(next)) depth--;
    const space = spaceBefore(next);
    if (end >= range.start && (end - start !== space.length || !text.startsWith(space, start)))
      edits.push({ start, end, text: space });
    if (edits.length === mostEdits) {
      merged.push(asOneEdit(text, edits));
      edits = [];
    }
    if (opens(next)) depth++;
    start = opens(next) ? end + 1 : Math.max(end + 1, measureValue(text, end).end);
    previous = next;
  }
  return merged.length > 0 && edits.length > 0 ? [...merged, asOneEdit(text, edits)] : [...merged, ...edits];
}
