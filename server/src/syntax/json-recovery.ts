// Reads JSON that does not parse: says why, and keeps what it can for completion and hover.
import { printParseErrorCode, visit, type JSONVisitor } from "jsonc-parser";
import { intruderAt } from "./intruders";
import { limits, pastNestingLimit } from "./source";
import { unreadDocument, valueOf, type Document, type Member, type Node, type SyntaxFault } from "./tree";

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
const extraComma = "This comma is one too many.";
export const emptyFile = "The file is empty.";

class StopReading extends Error {}

/** Stops at the first fault, so it is cheap for a large text. */
export function firstJsonFault(text: string): SyntaxFault | undefined {
  let first: SyntaxFault | undefined;
  let depth = 0;
  const stopAt = (fault: SyntaxFault): never => {
    first = fault;
    throw new StopReading();
  };
  const open = (start: number): void => {
    if (++depth > limits.nesting) stopAt({ start, end: start + 1, message: pastNestingLimit });
  };
  const close = (): void => void depth--;
  read(text, {
    onObjectBegin: open,
    onArrayBegin: open,
    onObjectEnd: close,
    onArrayEnd: close,
    onError: (code, start, length) => stopAt(describe(text, printParseErrorCode(code), start, start + length)),
  });
  return first;
}

type OpenNode = { start: number; end: number } & (
  { kind: "array"; items: Node[] } | { kind: "object"; members: Member[] }
);

export function recoverJson(text: string): Document {
  const faults: SyntaxFault[] = [];
  const top: Node[] = [];
  const open: OpenNode[] = [];
  const add = (node: Node): void => {
    const parent = open.at(-1);
    if (parent?.kind !== "object") return void (parent?.items ?? top).push(node);
    const member = parent.members.pop();
    if (member) parent.members.push({ ...member, value: node });
  };
  const begin = (node: OpenNode): void => {
    add(node);
    if (open.push(node) > limits.nesting) throw new StopReading();
  };
  const finish = (start: number, length: number): void => {
    const node = open.pop();
    if (node) node.end = start + length;
  };
  const finished = read(text, {
    onObjectBegin: (start) => begin({ kind: "object", start, end: text.length, members: [] }),
    onArrayBegin: (start) => begin({ kind: "array", start, end: text.length, items: [] }),
    onObjectEnd: finish,
    onArrayEnd: finish,
    onObjectProperty(name, start, length) {
      const parent = open.at(-1);
      const end = start + length;
      const missing: Node = { kind: "scalar", start: end, end, value: null, source: "" };
      if (parent?.kind === "object") parent.members.push({ name, key: { start, end }, value: missing });
    },
    onLiteralValue(value: string | number | boolean | null, start, length) {
      const end = start + length;
      add({ kind: "scalar", start, end, value, source: typeof value === "string" ? undefined : String(value) });
    },
    onError: (code, start, length) =>
      void faults.push(describe(text, printParseErrorCode(code), start, start + length)),
  });
  if (!finished) return unreadDocument("json", text, pastNestingLimit);
  // Only text that JSON.parse refused comes here, so it is at fault even if the lenient parser finds nothing.
  if (faults.length === 0) faults.push({ start: 0, end: 1, message: "This is not valid JSON." });
  return { syntax: "json", text, root: top[0], value: valueOf(top[0]), faults, mayRepeatKeys: true };
}

function read(text: string, visitor: JSONVisitor): boolean {
  try {
    visit(text, visitor, { disallowComments: true });
    return true;
  } catch (error) {
    if (error instanceof StopReading) return false;
    throw error;
  }
}

function describe(text: string, code: string, start: number, end: number): SyntaxFault {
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
  const cause = intruderAt(text.slice(start, start + 8)) ?? (text[start] === "#" ? noComments : causes[code]);
  return { start, end: Math.min(end, text.length), message: cause ?? "This is not valid JSON." };
}
