// Reads JSON. Valid text costs one native parse; its tree is built piece by piece, as spans are asked for.

import { measureValue, skipSpace, type Extent } from "./json-extent";
import { recoverJson } from "./json-recovery";
import { limits, pastNestingLimit } from "./source";
import { unreadDocument, type Document, type Member, type Node, type ScalarNode } from "./tree";

export function parseJson(text: string): Document {
  return parseValidJson(text) ?? recoverJson(text);
}

/** Undefined for text that is not JSON. Pass `extent` if it is known, so that the text is not measured twice. */
export function parseValidJson(text: string, extent?: Extent): Document | undefined {
  const { depth, members } = extent ?? measureValue(text, skipSpace(text, 0));
  if (depth > limits.nesting) return unreadDocument("json", text, pastNestingLimit);
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    return undefined;
  }
  // JSON.parse keeps only one of a repeated key, so the value then has fewer members than the text has colons.
  return new ValidDocument(text, value, countMembers(value) !== members);
}

class ValidDocument implements Document {
  readonly syntax = "json";
  readonly faults = [];
  private tree: Node | undefined;

  constructor(
    readonly text: string,
    readonly value: unknown,
    readonly mayRepeatKeys: boolean,
  ) {}

  get root(): Node {
    return (this.tree ??= jsonNodeAt(this.text, skipSpace(this.text, 0), this.text.trimEnd().length));
  }
}

function countMembers(value: unknown): number {
  let total = 0;
  if (Array.isArray(value)) {
    for (const item of value) if (typeof item === "object") total += countMembers(item);
  } else if (typeof value === "object") {
    for (const key in value) {
      const inner = (value as Record<string, unknown>)[key];
      total += typeof inner === "object" ? 1 + countMembers(inner) : 1;
    }
  }
  return total;
}

/** The node of the value at `start`, which must be valid JSON. */
export function jsonNodeAt(text: string, start: number, end = measureValue(text, start).end): Node {
  if (text[start] === "{") return new LazyObject(text, start, end);
  if (text[start] === "[") return new LazyArray(text, start, end);
  const source = text.slice(start, end);
  const value = JSON.parse(source) as string | number | boolean | null;
  return { kind: "scalar", start, end, value, source: typeof value === "string" ? undefined : source };
}

abstract class LazyContainer {
  constructor(
    private readonly text: string,
    readonly start: number,
    readonly end: number,
  ) {}

  /** Keys and values alike, in order. */
  protected children(): Node[] {
    const children: Node[] = [];
    for (let at = skipSpace(this.text, this.start + 1); at < this.end - 1;) {
      const child = jsonNodeAt(this.text, at);
      children.push(child);
      at = skipSpace(this.text, skipSpace(this.text, child.end) + 1);
    }
    return children;
  }
}

class LazyArray extends LazyContainer {
  readonly kind = "array";
  private parsed: Node[] | undefined;

  get items(): Node[] {
    return (this.parsed ??= this.children());
  }
}

class LazyObject extends LazyContainer {
  readonly kind = "object";
  private parsed: Member[] | undefined;

  get members(): Member[] {
    if (this.parsed) return this.parsed;
    const [children, members] = [this.children(), [] as Member[]];
    for (let at = 0; at < children.length; at += 2) {
      const [key, value] = [children[at] as ScalarNode, children[at + 1] as Node];
      members.push({ name: String(key.value), key, value });
    }
    return (this.parsed = members);
  }
}
