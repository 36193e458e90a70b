// The names of symbols, and the forms of their ids.

import type { GraphNode } from "./graph";

export type Named = Pick<GraphNode, "id" | "display">;

export function isHashed(id: string): boolean {
  return /^sym:[a-z]+:[\w-]{43}=?$/.test(id);
}

/** A hash that has lost or gained a few characters. */
export function isDamagedHash(id: string): boolean {
  return !isHashed(id) && /^sym:[a-z]+:(?=.*[A-Z])(?=.*[a-z])(?=.*[\d-])[\w-]{39,46}$/.test(id);
}

/** What follows "sym:<language>:". */
export function nameInId(id: string): string {
  return id.replace(/^sym:[a-z]+:/, "");
}

/**
 * What is left of a name however an analyser punctuates it: `lib.load`, `lib::load` and `lib__load` give "lib load".
 * Letter case and a leading underscore tell functions apart, so they stay.
 */
export function wordsOf(name: string): string {
  return (name.replaceAll("__", " ").match(/(?<![\p{L}\p{N}])_?[\p{L}\p{N}]+/gu) ?? []).join(" ");
}

/** A bit for each character in the text. Each digit has its own, and the others share the rest. */
export function charactersIn(text: string): number {
  let bits = 0;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    bits |= 1 << (code >= 0x30 && code <= 0x39 ? code - 0x30 : 10 + (code % 22));
  }
  return bits;
}

/** What a search looks at, with the display name last. Letters of a hash would match by chance. */
export function namesOf({ id, display }: Named): string[] {
  return display === undefined ? [nameInId(id)] : isHashed(id) ? [display] : [nameInId(id), display];
}
