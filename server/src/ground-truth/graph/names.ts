// Finds nodes by a part of their name. Names are joined into long texts, which the engine searches far faster than a list.

import type { Steps } from "../../core/steps";
import { lastAtOrBefore } from "../../syntax/text";
import { inBatches } from "./calls";
import type { GraphNode } from "./graph";

interface Block {
  readonly text: string;
  readonly starts: readonly number[];
}

const blockSize = 2048;

export function isHashed(id: string): boolean {
  return /^sym:[a-z]+:[\w-]{43}=?$/.test(id);
}

/** What a search looks at. Letters of a hash would match by chance. */
export function searchText({ id, display }: Pick<GraphNode, "id" | "display">): string {
  return (display === undefined ? id : isHashed(id) ? display : `${display} ${id}`).toLowerCase();
}

export class NameIndex {
  private constructor(private readonly blocks: readonly Block[]) {}

  /** A node without a text is never found. */
  static *of(count: number, textOf: (node: number) => string): Steps<NameIndex> {
    const blocks: Block[] = [];
    const addBlock = (block: number): void => {
      const first = block * blockSize;
      const texts = Array.from({ length: Math.min(blockSize, count - first) }, (_, index) => textOf(first + index));
      let end = 0;
      blocks.push({ text: texts.join(""), starts: [0, ...texts.map(({ length }) => (end += length))] });
    };
    yield* inBatches(Math.ceil(count / blockSize), addBlock, 1);
    return new NameIndex(blocks);
  }

  /** The nodes whose text has a word, which is in lower case. */
  *having(word: string): Generator<number, void> {
    for (const [block, { text, starts }] of this.blocks.entries()) {
      for (let at = text.indexOf(word); at >= 0 && at < text.length;) {
        const index = lastAtOrBefore(starts, at, (start) => start);
        const end = starts[index + 1] as number;
        if (at + word.length <= end) yield block * blockSize + index;
        at = text.indexOf(word, end);
      }
    }
  }
}
