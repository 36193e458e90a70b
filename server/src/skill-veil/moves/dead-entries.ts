// The one rule for calling an entry dead. Either a current scan, with the entry's rule loaded, has read its file, or
// neither git nor the disk has that file. All else is unknown. `Reach` says whether the scans reached an entry's file.

import { checkoutAround } from "../../core/checkout";
import { isFailure } from "../../core/host";
import { isInside } from "../../core/paths";
import { cached } from "../../core/snapshot";
import { quote } from "../../base/quote";
import { isAbsolute, isFromDot } from "../files/paths";
import { mayBeDropped } from "../files/thinning";
import type { ReportedPath } from "../findings/evidence";
import { targetsUnder } from "../agent-files/targets";
import { projectAt, type Project } from "../verdicts/project";
import { whereaboutsOf, whyNotOnDisk } from "./whereabouts";

/**
 * "read": a current scan has read the entry's file. "gone": the file no longer exists. "unknown": nothing can be
 * concluded, and `cause` says why, as a lower-case clause. `whyKept` says why a dead entry is not removed in bulk.
 */
export type Reach =
  { readonly kind: "read" | "gone"; readonly whyKept?: string } | { readonly kind: "unknown"; readonly cause: string };

/** What the absence of a finding means for an entry. One without a path points at the whole project. */
export function reachOf(project: Project, entryPath: string | undefined, ruleId?: string): Reach {
  const { snapshot, root, evidence, coverage } = project;
  if (!evidence.complete) return unknown("no complete report is in use");
  const reach = entryPath === undefined ? reachOfProject(snapshot, root) : reachOfPath(project, entryPath);
  if (reach.kind !== "read" || ruleId === undefined) return reach;
  const isLoaded = coverage.hasLoaded(ruleId);
  if (isLoaded === false) return unknown(`no rule pack that the scan loaded has ${quote(ruleId)}`);
  if (mayBeDropped(ruleId, evidence.completeFrom)) return unknown("the report may lack the milder findings");
  const whyKept = `the report does not say whether the pack of ${quote(ruleId)} was loaded`;
  return isLoaded ? reach : { ...reach, whyKept };
}

/**
 * Why the entries at a moved file's new path cannot be trusted: they may have been written for a file that lay there
 * before.
 */
export function whyEntriesMayBeForeign(project: Project, { path }: ReportedPath): string | undefined {
  return whereaboutsOf(project, path.text).leads.length > 0
    ? "the file has moved to a path that has the entries of an earlier file"
    : undefined;
}

function reachOfPath(project: Project, written: string): Reach {
  const { files, move, leads, whyAbsent } = whereaboutsOf(project, written);
  if (whyAbsent !== undefined) return unknown(whyAbsent);
  const isAnchored = isFromDot(written) || isAbsolute(written);
  const all = [...files, ...(move ? [move.to] : leads), ...(isAnchored ? [] : project.local.endingWith(written))];
  if (all.length > 0) return reachOfFiles(project, all);
  // A report of another machine's files has read them, though none is here.
  return {
    kind: project.evidence.pathIndex.related(written).some(({ path }) => path.text === written) ? "read" : "gone",
  };
}

function reachOfFiles({ snapshot, coverage }: Project, files: readonly string[]): Reach {
  const unread = files.find((file) => !coverage.isAllKnownOf(file) || !coverage.hasRead(file));
  if (unread === undefined) return { kind: "read" };
  const cause = coverage.isAllKnownOf(unread) ? "the report is older than the file" : "no report covers the file";
  return unknown(whyNotOnDisk(snapshot, unread) ?? cause);
}

const reachOfProject = cached((snapshot, root): Reach => {
  const checkout = checkoutAround(snapshot, root);
  if (isFailure(checkout)) return unknown(checkout.failure);
  const isAbsent = (path: string): boolean => isInside(root, path) && !snapshot.kind(path);
  if (
    checkout?.absentSubmodules.some((folder) => isInside(root, folder)) ||
    [...(checkout?.tracked ?? [])].some(isAbsent)
  )
    return unknown("git has files in the project that are not on the disk");
  const project = projectAt(snapshot, root);
  const reach = reachOfFiles(project, [...targetsUnder(snapshot, root), ...project.unscanned]);
  return reach.kind === "read" ? reach : unknown("the reports have not read every file as it is now");
});

function unknown(cause: string): Reach {
  return { kind: "unknown", cause };
}
