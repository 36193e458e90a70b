// Finds the inline directives that silence every rule in a whole file.

import { lineStart, type Span } from "../../syntax/text";

const directive =
  /(?:<!--|#|\/\/|\/\*+|;|--)[^\S\n]*(?:skill-veil:)?(ignore-next-line|nosem(?:grep)?(?:-next-line)?|ignore)\b(?:[:\t ]+([\w*,.-]+))?/gi;

/** The scanner reads plain text, so `npm ci --ignore-scripts` and `## Ignore` count too. */
export function* blanketIgnores(text: string): Generator<Span> {
  let lastLine = -1;
  for (const { 0: whole, 1: keyword = "", 2: rules = "*", index } of text.matchAll(directive)) {
    const line = lineStart(text, index);
    const trailing = text.slice(line, index).trim() !== "";
    const firstOnLine = line !== lastLine;
    lastLine = line;
    if (trailing && firstOnLine && keyword.toLowerCase() === "ignore" && rules.split(",").includes("*")) {
      yield { start: index, end: index + whole.length };
    }
  }
}
