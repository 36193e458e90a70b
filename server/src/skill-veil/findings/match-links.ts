// What explains a finding beyond its underlined text: the other places that it is about, and the scanner's own words.

import type { Location } from "../../core/results";
import type { Snapshot } from "../../core/snapshot";
import type { SourceFile } from "../../syntax/source";
import type { Finding } from "../files/finding";
import type { PlacedFinding } from "./evidence";
import { partsOf } from "./match-parts";
import { searchable } from "./match-search";
import { isDataFlow } from "./secrets";
import type { FindingSpan } from "./locate";

type EvidenceLink = Location & { readonly message: string };

export function evidenceLinks(
  snapshot: Snapshot,
  file: SourceFile,
  { finding, scan }: PlacedFinding,
  { otherParts }: FindingSpan,
): EvidenceLink[] {
  const links = otherParts.map((span) => ({ file, span, message: "Another part of its evidence." }));
  const { claim } = partsOf(finding.matchValue, finding.line !== undefined) ?? {};
  const entry = claim && scan.file !== undefined ? snapshot.read(scan.file) : undefined;
  const span = claim && entry && searchable(entry).near(claim.line, claim.text);
  return entry && span ? [...links, { file: entry, span, message: "The claim that it contradicts." }] : links;
}

/** The scanner's value, where it says more than the underlined text. Nothing that may be a secret is in it. */
export function evidenceText(file: SourceFile, finding: Finding, { span, matched, outdated }: FindingSpan): string {
  const { matchValue, line, category } = finding;
  const composed = partsOf(matchValue, line !== undefined) !== undefined;
  // Text that has left the file may have been removed for a reason.
  if (outdated || (matched && (!composed || file.text.slice(span.start, span.end) === matchValue))) return "";
  const isLabel = line === undefined && /^[a-z./-]+( [a-z./-]+)+$/i.test(matchValue);
  if (category === "credential_exposure" && !isLabel && !isDataFlow(finding)) return "";
  return withoutTokens(matchValue);
}

/** What matched, for a row of a list. Nothing that may be a secret is in it. */
export function evidenceInBrief(file: SourceFile, finding: Finding, found: FindingSpan): string {
  if (!found.matched) return evidenceText(file, finding, found);
  const text = file.text.slice(found.span.start, found.span.end);
  const mayBeSecret = finding.category === "credential_exposure" && !isDataFlow(finding);
  return mayBeSecret ? "" : withoutTokens(text);
}

/** Masks what may be a token: an address's user and query, and long words with a digit. */
function withoutTokens(text: string): string {
  return withoutLongKeys(text.slice(0, 1000).replace(/(?<=\/\/)[^\s/]*@|(?<=\?)[^\s,]+/g, "…"));
}

export function withoutLongKeys(text: string): string {
  return text.replace(/[\w+=-]{16,}/g, (word) => (/\d/.test(word) ? "…" : word));
}
