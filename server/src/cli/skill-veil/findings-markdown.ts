// The gate for a pull request's comment or a job's summary. All that comes from a file stands in code spans.

import { count, oneLine } from "../../base/quote";
import { patchLinesOf, type AuditedFinding } from "../../skill-veil";
import { basisInWords, basisOf } from "./basis";
import { changeNotesOf, type NoteSection } from "./change-notes";
import { findingRowOf, nearestPlace } from "./finding-rows";
import { equalsOf, remarksOn, summaryOf, type FindingsListing } from "./findings-listing";
import { codeSpan, commentList, listItem } from "./markdown";

export function* findingsAsMarkdown(listing: FindingsListing): Generator<string> {
  const { gate, failures, opened, evidence } = listing;
  const outcome = failures.length > 0 ? "The gate fails" : "The gate passes";
  yield `### ${gate.severity ? outcome : "Findings"}\n\n${summaryOf(listing)}\n`;
  const { above, below } = changeNotesOf(listing);
  const listed = listing.listed.filter((each) => !gate.severity || listing.all || gate.fails(each));
  const listOf = ({ heading, notes }: NoteSection): { heading: string; items: string[] } => ({
    heading,
    items: notes.map(({ place, text, comparison }) => listItem(place, text, evidence ? patchLinesOf(comparison) : [])),
  });
  const items = equalsOf(listing, listed).map((equal) => findingItem(listing, equal));
  const all = [...above.map(listOf), { heading: count(listed.length, "finding"), items }, ...below.map(listOf)];
  const lists = all.filter(({ items }) => items.length > 0);
  for (const { heading, items } of lists)
    yield `\n#### ${heading.replace(/\.$/, "")}\n\n${commentList(items, "line", lists.length)}`;
  for (const line of basisInWords(basisOf(opened), 3, codeSpan)) yield `\n${line}\n`;
  for (const { message, kind } of failures.slice(0, 5)) if (kind !== "findings") yield `\n${codeSpan(message)}\n`;
}

function findingItem(listing: FindingsListing, equal: readonly AuditedFinding[]): string {
  const [audited] = equal as [AuditedFinding];
  const row = findingRowOf(audited, listing.isAdded);
  const matched = listing.evidence ? [`Matched: ${oneLine(audited.reported.finding.matchValue, 300)}`] : [];
  const text = `${row.ruleId} (${row.severity}, ${row.action}): ${row.message}`;
  return listItem(nearestPlace(audited, row), text, [...matched, ...remarksOn(listing, equal)]);
}
