// Splits half-typed JSON, or YAML in brackets, into tokens. A parser would guess at what is missing; this does not.
// The scanner of jsonc-parser does not serve: it knows neither single quotes nor "#" comments, and decodes every string.

import { skipSpace } from "./json-extent";
import { matchAt } from "./text";

export interface JsonToken {
  readonly text: string;
  readonly start: number;
}

/** A double-quoted string without its closing quote ends with its line. */
const quoted = /"[^"\\\r\n]*(?:\\.[^"\\\r\n]*)*"?|'[^'\r\n]*'/;
const comment = /(?:#|\/\/).*|\/\*[^]*?(?:\*\/|$)/;
const bareWord = /[^\s{}[\]:,"]+/;
const longToken = new RegExp([quoted, comment, bareWord].map(({ source }) => source).join("|"), "y");

/** All tokens but comments. */
export function* jsonTokens(text: string): Generator<JsonToken, void> {
  for (let start = skipSpace(text, 0), end; start < text.length; start = skipSpace(text, end)) {
    end = start + Math.max(1, matchAt(longToken, text, start).length);
    const first = text.charAt(start);
    const isComment = first === "#" || (first === "/" && /^\/[/*]/.test(text.slice(start, end)));
    if (!isComment && (first === '"' || first.trim() !== "")) yield { text: text.slice(start, end), start };
  }
}

export function opens(token: string): boolean {
  return token === "{" || token === "[";
}

export function closes(token: string): boolean {
  return token === "}" || token === "]";
}

export function isPunctuation(token: string): boolean {
  return token === ":" || token === "," || opens(token) || closes(token);
}

/** Escapes stay, since no key that we look for has one. */
export function unquoted(token: string): string {
  return token.replace(/^["']|["']$/g, "");
}
