// What has changed in a file since an entry accepted a finding in it. Whoever is offered the entry's reason for
// another finding is shown this first.

import { storedText } from "../../core/checkout";
import { isFailure } from "../../core/host";
import { cached, cachedInSteps } from "../../core/snapshot";
import { codeBlock, inert } from "../../syntax/markdown";
import type { FiledEntry } from "../files/entries";
import { formatDate } from "../files/timestamp";
import type { PlacedFinding } from "../findings/evidence";
import type { Project } from "../verdicts/project";
import { addingCommitsOf, entryKeyOf, type EntryHolder } from "./authorship";
import { compareAround, patchLinesOf, type TextComparison } from "./comparison";

export interface ChangeSinceAccepted {
  /** Sentences without any text of the file. */
  readonly summary: string;
  /** Undefined where there is no old text, or it is the same. */
  readonly comparison?: TextComparison;
}

/** Runs git, so ask only where a person is about to read the answer. */
export function changeSinceAccepted(
  project: Project,
  filed: FiledEntry,
  { finding, where }: PlacedFinding,
): ChangeSinceAccepted {
  const { snapshot, local } = project;
  const file = where?.file === undefined ? undefined : snapshot.read(where.file);
  if (!file) return unknown("the finding's file is not here");
  const additions = additionsAt(snapshot, [filed.owner.format, filed.owner.file.path]);
  if (isFailure(additions)) return unknown(additions.failure);
  if (!additions) return unknown("the entry is in no git repository");
  const commit = additions.get(entryKeyOf(filed.entry));
  const formerPath = local.resolve(filed.entry.artifactPath ?? "") ?? file.path;
  const oldText = [...new Set([formerPath, file.path])]
    .map((path) => textAt(snapshot, [commit?.id ?? "HEAD", path]))
    .find((text) => text !== undefined);
  if (oldText === undefined) return unknown("git does not have the file as it was then");
  const comparison = compareAround(finding, oldText, file);
  const isSure = commit && !commit.isCutOff;
  if (!comparison && !isSure) return unknown(commit ? "this clone is too shallow" : "the entry is not committed");
  const otherwise = commit ? "the oldest commit of this clone" : "the last commit";
  const since = isSure ? `the entry was added (${commit.id.slice(0, 7)}, ${formatDate(commit.time)})` : otherwise;
  const summary = comparison ? `Changed since ${since}: ${comparison.summary}.` : `No line has changed since ${since}.`;
  return { summary, comparison };
}

export function changeInMarkdown({ summary, comparison }: ChangeSinceAccepted): string {
  return inert(summary) + (comparison ? `\n\n${codeBlock(patchLinesOf(comparison).join("\n"), "diff")}` : "");
}

/** For a fix's title. Empty where there is nothing to compare, which the hover explains. */
export function changeInBrief({ comparison }: ChangeSinceAccepted): string {
  return comparison ? ` (${comparison.brief})` : "";
}

function unknown(cause: string): ChangeSinceAccepted {
  return { summary: `The text that the entry accepted is unknown: ${cause}. Read the finding as a new one.` };
}

const additionsAt = cachedInSteps(function* (snapshot, [holder, path]: [EntryHolder, string]) {
  const found = yield* addingCommitsOf(snapshot, holder, [path]);
  return isFailure(found) ? found : found.get(path);
});

const textAt = cached((snapshot, [revision, path]: [string, string]) => storedText(snapshot, revision, path));
