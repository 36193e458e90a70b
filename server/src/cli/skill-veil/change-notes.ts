// What a gate with a base says of the change itself, in lines that every format can show.

import { count, oneLine, quote, someOf } from "../../base/quote";
import type { Severity } from "../../core/config";
import type { Location } from "../../core/results";
import {
  Gate,
  gravestOf,
  gravityOf,
  isHarmless,
  newHostsOf,
  reachesFurther,
  type EditedFinding,
  type AuditedFinding,
  type Loosening,
  type NewHost,
  type TextComparison,
} from "../../skill-veil";
import { groupBy } from "../../base/groups";
import type { PlaceInFile } from "../github";
import { lineRangeOf } from "../rows";
import { nearestPlace, placeInWords, placeOfFinding, type FindingPlace } from "./finding-rows";
import { gravestFirst, type FindingsListing } from "./findings-listing";

export interface NoteSection {
  readonly heading: string;
  /** The name and level of its annotations. */
  readonly kind: string;
  readonly level: Severity;
  /** How many of its notes a log shows, so that no section pushes the next out of sight. */
  readonly room: number;
  readonly notes: readonly Note[];
}

export interface Note {
  readonly place: PlaceInFile;
  /** It holds text from the user's files, but no matched text. */
  readonly text: string;
  /** Enough to name it where there is no room for its line. */
  readonly name: string;
  readonly comparison?: TextComparison;
}

const mostAtAGlance = 3;

/** The sections that stand above the failing findings, and the one below them. An empty one is left out. */
export function changeNotesOf(listing: FindingsListing): Record<"above" | "below", NoteSection[]> {
  const { change, opened } = listing;
  if (!change || !opened.base) return { above: [], below: [] };
  // Where nothing sets a threshold, the usual one tells what is worth saying.
  const gate = listing.gate.severity ? listing.gate : new Gate(opened.projects, { hasDefault: true });
  const loosenings = change.loosenings.filter((each) => each.kind !== "edited" && !isHarmless(each, gate));
  const wide = loosenings.filter(reachesFurther).map(looseningNote);
  const hosts = newHostsOf(opened.base, opened.folder, opened.projects).map(hostNote);
  const grave = change.edited.filter((each) => !gate.fails(each) && gate.wouldFail(each, each.bareAction));
  const edited = editNotes(grave.filter(({ isReviewed }) => !isReviewed));
  const isRed = change.failing.length > 0;
  const accepted = [
    ...editNotes(grave.filter(({ isReviewed }) => isReviewed)),
    ...loosenings.filter((each) => !reachesFurther(each)).map(looseningNote),
  ];
  const above: NoteSection[] = [
    { kind: "loosened", level: "warning", room: 4, notes: wide, heading: "The change loosens the gate." },
    {
      kind: "new host",
      level: "info",
      room: 4,
      notes: hosts,
      heading: `${count(hosts.length, "host is", "hosts are")} new to the project. That fails nothing.`,
    },
    {
      kind: "edited",
      level: isRed ? "error" : "warning",
      room: 8,
      notes: edited,
      heading: `Accepted code was edited.${isRed ? " That fails the gate until it is reviewed again." : ""}`,
    },
  ];
  const heading = "The change accepts what would fail.";
  const below: NoteSection[] = [{ kind: "accepted", level: "warning", room: 15, notes: accepted, heading }];
  const isFilled = ({ notes }: NoteSection): boolean => notes.length > 0;
  return { above: above.filter(isFilled), below: below.filter(isFilled) };
}

/**
 * A line for each rule that fails, where the findings are too many to take in at a glance. Of equally grave rules the
 * rarest comes first, because a rule that fires all over a change is mostly noise.
 */
export function failingRulesOf({ change, gate, listed, isAdded }: FindingsListing): NoteSection[] {
  const failing = gravestFirst(listed.filter((each) => gate.fails(each)));
  if (!change || failing.length <= mostAtAGlance) return [];
  const notes = [...groupBy(failing, ({ reported }) => reported.finding.ruleId).values()]
    .map((own) => own as [AuditedFinding, ...AuditedFinding[]])
    .sort((a, b) => gravityOf(b[0]) - gravityOf(a[0]) || a.length - b.length)
    .map(([first, ...others]): Note => {
      const { ruleId, severity } = first.reported.finding;
      const placeOf = (each: AuditedFinding): FindingPlace => placeOfFinding(each, isAdded);
      const places = [...new Set(others.map((each) => placeInWords(placeOf(each))))];
      const more = places.length > 0 ? `, also at ${someOf(places, String)}` : "";
      return { place: nearestPlace(first, placeOf(first)), text: `${ruleId} (${severity})${more}`, name: ruleId };
    });
  return [{ kind: "failing", level: "error", room: 8, notes, heading: `${failing.length} findings fail the gate.` }];
}

function looseningNote(loosening: Loosening): Note {
  const { location, message, reason, findings } = loosening;
  const gravest = gravestOf(loosening);
  const hides = gravest ? ` It hides ${count(findings.length, "finding")}, at worst ${gravest}.` : "";
  const comparison = findings.find((each) => each.comparison)?.comparison;
  return {
    ...noteAt(location(), `${message}${hides}${reason ? ` Reason: ${quote(oneLine(reason))}` : ""}`),
    comparison,
  };
}

function hostNote(found: NewHost): Note {
  const where = [found.isInCode && "in code", found.toSecret === 0 && "beside a secret"].filter(Boolean);
  return { ...noteAt(found, [found.host, ...where].join(", ")), name: found.host };
}

/** The findings of one edit share a note, and the gravest speaks for them. */
function editNotes(edited: readonly EditedFinding[]): Note[] {
  const gravestFirst = edited.toSorted((a, b) => gravityOf(b) - gravityOf(a));
  const byPlace = groupBy(gravestFirst, ({ location }) => `${location.file.path}\0${location.span.start}`);
  return [...byPlace.values()].map((alike) => {
    const [{ location, reported, comparison, cover }] = alike as [EditedFinding];
    const { ruleId, severity } = reported.finding;
    const others = alike.length > 1 ? ` and ${count(alike.length - 1, "more finding")}` : "";
    const what = comparison?.summary ?? "its file has moved under the entry";
    const reason = cover.reason ? ` Its ${cover.noun} says ${quote(oneLine(cover.reason))}.` : "";
    return { ...noteAt(location, `${oneLine(ruleId, 100)} (${severity})${others}: ${what}.${reason}`), comparison };
  });
}

function noteAt(location: Location, text: string): Note {
  const place = lineRangeOf(location);
  return { place, text, name: `${place.file}:${place.line}` };
}
