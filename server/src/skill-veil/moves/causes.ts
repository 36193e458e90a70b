// Why entries match nothing, in words.

import { groupBy, oncePer } from "../../base/groups";
import { listOf, quote } from "../../base/quote";
import type { Finding } from "../files/finding";
import type { Difference } from "../files/former-fingerprints";
import { namesOf } from "../files/paths";
import type { PlacedFinding } from "../findings/evidence";
import { whyPathMisses } from "../verdicts/path-faults";
import type { AmbiguousEntry, Drift, DriftedEntry, StaleEntry } from "./drift";
import type { UnusedEntry } from "./unused";

/** In the order of the file. */
export type DriftedGroup = [DriftedEntry, ...DriftedEntry[]];

const differences: Record<Difference, string> = {
  "line ends": "the file has other line ends (CRLF or LF) than when the baseline was made",
  unicode: "the matched text has another Unicode normalisation than when the baseline was made",
};

const mostPlacesNamed = 3;

/** Entries that repeat each other stay together, or mending one cause would leave the other a duplicate. */
export const driftedByCause = oncePer(({ drifted }: Drift): readonly DriftedGroup[] =>
  [...groupBy(drifted.values(), ([first]) => first && causeKeyOf(first)).values()].map(
    (group) => group.flat().sort((a, b) => a.entry.index - b.entry.index) as DriftedGroup,
  ),
);

export function hasPathChanged({ entry: { artifactPath }, reported }: DriftedEntry): boolean {
  return artifactPath !== undefined && artifactPath !== reported.finding.artifactPath;
}

/** Why the entry no longer matches, as a lower-case clause to follow "because". */
export function causeOfDrift(drifted: DriftedEntry): string {
  const { difference } = drifted;
  return [
    ...(hasPathChanged(drifted) ? [causeInPath(drifted)] : []),
    ...(difference ? [differences[difference]] : []),
  ].join(", and ");
}

export function whyAmbiguous({ candidates }: AmbiguousEntry): string {
  return `This entry may belong to the finding in ${placesOf(candidates, true)}, but no move is certain.`;
}

export function whyPathReused(candidates: readonly PlacedFinding[]): string {
  return `Another file has taken this entry's path. The entry now applies to that, but may belong to ${placesOf(candidates, true)}.`;
}

export function whyStale({ entry, isFileGone, successors }: StaleEntry): string {
  const cause =
    successors.length > 0
      ? `the rule now reports ${placesOf(successors, true)}. If that is the same matter, accept it with this entry's reason`
      : isFileGone
        ? "its file does not exist"
        : "it was fixed, or the scanner no longer reports it";
  return `No ${quote(entry.ruleId ?? "")} finding has this fingerprint: ${cause}.`;
}

export function whyUnused({ entry, newPath, missed, candidates, isFileGone }: UnusedEntry, noun: string): string {
  const start = `This ${noun} matches no finding`;
  if (newPath !== undefined) return `${start}: its file is now ${quote(newPath)}.`;
  if (missed) return `${start}: ${whyPathMisses(entry.artifactPath ?? "", missed)}.`;
  const guess = candidates.length > 0 ? ` It may have moved to ${placesOf(candidates, false)}.` : "";
  return `${start}${isFileGone ? ", and its file does not exist" : " in the report"}.${guess}`;
}

export function placeInReport({ artifactPath = "", line }: Finding, withLine: boolean): string {
  return quote(artifactPath) + (withLine && line !== undefined ? ` line ${line}` : "");
}

function placesOf(findings: readonly PlacedFinding[], withLine: boolean): string {
  const places = findings.slice(0, mostPlacesNamed).map(({ finding }) => placeInReport(finding, withLine));
  return listOf([...new Set(places), ...(findings.length > mostPlacesNamed ? ["elsewhere"] : [])]);
}

function causeKeyOf(drifted: DriftedEntry): string {
  const { move, difference } = drifted;
  const inPath = move ? `${move.from}\0${move.to}` : `${hasPathChanged(drifted)} ${differInNormalisation(drifted)}`;
  return `${inPath} ${difference}`;
}

function causeInPath(drifted: DriftedEntry): string {
  const { move, entry, reported } = drifted;
  const before = entry.artifactPath ?? "";
  const after = reported.finding.artifactPath ?? "";
  if (differInNormalisation(drifted))
    return `the baseline and the report spell ${quote(after)} in different Unicode normalisations (composed and decomposed)`;
  if (move) return `${quote(move.from)} has moved to ${quote(move.to)}`;
  return `the baseline spells the path ${quote(before)} and the report ${quote(after)}`;
}

function differInNormalisation({ entry, reported }: DriftedEntry): boolean {
  const a = entry.artifactPath ?? "";
  const b = reported.finding.artifactPath ?? "";
  const isComposed = (text: string): boolean => text === text.normalize("NFC");
  return isComposed(a) !== isComposed(b) && namesOf(a.normalize()).join("/") === namesOf(b.normalize()).join("/");
}
