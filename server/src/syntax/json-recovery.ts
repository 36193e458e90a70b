// Reads JSON that does not parse: says why, and keeps what it can for completion and hover.
import {
  parseTree,
  printParseErrorCode,
  visit,
  type JSONVisitor,
  type Node as ParsedNode,
  type ParseError,
} from "jsonc-parser";
import { intruderAt } from "./intruders";
import { limits, pastNestingLimit } from "./source";
import {
  missingValue,
  unreadDocument,
  valueOf,
  type Document,
  type Member,
  type Node,
  type ScalarNode,
  type SyntaxFault,
} from "./tree";

export const noComments = "JSON has no comments.";
export const textAfterEnd = "There is more text after the end of the JSON value.";

const causes: Record<string, string> = {
  InvalidSymbol: "This is not JSON. Text needs straight double quotes; the only bare words are true, false and null.",
  InvalidNumberFormat: "This is not a JSON number.",
  PropertyNameExpected: "Expected a key in double quotes.",
  ValueExpected: "Expected a value.",
  ColonExpected: "Expected a colon after the key.",
  CommaExpected: "Expected a comma before this.",
  CloseBraceExpected: 'Expected a closing "}".',
  CloseBracketExpected: 'Expected a closing "]".',
  EndOfFileExpected: textAfterEnd,
  InvalidCommentToken: noComments,
  UnexpectedEndOfComment: noComments,
  UnexpectedEndOfString: "This string has no closing quote.",
  UnexpectedEndOfNumber: "This number is incomplete.",
  InvalidUnicode: "A \\u escape needs four hex digits.",
  InvalidEscapeCharacter: "This string has an unknown escape. Write a backslash as \\\\.",
  InvalidCharacter: "This string holds a control character. Write a tab as \\t.",
};

export const endsEarly = "The file ends before its JSON does. It may have been cut off.";
export const trailingComma = "JSON allows no comma before a closing bracket.";
export const extraComma = "This comma is one too many.";
export const emptyFile = "The file is empty.";

const strict = { disallowComments: true };

/** Thrown at the first fault. */
export class ReadingStopped extends Error {
  constructor(readonly fault: SyntaxFault) {
    super(fault.message);
  }
}

/** Stops at the first fault, so it is cheap for a large text. */
export function firstJsonFault(text: string): SyntaxFault | undefined {
  let depth = 0;
  const open = (start: number): void => {
    if (++depth > limits.nesting) throw new ReadingStopped({ start, end: start + 1, message: pastNestingLimit });
  };
  const close = (): void => void depth--;
  const onError: JSONVisitor["onError"] = (error, offset, length) => {
    throw new ReadingStopped(describe(text, { error, offset, length }));
  };
  try {
    visit(text, { onObjectBegin: open, onArrayBegin: open, onObjectEnd: close, onArrayEnd: close, onError }, strict);
    return undefined;
  } catch (error) {
    if (error instanceof ReadingStopped) return error.fault;
    throw error;
  }
}

export function recoverJson(text: string): Document {
  const errors: ParseError[] = [];
  try {
    const tree = parseTree(text, errors, strict);
    const root = tree && nodeOf(tree, 1);
    const faults = errors.map((error) => describe(text, error));
    // Only text that JSON.parse refused comes here, so it is at fault even if the lenient parser finds nothing.
    if (faults.length === 0) faults.push({ start: 0, end: 1, message: "This is not valid JSON." });
    return { syntax: "json", text, root, value: valueOf(root), faults, mayRepeatKeys: true };
  } catch (error) {
    // Far past the limit, the parser overflows the stack first.
    if (error instanceof RangeError) return unreadDocument("json", text, pastNestingLimit);
    throw error;
  }
}

function nodeOf(parsed: ParsedNode, depth: number): Node {
  const { type, offset: start, children } = parsed;
  const end = start + parsed.length;
  const value = parsed.value as ScalarNode["value"];
  if (!children) return { kind: "scalar", start, end, value, source: type === "string" ? undefined : String(value) };
  if (depth > limits.nesting) throw new RangeError();
  if (type === "array") return { kind: "array", start, end, items: children.map((item) => nodeOf(item, depth + 1)) };
  const members = children.map(({ children: [name, inner] = [] }): Member => {
    const key = nodeOf(name as ParsedNode, depth);
    return { name: String(name?.value), key, value: inner ? nodeOf(inner, depth + 1) : missingValue(key.end) };
  });
  return { kind: "object", start, end, members };
}

function describe(text: string, { error, offset: start, length }: ParseError): SyntaxFault {
  let previous = Math.min(start, text.length) - 1;
  while (previous >= 0 && /\s/.test(text.charAt(previous))) previous--;
  if (start >= text.length) {
    return previous < 0
      ? { start: 0, end: 0, message: emptyFile }
      : { start: previous, end: previous + 1, message: endsEarly };
  }
  if (text[previous] === "," && /[\]}]/.test(text.charAt(start))) {
    return { start: previous, end: previous + 1, message: trailingComma };
  }
  if (text[start] === "," && /[,[{]/.test(text.charAt(previous))) return { start, end: start + 1, message: extraComma };
  const cause =
    intruderAt(text.slice(start, start + 8)) ?? (text[start] === "#" ? noComments : causes[printParseErrorCode(error)]);
  return { start, end: Math.min(start + length, text.length), message: cause ?? "This is not valid JSON." };
}
