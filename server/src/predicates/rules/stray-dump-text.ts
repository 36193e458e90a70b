import type { SafeFix } from "../../core/results";
import type { Rule } from "../../core/rule";
import type { Text, TextEdit } from "../../syntax/text";
import { linesIn } from "../../syntax/token-stream";
import { isBlank } from "../dump/line";

export const strayDumpText: Rule = {
  code: "stray-dump-text",
  severity: "error",
  what: "Reports a blank line in a `.pdump` file, also at its end, and a byte-order mark.",
  why: "Editors add them unseen. NeuroB takes them for the times of an entry, and throws.",
  safelyFixes: "the blank lines and the byte-order mark of a dump, which are removed",
  isHabit: true,
  example: `
--- results.pdump
#source:a.mch
${"  "}
^^ stray-dump-text
4.0E8,-1.0,3.1E7,2.5E7:x > 0`,
  check: {
    *pdump({ file, blank }) {
      if (file.encoding === "utf-8-bom") {
        const safeFixes = (): SafeFix[] => [{ edits: [], dropsMark: true }];
        const message = "NeuroB throws on this file's byte-order mark. Save it as UTF-8 without one.";
        yield { at: { start: 0, end: Math.min(1, file.text.length) }, message, count: 1, safeFixes };
      }
      if (!blank?.first[0]) return;
      const size = blank.count;
      const edits = (): TextEdit[] => removalOfBlankLines(file.text);
      yield {
        at: blank.first[0],
        message: `NeuroB throws on a blank line.${size > 1 ? ` This file has ${size.toLocaleString("en-US")}.` : ""}`,
        count: size,
        rewrites: () => [{ title: `Remove the blank line${size > 1 ? "s" : ""}`, safe: true, size, edits }],
        safeFixes: () => [{ edits: edits() }],
      };
    },
  },
};

/** One edit for each run of them. */
function removalOfBlankLines(text: Text): TextEdit[] {
  const edits: TextEdit[] = [];
  const lines = linesIn(text);
  for (let start = 0; start < text.length; start = lines.offset) {
    if (!isBlank(lines.next())) continue;
    const run = edits.at(-1)?.end === start ? edits.pop() : undefined;
    edits.push({ start: run?.start ?? start, end: lines.offset, text: "" });
  }
  return edits;
}
