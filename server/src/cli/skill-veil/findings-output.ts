// The output formats of plumbline findings.

import { isInside } from "../../core/paths";
import { isPartOfVerdict, newHostsOf, precedentOf, skillOf, type AuditedFinding } from "../../skill-veil";
import { count, oneLine } from "../../base/quote";
import { annotation } from "../github";
import { lineRangeOf } from "../rows";
import { shown } from "../targets";
import { jsonWithList } from "../terminal";
import { basisOf, githubEnding, jsonOpening } from "./basis";
import { changeNotesOf, type NoteSection } from "./change-notes";
import { changeBehind, changedLinesOf } from "./evidence";
import { fileLineOf, findingRowOf, nearestPlace, otherPartsOf } from "./finding-rows";
import { causesOf, gravestFirst, levelIn, remarksOn, summaryOf, type FindingsListing } from "./findings-listing";
import { findingsAsMarkdown } from "./findings-markdown";
import { findingsAsText, placesInWords, totalsIn } from "./findings-text";
import { totalsAskedFor } from "./findings-totals";
import { findingsAsSarif } from "./sarif-findings";

export type FindingFormat = keyof typeof findingFormats;

export const findingFormats = {
  text: findingsAsText,
  json,
  sarif: findingsAsSarif,
  github,
  markdown: findingsAsMarkdown,
} satisfies Record<string, (listing: FindingsListing) => Iterable<string>>;

/**
 * How many findings a gate annotates without --all. GitHub draws only ten of a level, and the others are read in the
 * log.
 */
const mostAnnotations = 80;
const mostOfOneKind = 10;

function json(listing: FindingsListing): Iterable<string> {
  const { opened, gate, evidence, change } = listing;
  const edits = new Map(change?.edited.map((each) => [each.reported, each.comparison]));
  function fieldsOf(audited: AuditedFinding): object {
    const row = findingRowOf(audited, listing.isAdded);
    const compared = changeBehind(audited);
    const precedent = change && row.exposed ? precedentOf(audited) : undefined;
    return {
      ...row,
      range: undefined,
      parts: undefined,
      fails: listing.fails(audited),
      edited: edits.has(audited.reported) || undefined,
      precedent: precedent && { ...precedent, file: shown(precedent.file) },
      inVerdict: isPartOfVerdict(audited.reported),
      related: otherPartsOf(row).map(fileLineOf),
      evidence: evidence ? audited.reported.finding.matchValue : undefined,
      change: compared?.summary ?? edits.get(audited.reported)?.summary,
      changedLines: evidence ? changedLinesOf(compared?.comparison ?? edits.get(audited.reported)) : undefined,
    };
  }
  const targets = opened.projects.flatMap(({ root, evidence: { scans } }) =>
    scans
      .filter(({ target }) => !target.isAdditional)
      .filter(({ file = root }) => isInside(opened.folder, root) || isInside(opened.folder, file))
      .map(({ file, target }) => ({ file: file ? shown(file) : target.skillPath, verdict: target.verdict ?? null })),
  );
  const newHosts =
    opened.base &&
    newHostsOf(opened.base, opened.folder, opened.projects).map((each) => ({ host: each.host, ...fileLineOf(each) }));
  const fields = {
    ...basisOf(opened),
    failOn: gate.severity ?? null,
    targets,
    totals: totalsAskedFor(listing),
    newHosts,
  };
  return jsonWithList(jsonOpening(fields, "findings"), opened.findings, "}", fieldsOf);
}

function* github(listing: FindingsListing): Generator<string> {
  const { opened, gate, change, all } = listing;
  const { above, below } = changeNotesOf(listing);
  const listed = listing.listed.filter((each) => gate.fails(each) || all || !change || !gate.severity);
  // GitHub draws only the first few, so what fails goes first.
  const ordered = gravestFirst(listed).sort((a, b) => Number(gate.fails(b)) - Number(gate.fails(a)));
  const annotated = gate.severity && !all ? ordered.slice(0, mostAnnotations) : ordered;
  function* annotations({ kind, level, notes }: NoteSection): Generator<string> {
    const some = all ? notes : notes.slice(0, mostOfOneKind);
    for (const { text, place } of some) yield annotation(level, kind, text, place);
    if (some.length < notes.length)
      yield `Not listed: ${notes.length - some.length} more of the kind "${kind}". Add --all.\n`;
  }
  for (const section of above) yield* annotations(section);
  for (const audited of annotated) yield annotationOf(listing, audited);
  for (const section of below) yield* annotations(section);
  if (annotated.length < ordered.length)
    yield `Not listed: ${count(ordered.length - annotated.length, "more finding")}. Add --all.\n`;
  yield* totalsIn(listing);
  yield* githubEnding(basisOf(opened), summaryOf(listing));
}

function annotationOf(listing: FindingsListing, audited: AuditedFinding): string {
  const { audit, reported } = audited;
  const row = findingRowOf(audited, listing.isAdded);
  // A pull request shows an annotation only beside a line that it changes, in whichever file that is.
  const first = row.parts[0]?.isNew ? row.parts[0] : undefined;
  const others = first ? row.parts.slice(1) : otherPartsOf(row);
  const { verdict } = skillOf(audit.evidence, reported);
  const facts = [
    row.severity,
    row.action,
    ...causesOf(row),
    ...(listing.gate.fails(audited) ? ["fails the gate"] : []),
  ];
  const sentences = [
    `${row.message} (${facts.join(", ")})`,
    first && "This part is new.",
    changeBehind(audited)?.summary,
    ...remarksOn(listing, [audited]),
    others.length > 0 && `Its other parts: ${placesInWords(others)}.`,
    verdict &&
      `The scanner's verdict on the skill is ${verdict}${isPartOfVerdict(reported) ? "" : ", without this finding"}.`,
    listing.evidence && `Matched: ${oneLine(reported.finding.matchValue, 500)}`,
  ];
  const place = first ? lineRangeOf(first) : nearestPlace(audited, row);
  return annotation(levelIn(listing, audited), row.ruleId, sentences.filter(Boolean).join(" "), place);
}
