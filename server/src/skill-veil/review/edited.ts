// New text that an entry of the base hides. No entry changes then: a waiver or directive covers later findings too, and
// some fingerprints are the same for every such line of a file. So the question is whether the added lines trip the rule.

import { isDiscovered } from "../../core/discovery";
import type { Snapshot } from "../../core/snapshot";
import { groupBy } from "../../base/groups";
import type { SourceFile } from "../../syntax/source";
import { asciiLower } from "../files/fingerprint";
import { flowSourceIn } from "../findings/flow-sources";
import { partsOf } from "../findings/match-parts";
import { locate } from "../findings/locate";
import { comparisonOf, linesHolding } from "./comparison";
import type { CoveredFinding } from "./covers";
import { oldLinesThatJoin, textInPlace, type JointQuestion } from "./joint-causes";
import { filledLinesOf, hunksBetween, isReflowed, overlaps, type Hunk, type TextLine } from "./line-changes";
import type { Base } from "../../core/revision";
import { startOf, type Loosening, type NewlyHidden } from "./loosening";
import { runTrials, type FileTrial, type Trial, type TrialFinding, type TrialScanner } from "./trials";

export interface EditedFile {
  readonly file: SourceFile;
  /** Undefined for a new file. */
  readonly oldText: string | undefined;
  readonly findings: readonly CoveredFinding[];
}

/** One finding in an edited file, and what is known so far of the text that caused it. */
interface Inquiry {
  readonly edited: EditedFile;
  readonly covered: CoveredFinding;
  readonly hunks: readonly Hunk[];
  /** The added lines that trip the rule. "all" stands for the added text as a whole. */
  culprits: readonly TextLine[] | "all" | "unknown";
}

/** To find the lines that trip a rule, the scanner is given the added text in at most so many pieces. */
const mostPieces = 40;
/** Only in prose is re-wrapping harmless. In code, a new line break can end a comment. */
const proseName = /\.(md|mdc|markdown|txt)$/i;

/** Undefined where the file is as it was, and under the same entries. */
export function editOf(
  snapshot: Snapshot,
  base: Base,
  path: string,
  formerPath: string,
  covered: () => readonly CoveredFinding[],
): EditedFile | undefined {
  if (path === formerPath && base.isIntact(snapshot, path)) return undefined;
  // What git ignores is in no commit, so it would be new for ever.
  if (!base.tracked.has(path) && !isDiscovered(snapshot, path)) return undefined;
  const file = snapshot.read(path);
  const oldText = base.snapshot.read(formerPath)?.text.slice(0);
  const isSame = oldText === file?.text.slice(0);
  if (!file || (isSame && path === formerPath)) return undefined;
  const findings = covered().filter(({ hasMovedUnder }) => hasMovedUnder || !isSame);
  return findings.length > 0 ? { file, oldText, findings } : undefined;
}

export function newTextIn({ file, oldText }: EditedFile): Hunk[] {
  return hunksBetween(oldText ?? "", file.text.slice(0)).filter(
    (hunk) => hunk.added.length > 0 && !(proseName.test(file.path) && isReflowed(hunk)),
  );
}

/** Runs the scanner only for the findings that the text alone cannot settle. */
export async function editedLoosenings(files: readonly EditedFile[], scan: TrialScanner): Promise<Loosening[]> {
  const inquiries = files.flatMap((edited) => {
    const hunks = newTextIn(edited);
    return edited.findings.map((covered): Inquiry => ({
      edited,
      covered,
      hunks,
      culprits: judgeByText(edited, covered, hunks),
    }));
  });
  const trials = inquiries
    .filter(({ culprits }) => culprits === "unknown")
    .map((each): FileTrial => ({ file: each.edited.file, start: (allowance) => judgeByScanner(each, allowance) }));
  const failure = await runTrials(trials, scan);
  // Only an empty list clears a finding. "all" and "unknown" are strings, so they pass this test of length too.
  const listed = inquiries.filter(({ culprits }) => culprits.length > 0);
  return [...groupBy(listed, ({ edited }) => edited).values()].flatMap((ofFile) =>
    [...groupBy(ofFile, ({ covered }) => covered.cover.identity).values()].map((alike) => looseningOf(alike, failure)),
  );
}

