// Completion reads only the list item at the cursor, so its cost does not grow with the file.

import { measureValue, skipSpace } from "../syntax/json-extent";
import { parseValidJson } from "../syntax/json";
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

/** The item of a top-level list that the offset is inside, if that item is valid. Nothing else of the text is parsed. */
export function soundItemExcerpt(text: string, offset: number): Excerpt | undefined {
  let at = 0;
  const passes = (mark: string): boolean => text[(at = skipSpace(text, at))] === mark && ++at > 0;
  const nextValue = (): Span => {
    const start = skipSpace(text, at);
    const { end } = measureValue(text, start);
    return { start, end: (at = end < 0 ? text.length : end) };
  };
  for (let more = passes("{"); more && at < offset; more = passes(",")) {
    const key = nextValue();
    if (!passes(":")) return undefined;
    if (!passes("[")) nextValue();
    else {
      for (let skipped = 0; at < offset && !passes("]"); skipped++) {
        if (skipped > 0 && !passes(",")) return undefined;
        const { start, end } = nextValue();
        if (offset <= start || end <= offset) continue;
        const opening = `{${text.slice(key.start, key.end)}:[`;
        const excerpt = { text: `${opening}${text.slice(start, end)}]}`, shift: start - opening.length, skipped };
        return parseValidJson(excerpt.text)?.value === undefined ? undefined : excerpt;
      }
    }
  }
  return undefined;
}
