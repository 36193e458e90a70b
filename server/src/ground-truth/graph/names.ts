// Finds nodes by a part of their name. Names are joined into long texts, which the engine searches far faster than a list.

import type { Steps } from "../../core/steps";
import { lastAtOrBefore } from "../../syntax/text";
import { inBatches } from "./calls";
import type { GraphNode } from "./graph";

/** One line for each node. */
interface Block {
  readonly text: string;
  readonly starts: readonly number[];
  /** Two numbers for each line, with a bit for each character in it. They rule most lines out at a glance. */
  readonly characters: Int32Array;
}

export type Named = Pick<GraphNode, "id" | "display">;

const blockSize = 2048;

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

/** What a search looks at, with the display name last. Letters of a hash would match by chance. */
export function namesOf({ id, display }: Named): string[] {
  return display === undefined ? [nameInId(id)] : isHashed(id) ? [display] : [nameInId(id), display];
}

/** Words are in lower case. */
export class NameIndex {
  private constructor(private readonly blocks: readonly Block[]) {}

  /** A node without a name is never found. */
  static *of(count: number, namesAt: (node: number) => readonly string[]): Steps<NameIndex> {
    const blocks: Block[] = [];
    const addBlock = (block: number): void => {
      const first = block * blockSize;
      const lines = Array.from({ length: Math.min(blockSize, count - first) }, (_, index) => {
        const line = namesAt(first + index).join(" ");
        return line && `${line.toLowerCase().replaceAll("\n", " ")}\n`;
      });
      let end = 0;
      const starts = [0, ...lines.map(({ length }) => (end += length))];
      blocks.push({ text: lines.join(""), starts, characters: charactersOf(lines) });
    };
    yield* inBatches(Math.ceil(count / blockSize), addBlock, 1);
    return new NameIndex(blocks);
  }

  /** A line break in the word stands for the end of a name. */
  *having(word: string): Generator<number, void> {
    for (const [block, { text, starts }] of this.blocks.entries()) {
      for (let at = text.indexOf(word); at >= 0 && at < text.length;) {
        const index = lastAtOrBefore(starts, at, (start) => start);
        yield block * blockSize + index;
        at = text.indexOf(word, starts[index + 1]);
      }
    }
  }

  /** The nodes whose names have these letters in this order, with anything between them. */
  *havingInOrder(letters: string): Generator<number, void> {
    const wanted = charactersOf([letters]);
    for (const [block, lines] of this.blocks.entries())
      for (const index of linesHavingInOrder(lines, letters, wanted)) yield block * blockSize + index;
  }
}

export function hasInOrder(text: string, letters: string, start = 0, end = text.length): boolean {
  let done = 0;
  for (let at = start; at < end && done < letters.length; at++)
    if (text.charCodeAt(at) === letters.charCodeAt(done)) done++;
  return done === letters.length;
}

function linesHavingInOrder({ text, starts, characters }: Block, letters: string, wanted: Int32Array): number[] {
  const [low = 0, high = 0] = wanted;
  const found: number[] = [];
  for (let line = 0; line < starts.length - 1; line++) {
    if (low & ~(characters[2 * line] as number) || high & ~(characters[2 * line + 1] as number)) continue;
    const start = starts[line] as number;
    const end = starts[line + 1] as number;
    if (start < end && hasInOrder(text, letters, start, end)) found.push(line);
  }
  return found;
}

/** Digits fall into a line's first number, and letters into its second. Other characters share their bits. */
function charactersOf(lines: readonly string[]): Int32Array {
  const bits = new Int32Array(2 * lines.length);
  lines.forEach((line, index) => {
    for (let at = 0; at < line.length; at++) {
      const code = line.charCodeAt(at);
      (bits[2 * index + ((code >> 6) & 1)] as number) |= 1 << (code & 31);
    }
  });
  return bits;
}