function judgeByText(
  { file, oldText }: EditedFile,
  covered: CoveredFinding,
  hunks: readonly Hunk[],
): Inquiry["culprits"] {
  if (covered.hasMovedUnder || file.failure) return "all";
  const { finding } = covered.reported;
  const added = hunks.flatMap((hunk) => hunk.added);
  const holding = linesHolding(finding, file, added);
  if (oldText === undefined) return holding.length > 0 ? holding : "all";
  if (added.length === 0) return [];
  if (finding.line === undefined || !locate(file, finding).matched) return "unknown";
  // The report gives only the first of equal matches.
  const value = squeezed(partsOf(finding.matchValue, true)?.texts[0] ?? finding.matchValue);
  const held = new Set(holding);
  const repeating = added.filter((line) => held.has(line) || hasWords(squeezed(line.text), value));
  return repeating.length > 0 || !squeezed(textOf(added)).includes(value) ? repeating : "unknown";
}

/**
 * The added text is to blame if it gives the finding by itself, if the old text did not give it, or if it gives it
 * together with old lines that do not suffice. Each answer is noted at once, because the scanner may fail in any round.
 */
function* judgeByScanner(inquiry: Inquiry, textsWorthTrying: () => number): Trial {
  const { edited, covered } = inquiry;
  const { finding } = covered.reported;
  const [text, added] = [edited.file.text.slice(0), addedIn(inquiry)];
  const trips = (found: readonly TrialFinding[] | undefined): boolean => hasPartOfFinding(inquiry, found);
  const [inOld, inAdded, inWhole] = yield [edited.oldText ?? "", textOf(added), text];
  let textFor = textOf;
  if (!trips(inAdded) && hasFinding(inquiry, inOld)) {
    // A finding that quotes its text has no other parts. Without a line its value may be a label, which anyone can type.
    const quotesText = finding.line !== undefined && squeezed(text).includes(squeezed(finding.matchValue));
    const mayHaveParts = hasFinding(inquiry, inWhole) && !quotesText;
    const joining =
      mayHaveParts && (yield* oldLinesThatJoin({ ...oldLinesOf(inquiry), added, trips, textsWorthTrying }));
    if (!joining) return void (inquiry.culprits = []);
    textFor = (piece) => textInPlace([...joining, ...piece]);
  }
  if (trips(inAdded) || hasFinding(inquiry, inWhole)) inquiry.culprits = "all";

  const pieces = piecesOf(inquiry);
  const inPieces = yield pieces.map(textFor);
  const tripping = pieces.filter((_, index) => trips(inPieces[index])).flat();
  const lines = tripping.length > 0 ? tripping : linesHolding(finding, edited.file, added);
  if (lines.length > 0) inquiry.culprits = lines;
  // The file alone does not give the finding, so it depends on other files of the skill. If a baseline entry has its
  // fingerprint, the same finding was there before, and only a new source of its data flow adds to it.
  else if (inquiry.culprits === "unknown" && covered.verdict.pins.length > 0) {
    const sources = flowSourceIn(edited.file, finding)?.spans ?? [];
    inquiry.culprits = added.filter((line) => sources.some((source) => overlaps(line, source)));
  }
}

/** The lines that are not added. A data flow most likely needs one of its addresses, and a mention of a secret. */
function oldLinesOf(inquiry: Inquiry): Pick<JointQuestion, "old" | "likely"> {
  const [{ file }, { finding }] = [inquiry.edited, inquiry.covered.reported];
  const added = new Set(addedIn(inquiry).map(({ number }) => number));
  const old = filledLinesOf(file.text.slice(0)).filter(({ number }) => !added.has(number));
  const { span, matched } = locate(file, finding);
  const guesses = [matched ? span : [], flowSourceIn(file, finding)?.spans[0] ?? []].flat();
  return { old, likely: old.filter((line) => guesses.some((guess) => overlaps(line, guess))) };
}

