// Short labels for a machine's predicates. Most begin with the same invariant, so their beginnings tell nothing.

import { oneLine } from "../../syntax/quote";

const longest = 80;
const wordCharacter = /[\p{L}\p{N}\p{Cs}_']/u;

/** Shows where the predicate first differs from the one before it and from the one after it. */
export function labelAmong(predicate: string, neighbours: readonly (string | undefined)[]): string {
  if (predicate.length <= longest) return oneLine(predicate);
  const [first = 0, second = first] = neighbours
    .flatMap((other) => (other === undefined || other === predicate ? [] : firstDifference(predicate, other)))
    .sort((a, b) => a - b);
  const from = (start: number, length: number): string => oneLine(predicate.slice(start, start + length + 1), length);
  // The end of a predicate that its neighbour continues would be an empty label.
  const start = Math.min(first, predicate.length - longest / 2);
  const later = Math.min(second, predicate.length - longest / 4);
  const lead = start > 0 ? "…" : "";
  return (
    lead +
    (later - start < longest * 0.75 ? from(start, longest) : `${from(start, longest / 2)} ${from(later, longest / 2)}`)
  );
}

/** Backs up to the start of the word. */
function firstDifference(text: string, other: string): number {
  let at = 0;
  while (at < text.length && text.charCodeAt(at) === other.charCodeAt(at)) at++;
  const earliest = Math.max(0, at - longest / 4);
  while (at > earliest && wordCharacter.test(text.charAt(at - 1))) at--;
  return at;
}
