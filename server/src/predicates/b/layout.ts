// Lays a predicate out for reading. Only white space changes.

import { tokensOf, type Token } from "./tokens";

const width = 72;
const step = "  ";

/** One top-level conjunct a line. A bracket that is too long is broken in the same way. */
export function layOut(predicate: string): string {
  return linesOf(predicate, tokensOf(predicate), "").join("\n");
}

function linesOf(text: string, tokens: readonly Token[], margin: string): string[] {
  const parts: Token[][] = [[]];
  for (const token of tokens) {
    if (token.joins) parts.push([token]);
    else parts.at(-1)?.push(token);
    // A line to itself shows that all above it implies all below.
    if (token.joins === "implies") parts.push([]);
  }
  const used = parts.filter(({ length }) => length > 0);
  const hasAnd = tokens.some(({ joins }) => joins === "and");
  // A conjunct without "&" before it lines up with those that have one.
  return used.flatMap((part) => linesOfPart(text, part, margin, hasAnd && !part[0]?.joins ? step : ""));
}

function linesOfPart(text: string, part: readonly Token[], margin: string, lead: string): string[] {
  const [first, last] = [part[0] as Token, part.at(-1) as Token];
  const lines: string[] = [];
  let line = margin + lead;
  let done = first.start;
  if (first.joins === "and" && part[1])
    [line, done] = [`${margin}${text.slice(first.start, first.end)} `, part[1].start];
  const inside = " ".repeat(line.length);
  for (const { inner, start, end } of part) {
    if (!inner || line.length + end - done <= Math.max(width, inside.length + width / 2) || !hasConnective(inner))
      continue;
    lines.push(line + text.slice(done, start + 1));
    for (const each of linesOf(text, inner, inside + step)) lines.push(each);
    [line, done] = [inside, end - 1];
  }
  return [...lines, line + text.slice(done, last.end)];
}

function hasConnective(tokens: readonly Token[]): boolean {
  return tokens.some(({ joins, inner }) => joins ?? (inner && hasConnective(inner)));
}
