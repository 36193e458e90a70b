// Parts of a text, for asking many times whether a place is among them.

import { lastAtOrBefore, type Span } from "../../syntax/text";

export class SpanSet {
  /** In order, and none touches the next. */
  private readonly spans: Span[] = [];

  constructor(spans: readonly Span[]) {
    for (const { start, end } of spans.toSorted((a, b) => a.start - b.start)) {
      const last = this.spans.at(-1);
      if (!last || last.end < start) this.spans.push({ start, end });
      else this.spans[this.spans.length - 1] = { start: last.start, end: Math.max(last.end, end) };
    }
  }

  overlaps({ start, end }: Span): boolean {
    return this.endOfLastFrom(end - 1) > start;
  }

  holds({ start, end }: Span): boolean {
    return this.endOfLastFrom(start) >= end;
  }

  private endOfLastFrom(offset: number): number {
    return this.spans[lastAtOrBefore(this.spans, offset, ({ start }) => start)]?.end ?? -1;
  }
}
