// Takes a JSON object of any size apart while it streams in, holding only the value in hand.

import { JsonReader, parsePlainValue, ReadingStopped } from "../../syntax/json-reader";
import { limits, pastNestingLimit } from "../../syntax/source";
import type { Text } from "../../syntax/text";
import { charactersPerStep, valueTooLarge } from "../../syntax/token-stream";

/**
 * Calls `take` for each top-level value, and for a list with each item instead. Yields the length read so far, and
 * adds each key to `keys`.
 */
export function* readItems(
  text: Text,
  take: (key: string, value: unknown, isInList: boolean) => void,
  keys?: Set<string>,
): Generator<number> {
  const json = new JsonReader(text, { parse: parsePlainValue });
  let reported = 0;
  try {
    json.take("{", "Expected an object.");
    for (let more = json.hasFirst("}"); more; more = json.hasNext("}")) {
      const key = json.key();
      keys?.add(key);
      if (json.peek() !== "[") take(key, json.value(), false);
      else {
        json.offset++;
        for (let inList = json.hasFirst("]"); inList; inList = json.hasNext("]")) {
          take(key, json.value(), true);
          if (json.offset >= reported + charactersPerStep) yield (reported = json.offset);
        }
      }
    }
    json.finish();
  } catch (error) {
    throw error instanceof ReadingStopped ? new Error(causeOf(error)) : error;
  }
}

function causeOf({ fault }: ReadingStopped): string {
  if (!fault.pastLimit) return "it is not a whole, valid JSON object";
  return fault.message === pastNestingLimit
    ? `it nests deeper than the limit of ${limits.nesting} levels`
    : valueTooLarge;
}