function addedIn({ hunks }: Inquiry): TextLine[] {
  return hunks.flatMap(({ added }) => added);
}

/** The added lines one by one, or in runs where there are many. */
function piecesOf(inquiry: Inquiry): TextLine[][] {
  const added = addedIn(inquiry);
  const size = Math.ceil(added.length / mostPieces);
  return Array.from({ length: Math.ceil(added.length / size) }, (_, index) =>
    added.slice(index * size, (index + 1) * size),
  );
}

function hasFinding({ covered }: Inquiry, found: readonly TrialFinding[] = []): boolean {
  const key = keyOf(covered.reported.finding);
  return found.some((each) => keyOf(each) === key);
}

/** A part of a file can give a part of a composed value. That counts too, unless it is another finding of the file. */
function hasPartOfFinding(inquiry: Inquiry, found: readonly TrialFinding[] = []): boolean {
  const { where, finding: own } = inquiry.covered.reported;
  const isReported = (trial: TrialFinding): boolean =>
    where?.findings.some(({ finding }) => finding.ruleId === trial.ruleId && keyOf(finding) === keyOf(trial)) === true;
  return hasFinding(inquiry, found) || found.some((trial) => trial.ruleId === own.ruleId && !isReported(trial));
}

function looseningOf(inquiries: readonly Inquiry[], failure: string | undefined): Loosening {
  const [{ edited, covered }] = inquiries as [Inquiry];
  const { file } = edited;
  const { noun, reason, location } = covered.cover;
  const findings = inquiries.map((inquiry): NewlyHidden => {
    const { audit, reported, verdict, formerAction } = inquiry.covered;
    const hunks = blamedHunksOf(inquiry);
    const comparison = hunks.length > 0 ? comparisonOf(hunks, reported.finding) : undefined;
    return { audit, reported, verdict, formerAction, comparison };
  });
  const verb = covered.formerAction ? "downgrades" : "hides";
  const message = inquiries.every((each) => each.covered.hasMovedUnder)
    ? `This file has moved to where an old ${noun} ${verb} its findings.`
    : inquiries.every(({ culprits }) => culprits === "unknown")
      ? `An old ${noun} may hide new text. ${failure ? `Only the scanner can tell, and it did not run: ${failure}` : "The finding takes several files, so the edit cannot be judged alone."}`
      : `An old ${noun} ${verb} ${edited.oldText === undefined ? "text in this new file" : "new text"}.`;
  const span = findings.find(({ comparison }) => comparison?.firstAdded)?.comparison?.firstAdded;
  return {
    kind: "edited",
    message,
    reason,
    findings,
    oldEntry: location,
    location: () => (span ? { file, span } : startOf(file.path, file)),
  };
}

/** A replaced line is shown with what it replaced. In a longer hunk, it is not known which line that was. */
function blamedHunksOf({ edited, covered, hunks, culprits }: Inquiry): readonly Hunk[] {
  if (typeof culprits === "string") return covered.hasMovedUnder || edited.oldText === undefined ? [] : hunks;
  const blamed = new Set(culprits);
  return hunks.flatMap(({ removed, added }) => {
    const own = added.filter((line) => blamed.has(line));
    return own.length > 0 ? { removed: own.length === added.length ? removed : [], added: own } : [];
  });
}

function keyOf({ ruleId, matchValue }: TrialFinding): string {
  return `${ruleId}\0${squeezed(matchValue)}`;
}

/** The lines as a text of their own. Indentation is removed, because a Python parser would reject it out of context. */
function textOf(lines: readonly TextLine[]): string {
  return lines.map(({ text }) => `${text.trim()}\n`).join("");
}

function squeezed(text: string): string {
  return asciiLower(text).replace(/\s+/g, " ").trim();
}

/** Whether the value occurs other than as a part of a longer word. */
function hasWords(text: string, value: string): boolean {
  const joins = (at: number): boolean => at > 0 && /^\w\w$/.test(text.slice(at - 1, at + 1));
  for (let at = text.indexOf(value); at >= 0; at = text.indexOf(value, at + 1))
    if (!joins(at) && !joins(at + value.length)) return true;
  return false;
}
