// The shortest spellings with which a waiver matches one file and no other.

import { relativeTo } from "../../core/paths";
import { namesOf, parsePath, spellingsOf, suffixFloor } from "../files/paths";
import type { Selector } from "../files/selector-file";
import { identityOf, type PlacedFinding, type ReportedPath } from "./evidence";
import type { Project } from "./project";
import { pathMatcher } from "./selection";

const mostCandidates = 20;

export function shortestSpelling(where: ReportedPath, project: Project): string | undefined {
  const { pathIndex, local } = project.evidence;
  return spellingsOf(where.path).find((spelling) => {
    const matches = pathMatcher(spelling);
    const reportedRival = pathIndex
      .related(spelling)
      .some((other) => identityOf(other) !== identityOf(where) && matches(other));
    // A file that has no finding today may have one tomorrow.
    const floats = parsePath(spelling).length >= suffixFloor && !/^(\.?[\\/]|[a-z]:)/i.test(spelling);
    const localRival =
      floats && where.file !== undefined && local.endingWith(spelling).some((file) => file !== where.file);
    return matches(where) && !reportedRival && !localRival;
  });
}

/** One spelling for each file that a weak path may have been meant for: from the report, else from the workspace. */
export function spellingsMeantBy(selector: Selector, project: Project): string[] {
  const written = selector.artifactPath ?? "";
  const { matches, nearMisses } = project.selections.of(selector);
  const withFindings = [...matches, ...nearMisses].flatMap(({ where }) => where ?? []);
  const reported = withFindings.length > 0 ? withFindings : project.evidence.pathIndex.endingWith(written);
  const candidates =
    reported.length > 0
      ? [...new Set(reported)]
      : project.local.resembling(written).map((file) => asScanned(file, project));
  const spellings = candidates.slice(0, mostCandidates).flatMap((where) => shortestSpelling(where, project) ?? []);
  return [...new Set(spellings)].filter((spelling) => spelling !== written);
}

/** A context narrows the waiver only where it tells this finding from its neighbours. */
export function narrowestSelector({ finding, where }: PlacedFinding, project: Project): Selector | undefined {
  const artifactPath = where && shortestSpelling(where, project);
  if (artifactPath === undefined) return undefined;
  const selectors = [undefined, ...finding.contexts].map((context) => ({
    ruleId: finding.ruleId,
    artifactPath,
    context,
  }));
  const reach = (selector: Selector): number => project.selections.of(selector).matches.length;
  return selectors.reduce((best, selector) => (reach(selector) < reach(best) ? selector : best));
}

function asScanned(file: string, project: Project): ReportedPath {
  const argument = project.settings.scanPath ?? ".";
  const relative = relativeTo(project.root, file);
  const dotted = namesOf(argument).length === 0 || argument.startsWith("./");
  return { path: parsePath(dotted ? `./${relative}` : relative), platform: "posix", file, findings: [] };
}
