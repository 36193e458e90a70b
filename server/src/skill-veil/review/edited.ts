// An entry vouches for the code that was reviewed. But a waiver or directive covers later findings too, and many
// fingerprints stay the same when the code around the match changes. So a finding is "edited" if:
//
// - its script has changed; or
// - in a page, the code with its match has changed, or any code block if it has no place; or
// - its matched text occurs more often than before.

import { remembered } from "../../base/groups";
import { isDiscovered } from "../../core/discovery";
import type { Location } from "../../core/results";
import type { Base } from "../../core/revision";
import type { Snapshot } from "../../core/snapshot";
import { unread, type SourceFile } from "../../syntax/source";
import type { Span } from "../../syntax/text";
import type { Finding } from "../files/finding";
import { occurrencesOf } from "../findings/locate";
import { partsOf } from "../findings/match-parts";
import { comparisonOf, type TextComparison } from "./comparison";
import { hunksBetween, withoutOneOfEach, type Hunk } from "./line-changes";
import { codeIn, isPage } from "./page-code";
import { SpanSet } from "./span-set";

/** A file whose text differs from the base's. */
export class ChangedFile {
  private knownHunks: readonly Hunk[] | undefined;

  /** Undefined where the file is as it was, apart from its line ends. */
  static at(snapshot: Snapshot, base: Base, path: string, formerPath = path): ChangedFile | undefined {
    if (path === formerPath && base.isIntact(snapshot, path)) return undefined;
    // What git ignores is in no commit, so it would be new for ever.
    if (!base.tracked.has(path) && !isDiscovered(snapshot, path)) return undefined;
    const file = snapshot.read(path);
    const old = base.snapshot.read(formerPath);
    if (!file || (old && !file.failure && withPlainLineEnds(old) === withPlainLineEnds(file))) return undefined;
    return new ChangedFile(file, old ?? unread(path, "It did not exist."), !old);
  }

  private constructor(
    readonly file: SourceFile,
    readonly old: SourceFile,
    readonly isNew: boolean,
  ) {}

  get hunks(): readonly Hunk[] {
    return (this.knownHunks ??= hunksBetween(this.old.text.slice(0), this.file.text.slice(0)));
  }

  /** What has changed under a finding of this file. Undefined where the finding is not edited. */
  editOf(finding: Finding): TextComparison | undefined {
    const { file, old } = this;
    const isScript = !isPage(file.path) || file.failure !== undefined;
    if (isScript && !this.isNew) return comparisonOf(this.hunks, finding, file);
    const places = this.isNew ? occurrencesOf(file, finding).flat() : unmatchedPlaces(finding, file, old);
    if (places.length === 0 && !this.isNew) return undefined;
    const now = new SpanSet(places);
    const before = new SpanSet(unmatchedPlaces(finding, old, file));
    const hunks = this.hunks.flatMap((hunk): Hunk | [] => {
      const added = hunk.added.filter((line) => now.overlaps(line));
      const isWhole = added.length > 0 && added.length === hunk.added.length;
      const removed = hunk.removed.filter((line) => isWhole || before.overlaps(line));
      return added.length + removed.length > 0 ? { removed, added } : [];
    });
    return comparisonOf(hunks.length > 0 ? hunks : this.hunks, finding, file);
  }
}

/** Tells whether a place lies on a line that the change has added or rewritten. */
export function addedSince(snapshot: Snapshot, base: Base): (place: Location) => boolean {
  const addedLines = new Map<string, SpanSet>();
  const linesOf = (path: string): SpanSet =>
    new SpanSet(ChangedFile.at(snapshot, base, path)?.hunks.flatMap(({ added }) => added) ?? []);
  return ({ file: { path }, span }) => remembered(addedLines, path, () => linesOf(path)).overlaps(span);
}

/** The places of a page that bear on a finding, and that another version of the page lacks. */
function unmatchedPlaces(finding: Finding, page: SourceFile, other: SourceFile): Span[] {
  const ours = occurrencesOf(page, finding);
  const matches = new SpanSet(ours.flat());
  // Without a line, a value that has no parts may be a label, which the page can hold by chance.
  const mayBeLabel = finding.line === undefined && !partsOf(finding.matchValue, false);
  const hasPlace = !mayBeLabel && ours.some((spans) => spans.length > 0);
  const code = codeIn(page)
    .filter((each) => matches.overlaps(each) || (!hasPlace && each.isBlock))
    .filter(withoutOneOfEach(codeIn(other), ({ isBlock, content }) => `${isBlock} ${content}`));
  // A match in code is settled by that code. Counting the rest alone also notices code that has lost its fence.
  const theirs = inProse(other, occurrencesOf(other, finding));
  const repeated = inProse(page, ours).filter((spans, part) => spans.length > (theirs[part]?.length ?? 0));
  return [...code, ...repeated.flat()];
}

function inProse(page: SourceFile, occurrences: readonly Span[][]): Span[][] {
  const code = new SpanSet(codeIn(page));
  return occurrences.map((spans) => spans.filter((span) => !code.holds(span)));
}

function withPlainLineEnds({ text }: SourceFile): string {
  return text.slice(0).replaceAll("\r\n", "\n").replace(/\n+$/, "");
}
