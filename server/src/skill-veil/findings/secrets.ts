// A data-flow finding lists its addresses, but gives only a label for its source, such as "secret_access". This finds
// where a file mentions a secret, so that the address beside one can be shown first. It decides no verdict.

import { oncePer } from "../../base/groups";
import { linesOf } from "../../syntax/lines";
import type { SourceFile } from "../../syntax/source";
import { lastAtOrBefore, type Span } from "../../syntax/text";
import type { Finding } from "../files/finding";

const secretFile = /\.(?:env|ssh|aws|npmrc|netrc|environ)\b|\bid_(?:rsa|ed25519)\b/;
/** A word in the path of an address, as in "/oauth/token", is none. */
const secretWord = /(?<![a-z/])(?:secret|token|password|credential|cookie|session|api[ _-]?key)s?(?![a-z])/;
const mention = new RegExp(`${secretFile.source}|${secretWord.source}`, "gi");

export function isDataFlow({ matchValue }: Finding): boolean {
  return matchValue.startsWith("family=");
}

export function isFlowOfSecret({ matchValue }: Finding): boolean {
  return /^family=\w+ source=secret/.test(matchValue);
}

/** In the file's order. */
export const secretsIn = oncePer(({ text }: SourceFile): readonly Span[] =>
  Array.from(text.slice(0).matchAll(mention), ({ index: start, 0: word }) => ({ start, end: start + word.length })),
);

export function nearestSecret(file: SourceFile, place: Span): Span | undefined {
  const all = secretsIn(file);
  const before = lastAtOrBefore(all, place.start, ({ start }) => start);
  const neighbours = [all[before], all[before + 1]].filter((each) => each !== undefined);
  return neighbours.sort((a, b) => linesBetween(file, a, place) - linesBetween(file, b, place))[0];
}

/** How many lines lie between a place and the nearest mention. A finite number, so that two can be subtracted. */
export function distanceToSecret(file: SourceFile, place: Span): number {
  const nearest = nearestSecret(file, place);
  return nearest ? linesBetween(file, nearest, place) : Number.MAX_SAFE_INTEGER;
}

function linesBetween(file: SourceFile, a: Span, b: Span): number {
  const lines = linesOf(file);
  return Math.abs(lines.positionAt(a.start).line - lines.positionAt(b.start).line);
}
