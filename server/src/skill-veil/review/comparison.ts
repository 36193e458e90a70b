// Old text against new, cut down to what a person needs to judge one finding.

import { groupBy, sharedEnd, sharedStart } from "../../base/groups";
import { count, fullyVisible, listOf, oneLine } from "../../base/quote";
import type { SourceFile } from "../../syntax/source";
import type { Finding } from "../files/finding";
import { locate, occurrencesOf } from "../findings/locate";
import { withoutLongKeys } from "../findings/match-links";
import { distanceToSecret } from "../findings/secrets";
import { filledLinesOf, hunksBetween, type Hunk, type TextLine } from "./line-changes";
import { SpanSet } from "./span-set";

export interface TextComparison {
  /** A clause that gives the lines by number, and none of their text. */
  readonly summary: string;
  /** The words that differ in the hunk to read first, short enough for a menu. They can hold a secret. */
  readonly brief: string;
  /** The new line to read first, in the file as it is now. */
  readonly firstAdded?: TextLine;
  /** These can hold a secret. */
  readonly lines: readonly ShownLine[];
  /** How many changed lines `lines` leaves out. */
  readonly omitted: number;
}

/** The span is in the text of its side. */
export interface ShownLine extends TextLine {
  /** "same" is the finding's own line, where that has not changed. */
  readonly side: "old" | "new" | "same";
  /** Printable. A long line is cut around its change. */
  readonly text: string;
}

const marks = { old: "-", new: "+", same: " " };
const mostLinesOfSide = 8;
const longestLine = 400;
const leadOfChange = 60;

/** All changes of the file count, since any line can bear on the finding. Undefined where the texts are alike. */
export function compareAround(finding: Finding, oldText: string, file: SourceFile): TextComparison | undefined {
  const hunks = hunksBetween(oldText, file.text.slice(0));
  return hunks.length > 0 ? comparisonOf(hunks, finding, file) : undefined;
}

/** Shows only a few lines, and the finding's own is always among them. `file` has the new text. */
export function comparisonOf(hunks: readonly Hunk[], finding: Finding, file: SourceFile): TextComparison {
  const matches = new SpanSet(occurrencesOf(file, finding).flat());
  const toSecret = (line: TextLine | undefined): number =>
    line?.text.includes("://") ? distanceToSecret(file, line) : Number.MAX_VALUE;
  // After the finding's own lines come those with an address, the nearest to a secret first.
  const chosen = linePairsOf(hunks)
    .map((pair) => ({ ...pair, hasMatch: !!pair.now && matches.overlaps(pair.now), toSecret: toSecret(pair.now) }))
    .sort((a, b) => Number(b.hasMatch) - Number(a.hasMatch) || a.toSecret - b.toSecret)
    .slice(0, mostLinesOfSide);
  const shown = (side: ShownLine["side"], line: TextLine | undefined, other?: TextLine): ShownLine[] => {
    if (!line) return [];
    const cut = aroundChange(line.text.trim(), other?.text.trim(), finding.matchValue);
    return [{ ...line, side, text: fullyVisible(side === "old" ? withoutKeys(cut, finding) : cut) }];
  };
  const byHunk = groupBy(
    chosen.toSorted((a, b) => a.order - b.order),
    ({ hunk }) => hunk,
  );
  const changed = [...byHunk.values()].flatMap((pairs) => [
    ...pairs.flatMap(({ old, now }) => shown("old", old, now)),
    ...pairs.flatMap(({ old, now }) => shown("new", now, old)),
  ]);
  const own = chosen[0]?.hasMatch ? undefined : ownLineOf(finding, file);
  const total = hunks.reduce((sum, { removed, added }) => sum + removed.length + added.length, 0);
  const isAbove = own && changed.every(({ number }) => number > own.number);
  return {
    summary: summaryOf(hunks),
    brief: briefOf(chosen[0]?.hunk, hunks.length - 1, finding),
    firstAdded: chosen.find(({ now }) => now)?.now,
    lines: isAbove ? [...shown("same", own), ...changed] : [...changed, ...shown("same", own)],
    omitted: total - changed.length,
  };
}

