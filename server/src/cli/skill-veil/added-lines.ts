// Tells which places lie on lines that a git revision did not have.

import { GitFailure } from "../../host/git";
import { openRevision } from "../../host/revision";
import { hunksBetween, overlaps, type TextLine } from "../../skill-veil";
import { remembered } from "../../base/groups";
import type { IsAdded } from "./finding-rows";
import type { OpenFindings } from "./open-findings";

/** Undefined where the revision cannot be read, as HEAD cannot before the first commit. */
export async function addedSince({ snapshot, folder }: OpenFindings, revision: string): Promise<IsAdded | undefined> {
  const base = await openRevision(snapshot, folder, revision).catch((error: unknown) => {
    if (!(error instanceof GitFailure)) throw error;
  });
  if (!base) return undefined;
  const addedLines = new Map<string, TextLine[]>();
  return ({ file, span }) =>
    remembered(addedLines, file.path, () => {
      const oldText = base.snapshot.read(file.path)?.text.slice(0) ?? "";
      return hunksBetween(oldText, file.text.slice(0)).flatMap(({ added }) => added);
    }).some((line) => overlaps(line, span));
}
