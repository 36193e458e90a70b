// Splits a B predicate into tokens, and nests them by their brackets. Any text gives a result: this is no parser.

import type { Span } from "../../syntax/text";

export interface Token extends Span {
  /** What lies between a pair of brackets. The span includes both. */
  readonly inner?: readonly Token[];
  /** A connective: "and" for `&` and `or`, which bind alike, and "implies" for the looser `=>` and `<=>`. */
  readonly joins?: "and" | "implies";
}

const token = new RegExp(
  [
    String.raw`(&|∧|∨|or(?![\p{L}\p{N}_']))`,
    "(<=>|=>|[⇒⟹⇔⟺])",
    String.raw`([(\[{])`,
    String.raw`([)\]}])`,
    // Strings, quoted names and comments hide brackets and connectives.
    String.raw`'''[^]*?(?:'''|$)|"(?:[^"\\\n]|\\.)*"?|\x60[^\x60\n]*\x60?|/\*[^]*?(?:\*/|$)|//.*`,
    // These end in what could begin a connective.
    String.raw`[<>/:=]=|'?[\p{L}\p{N}_]+|\S`,
  ].join("|"),
  "gu",
);
const deepest = 100;

export function tokensOf(predicate: string): Token[] {
  const open: { start: number; outer: Token[] }[] = [];
  let tokens: Token[] = [];
  for (const { 0: text, 1: and, 2: implies, 3: opens, 4: closes, index: start } of predicate.matchAll(token)) {
    const end = start + text.length;
    const group = closes && open.pop();
    if (group) {
      group.outer.push({ start: group.start, end, inner: open.length < deepest ? tokens : undefined });
      tokens = group.outer;
    } else if (opens) {
      open.push({ start, outer: tokens });
      tokens = [];
    } else tokens.push({ start, end, joins: and ? "and" : implies ? "implies" : undefined });
  }
  // A bracket that is never closed holds the rest.
  const [unclosed] = open;
  return unclosed ? [...unclosed.outer, { start: unclosed.start, end: predicate.length }] : tokens;
}
