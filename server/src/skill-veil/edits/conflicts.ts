// Mends a waiver file or baseline that a merge has broken: by conflict markers, or by "Accept Both Changes".

import { storedText } from "../../core/checkout";
import type { FileEdit } from "../../core/results";
import { cached, type Snapshot } from "../../core/snapshot";
import { editBetween, lineBreakOf } from "../../syntax/text";
import type { SuppressionFile } from "../files/entries";
import type { ProjectFiles } from "../project/project-files";
import { splittingEdits } from "./fused-entries";
import { mergedText, type MergeVersions } from "./merge";

export interface Resolution {
  readonly edit: FileEdit;
  /** What the edit does, as an order and as a report. Both say what a person should check afterwards. */
  readonly title: string;
  readonly outcome: string;
}

const marker = /^([<|=>])\1{6,}(?!\S)/;
const sidesAfterMarker: Record<string, keyof MergeVersions> = { "<": "ours", "|": "base", "=": "theirs" };

/** Make these before any other repair, which needs the entries as they then are. */
export function resolutionsIn({ snapshot, baseline, waivers }: ProjectFiles): Resolution[] {
  return [baseline, waivers].flatMap((owner) => (owner && resolutionOf(snapshot, owner)) ?? []);
}

/** Undefined for a file that is sound, or broken in another way. A policy is left to a person: its order has meaning. */
export function resolutionOf(snapshot: Snapshot, owner: SuppressionFile): Resolution | undefined {
  const { file, document, wellFormed, format } = owner;
  if (wellFormed || format === "policy") return undefined;
  const { text } = document;
  const [base, ours, theirs] = stagesAt(snapshot, file.path).map((each) => each?.replace(/\r?\n/g, lineBreakOf(text)));
  const staged = ours !== undefined && theirs !== undefined ? { base, ours, theirs } : undefined;
  // Git's own versions are exact, since merging lines can give one entry's lines to another. But they lack what a
  // person has typed into the file since.
  const versions = staged && hasOnlyLinesOf(staged, text) ? staged : versionsByMarkers(text, base);
  if (!versions) {
    const edits = splittingEdits(owner);
    const outcome = "Fused entries were split. Check that each is right with the lines that both now have.";
    return edits.length > 0 ? { edit: { file, edits }, title: "Split the fused entries", outcome } : undefined;
  }
  // The zdiff3 style moves lines out of the conflict that its base never had, which can break that version.
  const exact = staged || versions.base ? mergedText(owner, versions) : undefined;
  const merged = exact ?? mergedText(owner, { ...versions, base: undefined });
  if (merged === undefined) return undefined;
  const doubt = exact ? "" : ", without a merge base, so one that a side removed may be back";
  return {
    edit: { file, edits: [editBetween(text, merged)] },
    title: `Merge the entries of both sides${doubt}`,
    outcome: `The entries of both sides were merged${doubt}.`,
  };
}

/** What git's index holds of a file during a conflict: the merge base, our version and theirs. */
const stagesAt = cached((snapshot, path) => [":1", ":2", ":3"].map((stage) => storedText(snapshot, stage, path)));

function hasOnlyLinesOf({ base, ours, theirs }: MergeVersions, text: string): boolean {
  const linesOf = (each: string): string[] => each.split("\n").map((line) => line.trimEnd().replace(/,$/, ""));
  const known = new Set(linesOf([base, ours, theirs, ""].join("\n")));
  return linesOf(text).every((line) => known.has(line) || marker.test(line));
}

/** Undefined for a text without markers. They give a base only in git's diff3 styles. */
function versionsByMarkers(text: string, knownBase: string | undefined): MergeVersions | undefined {
  if (![/^<{7}/m, /^={7}/m, /^>{7}/m].every((each) => each.test(text))) return undefined;
  const versions = { base: "", ours: "", theirs: "" };
  let side: keyof MergeVersions | undefined;
  for (const line of text.split(/(?<=\n)/)) {
    const sign = marker.exec(line)?.[1];
    if (sign) side = sidesAfterMarker[sign];
    else for (const each of side ? [side] : Object.values(sidesAfterMarker)) versions[each] += line;
  }
  return { ...versions, base: knownBase ?? (/^\|{7}/m.test(text) ? versions.base : undefined) };
}
