// Completion reads only the list item at the cursor, so its cost does not grow with the file.

import { lastAtOrBefore, type Span, type Text } from "../syntax/text";
import type { Document } from "../syntax/tree";

/** Text that reads like the whole file around a cursor. */
export interface Excerpt {
  readonly text: string;
  /** Add this to an offset in the excerpt to get one in the file. */
  readonly shift: number;
  /** How many items of a top-level list were left out. */
  readonly skipped?: number;
}

/** Reaches past a half-typed item, whose end is not known. */
const margin = 2048;

export function excerptOf(text: Text, opening: string, { start, end }: Span): Excerpt {
  return { text: opening + text.slice(start, end + margin), shift: start - opening.length };
}

export function documentExcerpt({ root, text }: Document, offset: number): Excerpt {
  const member = root?.kind === "object" ? root.members.findLast(({ key }) => key.start <= offset) : undefined;
  const items = member?.value.kind === "array" && offset < member.value.end ? member.value.items : [];
  const skipped = lastAtOrBefore(items, offset, ({ start }) => start);
  const item = items[skipped];
  if (!member || !item) return { text, shift: 0 };
  return {
    ...excerptOf(text, `{${JSON.stringify(member.name)}:[`, { start: item.start, end: Math.max(offset, item.end) }),
    skipped,
  };
}
