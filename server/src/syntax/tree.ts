// One tree for JSON and YAML. Rules name values by path, and a span is looked up only when it is shown.

import { covers, lastAtOrBefore, type Span } from "./text";

export type Path = readonly (string | number)[];

export interface ScalarNode extends Span {
  readonly kind: "scalar";
  readonly value: string | number | boolean | null;
  /** A value that is not a string, as it was written. Empty where nothing follows the key. */
  readonly source?: string;
}

export interface Member {
  readonly name: string;
  readonly key: Span;
  readonly value: Node;
}

export interface ObjectNode extends Span {
  readonly kind: "object";
  readonly members: readonly Member[];
  readonly block?: boolean;
  /** No key is repeated in or below it, which spares building its members. */
  readonly hasDistinctKeys?: boolean;
}

export interface ArrayNode extends Span {
  readonly kind: "array";
  readonly items: readonly Node[];
  /** Where each item's dash is, in a YAML block list. */
  readonly dashes?: readonly number[];
}

export type Node = ScalarNode | ObjectNode | ArrayNode;

export interface SyntaxFault extends Span {
  readonly message: string;
}

export interface Document {
  readonly syntax: "json" | "yaml";
  readonly text: string;
  /** What was understood, even where there are faults. A repeated key holds its last value. */
  readonly value: unknown;
  readonly root: Node | undefined;
  readonly faults: readonly SyntaxFault[];
  /** False where no key can be repeated, which spares building the tree. */
  readonly mayRepeatKeys: boolean;
  /** Set where the text is past a limit and was not read. */
  readonly refusal?: string;
}

export function unreadDocument(syntax: Document["syntax"], text: string, why: SyntaxFault | string): Document {
  const unread = { syntax, text, value: undefined, root: undefined, mayRepeatKeys: false };
  return typeof why === "string" ? { ...unread, faults: [], refusal: why } : { ...unread, faults: [why] };
}

export function withFault({ syntax, text, value, root, mayRepeatKeys }: Document, fault: SyntaxFault): Document {
  return { syntax, text, value, root, mayRepeatKeys, faults: [fault] };
}

export function missingValue(offset: number): Node {
  return { kind: "scalar", start: offset, end: offset, value: null, source: "" };
}

export function parses(document: Document): boolean {
  return document.faults.length === 0 && document.refusal === undefined;
}

/** Laid out by indentation, as YAML can be, and not by brackets. */
export function isBlock(node: Node | undefined): boolean {
  return node?.kind === "array" ? node.dashes !== undefined : node?.kind === "object" && node.block === true;
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function recordOf(value: unknown): Record<string, unknown> {
  return isRecord(value) ? value : {};
}

export function itemsOf(value: unknown): readonly unknown[] {
  return Array.isArray(value) ? value : [];
}

export function stringOf(value: unknown): string | undefined {
  return typeof value === "string" ? value : undefined;
}

export function valueAt(value: unknown, path: Path): unknown {
  let inner = value;
  for (const step of path)
    inner = typeof inner === "object" ? (inner as Record<string, unknown> | null)?.[step] : undefined;
  return inner;
}

export function valueOf(node: Node | undefined): unknown {
  if (node?.kind === "array") return node.items.map(valueOf);
  if (node?.kind === "object") return Object.fromEntries(node.members.map(({ name, value }) => [name, valueOf(value)]));
  return node?.value;
}

export function memberAt(root: Node | undefined, path: Path): Member | undefined {
  const parent = nodeAt(root, path.slice(0, -1));
  return parent?.kind === "object" ? parent.members.findLast(({ name }) => name === path.at(-1)) : undefined;
}

export function nodeAt(root: Node | undefined, path: Path): Node | undefined {
  let node = root;
  for (const step of path) {
    if (node?.kind === "array") node = node.items[Number(step)];
    else node = node?.kind === "object" ? node.members.findLast(({ name }) => name === step)?.value : undefined;
  }
  return node;
}

export interface Cursor {
  readonly path: Path;
  readonly span: Span;
  readonly onKey: boolean;
}

/** The innermost key or value at an offset. */
export function cursorAt(node: Node | undefined, offset: number, path: Path = []): Cursor | undefined {
  if (!node || !covers(node, offset)) return undefined;
  let inner: Cursor | undefined;
  if (node.kind === "array") {
    const index = lastAtOrBefore(node.items, offset, ({ start }) => start);
    inner = cursorAt(node.items[index], offset, [...path, index]);
  } else if (node.kind === "object") {
    const member = node.members[lastAtOrBefore(node.members, offset, ({ key }) => key.start)];
    if (member && covers(member.key, offset)) return { path: [...path, member.name], span: member.key, onKey: true };
    inner = member && cursorAt(member.value, offset, [...path, member.name]);
  }
  return inner ?? { path, span: node, onKey: false };
}

export interface RepeatedKey {
  /** The object that holds both. */
  readonly path: Path;
  readonly first: Member;
  readonly repeat: Member;
}

export function repeatedKeys(document: Document): RepeatedKey[] {
  const found: RepeatedKey[] = [];
  const visit = (node: Node | undefined, path: Path): void => {
    if (node?.kind === "array") node.items.forEach((item, index) => visit(item, [...path, index]));
    if (node?.kind !== "object" || node.hasDistinctKeys) return;
    const seen = new Map<string, Member>();
    for (const member of node.members) {
      const first = seen.get(member.name);
      if (first) found.push({ path, first, repeat: member });
      else seen.set(member.name, member);
      if (member.value.kind !== "scalar") visit(member.value, [...path, member.name]);
    }
  };
  if (document.mayRepeatKeys) visit(document.root, []);
  return found;
}
