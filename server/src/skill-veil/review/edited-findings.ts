// The edited findings of a change, and how a review lists them.

import { groupBy } from "../../base/groups";
import type { Base } from "../../core/revision";
import type { Snapshot } from "../../core/snapshot";
import { awaited, type Steps } from "../../core/steps";
import type { PlacedFinding } from "../findings/evidence";
import { ChangedFile } from "./edited";
import type { EntryChanges } from "./entry-changes";
import { startOf, type EditedFinding, type Loosening } from "./loosening";

export function* editedFindings(
  snapshot: Snapshot,
  base: Base,
  formerPaths: ReadonlyMap<string, string>,
  { covered, coveredFindingOf, hasMovedUnder }: EntryChanges,
): Steps<EditedFinding[]> {
  const found: EditedFinding[] = [];
  // Sorted, because the base's snapshot prefetches files in the order of git's tree.
  for (const path of [...covered.keys()].sort()) {
    const changed = yield* awaited(() => ChangedFile.at(snapshot, base, path, formerPaths.get(path) ?? path));
    for (const reported of changed || formerPaths.has(path) ? (covered.get(path) ?? []) : []) {
      const comparison = changed?.editOf(reported.finding);
      const edited = (comparison ?? hasMovedUnder(reported)) && (yield* awaited(() => coveredFindingOf(reported)));
      const start = startOf(path, snapshot.read(path));
      if (edited)
        found.push({ ...edited, comparison, location: { ...start, span: comparison?.firstAdded ?? start.span } });
      yield 0;
    }
    yield 0;
  }
  return found;
}

/** The rule alone, for a finding that an entry is about to cover again because its file has moved. */
export function isEdited(snapshot: Snapshot, base: Base, { finding, where }: PlacedFinding): boolean {
  const path = where?.file;
  if (path === undefined) return false;
  const formerPath = base.renames.find(({ to, isCertain }) => to === path && isCertain)?.from ?? path;
  return ChangedFile.at(snapshot, base, path, formerPath)?.editOf(finding) !== undefined;
}

/** One for each file and entry. */
export function editedLoosenings(edited: readonly EditedFinding[]): Loosening[] {
  const byFile = [...groupBy(edited, ({ location }) => location.file.path).values()];
  return byFile
    .flatMap((ofFile) => [...groupBy(ofFile, ({ cover }) => cover.identity).values()])
    .map((findings) => {
      const [{ cover, formerAction, comparison, location }] = findings as [EditedFinding];
      const effect = `${cover.noun} ${formerAction ? "downgrades" : "hides"}`;
      const what = comparison
        ? `An old ${effect} new text.`
        : `This file has moved to where an old ${effect} its findings.`;
      const isReviewed = findings.every((each) => each.isReviewed);
      return {
        kind: "edited",
        message: isReviewed ? `${what} The change accepts that.` : what,
        reason: cover.reason,
        isOfOneRule: true,
        findings,
        oldEntry: cover.location,
        location: () => location,
      };
    });
}
