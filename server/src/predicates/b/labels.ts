// Short labels for a machine's predicates. Most begin with the same invariant, so their beginnings tell nothing.

import { sharedStart } from "../../base/groups";
import { oneLine } from "../../base/quote";
import type { Span } from "../../syntax/text";

const longest = 80;
/** How much is shown on either side of a difference. */
const context = 12;
/** NeuroB makes several variants of one formula in a row, so the adjacent entries alone are too few. */
const neighbours = [-2, -1, 1, 2];
const wordCharacter = /[\p{L}\p{N}\p{Cs}_']/u;

/** Shows each place where a predicate first differs from a neighbour, or from one of the `others`. */
export function labelAmong(
  predicateAt: (index: number) => string | undefined,
  index: number,
  others: readonly number[] = [],
): string {
  const predicate = predicateAt(index) ?? "";
  if (predicate.length <= longest) return oneLine(predicate);
  const differences = [...neighbours.map((distance) => index + distance), ...others]
    .map((other) => predicateAt(other) ?? predicate)
    .flatMap((other) => (other === predicate ? [] : sharedStart(predicate, other)))
    .sort((a, b) => a - b);
  const pieces: Span[] = [];
  // The end of a predicate that a neighbour continues would be an empty piece.
  for (const at of differences.map((each) => Math.min(each, predicate.length - context))) {
    const start = wordStart(predicate, at);
    const joined = start <= (pieces.at(-1)?.end ?? -1) ? pieces.pop() : undefined;
    pieces.push({ start: joined?.start ?? start, end: at + context });
  }
  const last = pieces.pop() ?? { start: 0, end: 0 };
  const room = longest - pieces.reduce((sum, { start, end }) => sum + end - start, 0);
  pieces.push({ start: last.start, end: Math.max(last.end, last.start + room) });
  const texts = pieces.map(({ start, end }) =>
    predicate
      .slice(start, end)
      .replace(/^\p{Cs}|\p{Cs}$/gu, "")
      .trim(),
  );
  const [before, after] = [pieces[0]?.start ? "…" : "", (pieces.at(-1)?.end ?? 0) < predicate.length ? "…" : ""];
  return oneLine(before + texts.join(" … ") + after);
}

function wordStart(text: string, offset: number): number {
  let at = offset;
  while (at > Math.max(0, offset - 2 * context) && wordCharacter.test(text.charAt(at - 1))) at--;
  return at;
}