/** Each new line with the old one that stood in its place. */
function linePairsOf(hunks: readonly Hunk[]): { hunk: Hunk; order: number; old?: TextLine; now?: TextLine }[] {
  let order = 0;
  return hunks.flatMap((hunk) =>
    Array.from({ length: Math.max(hunk.removed.length, hunk.added.length) }, (_, index) => ({
      hunk,
      order: order++,
      old: hunk.removed[index],
      now: hunk.added[index],
    })),
  );
}

function ownLineOf(finding: Finding, file: SourceFile): TextLine | undefined {
  const { span, matched } = locate(file, finding);
  return matched ? filledLinesOf(file.text.slice(0)).find(({ end }) => end > span.start) : undefined;
}

/** As in a patch, with the number of each line. */
export function patchLinesOf(comparison: TextComparison | undefined): string[] {
  const { lines = [], omitted = 0 } = comparison ?? {};
  const width = lines.reduce((widest, { number }) => Math.max(widest, String(number).length), 0);
  return [
    ...lines.map(({ side, number, text }) => `${marks[side]} ${String(number).padStart(width)} | ${text}`),
    ...(omitted > 0 ? [`… and ${count(omitted, "more changed line")}`] : []),
  ];
}

/** The words that differ in one hunk. `others` counts the rest. */
function briefOf(hunk: Hunk | undefined, others: number, finding: Finding): string {
  const wordsOf = (lines: readonly TextLine[] = []): string[] => lines.flatMap(({ text }) => text.trim().split(/\s+/));
  const old = wordsOf(hunk?.removed);
  const now = wordsOf(hunk?.added);
  const start = sharedStart(old, now);
  const end = sharedEnd(old.slice(start), now.slice(start));
  const was = withoutKeys(old.slice(start, old.length - end).join(" "), finding);
  const is = now.slice(start, now.length - end).join(" ");
  const shown = (text: string, room: number): string => `"${oneLine(fullyVisible(text), room)}"`;
  let change = was ? `removed ${shown(was, 90)}` : "spacing has changed";
  if (is) change = was ? `${shown(was, 40)} is now ${shown(is, 60)}` : `added ${shown(is, 90)}`;
  return others > 0 ? `${change}, and ${count(others, "more change")}` : change;
}

function summaryOf(hunks: readonly Hunk[]): string {
  const clause = (some: readonly Hunk[], what: string): string | false => {
    const numbers = some.flatMap(({ added }) => added.map(({ number }) => number));
    if (numbers.length === 0) return false;
    return numbers.length === 1 ? `line ${numbers[0]} is ${what}` : `lines ${rangesOf(numbers)} are ${what}`;
  };
  const inserted = hunks.filter(({ removed }) => removed.length === 0);
  const replaced = hunks.filter(({ removed }) => removed.length > 0);
  const gone = hunks.flatMap(({ removed, added }) => (added.length > 0 ? [] : removed)).length;
  const clauses = [
    clause(inserted, "new"),
    clause(replaced, "changed"),
    gone > 0 && `${count(gone, "line is", "lines are")} gone`,
  ];
  return clauses.filter(Boolean).join("; ") || "only spacing or the order of lines has changed";
}

/** Such as "3, 7-9 and 12". */
function rangesOf(numbers: readonly number[]): string {
  const all = new Set(numbers);
  const starts = numbers.filter((number) => !all.has(number - 1));
  const ends = numbers.filter((number) => !all.has(number + 1));
  const ranges = starts.map((start, index) => (start === ends[index] ? `${start}` : `${start}-${ends[index]}`));
  return listOf(ranges.length > 5 ? [...ranges.slice(0, 5), "others"] : ranges, "and");
}

/** Starts shortly before the first difference from the other side's line, or else before the matched text. */
function aroundChange(text: string, other: string | undefined, matchValue: string): string {
  if (text.length <= longestLine) return text;
  const focus = other === undefined ? text.indexOf(matchValue) : sharedStart(text, other);
  const start = Math.max(0, Math.min(focus - leadOfChange, text.length - longestLine));
  const unchanged = other === undefined ? 0 : sharedEnd(text, other);
  const end = Math.min(start + longestLine, Math.max(focus, text.length - unchanged) + leadOfChange);
  return `${start > 0 ? "…" : ""}${text.slice(start, end)}${end < text.length ? "…" : ""}`;
}

/** Masks what looks like a key in old text. A credential that has left the file was probably removed for a reason. */
function withoutKeys(text: string, { category }: Finding): string {
  return category === "credential_exposure" ? withoutLongKeys(text) : text;
}
