// The spellings with which a waiver matches one file and no other, now or later.

import { relativeTo } from "../../core/paths";
import { isAbsolute, isFromDot, namesOf, parsePath, suffixFloor } from "../files/paths";
import type { Selector } from "../files/selector-file";
import { identityOf, type ReportedPath } from "../findings/evidence";
import type { Project } from "./project";
import { pathMatcher } from "./selection";

const mostCandidates = 20;

/**
 * A path for a waiver that matches this file and no other, or undefined if there is none. It spells out the whole path
 * within the project, because a shorter suffix would also hide a namesake that is added later.
 */
export function wholeSpelling(where: ReportedPath, project: Project): string | undefined {
  const { pathIndex, local } = project.evidence;
  const { file } = where;
  return spellingsOf(where, project.root).find((spelling) => {
    const matches = pathMatcher(spelling);
    const reportedRival = pathIndex
      .related(spelling)
      .some((other) => identityOf(other) !== identityOf(where) && matches(other));
    // A file that has no finding today may have one tomorrow.
    const localRival = floats(spelling) && file && local.endingWith(spelling).some((other) => other !== file);
    return matches(where) && !reportedRival && !localRival;
  });
}

/**
 * For a path that is too short, misspelt or matches several files: a whole spelling of each file that it may have been
 * meant for. The files come from the report, or else from the workspace.
 */
export function spellingsMeantBy(selector: Selector, project: Project): string[] {
  const written = selector.artifactPath ?? "";
  const { matches, nearMisses } = project.selections.of(selector);
  const withFindings = [...matches, ...nearMisses].flatMap(({ where }) => where ?? []);
  const reported = withFindings.length > 0 ? withFindings : project.evidence.pathIndex.endingWith(written);
  const candidates =
    reported.length > 0
      ? [...new Set(reported)]
      : project.local.index.endingWith(written).map((file) => asScanned(file, project));
  const spellings = candidates.slice(0, mostCandidates).flatMap((where) => wholeSpelling(where, project) ?? []);
  return [...new Set(spellings)].filter((spelling) => spelling !== written);
}

/** The best first. */
function spellingsOf({ path, file }: ReportedPath, root: string): string[] {
  const names = path.components.slice(path.components.indexOf("/") + 1).filter((name) => name !== ".");
  // A leading dot keeps a/b/c from matching z/a/b/c as well.
  if (!path.absolute) return [`./${names.join("/")}`, path.text];
  // An absolute path holds on one machine only, so the part within the project is tried first.
  const fewest = file ? Math.max(suffixFloor, namesOf(relativeTo(root, file)).length) : Infinity;
  return [...names.map((_, index) => names.slice(-1 - index).join("/")).slice(fewest - 1), path.text];
}

/** Whether the scanner would match it as a suffix, and so under any folder. */
function floats(spelling: string): boolean {
  return parsePath(spelling).length >= suffixFloor && !isFromDot(spelling) && !isAbsolute(spelling);
}

/** A local file as a scan of the project would report it. */
export function asScanned(file: string, project: Project): ReportedPath {
  const argument = project.settings.scanPath ?? ".";
  const relative = relativeTo(project.root, file);
  const dotted = namesOf(argument).length === 0 || argument.startsWith("./");
  return { path: parsePath(dotted ? `./${relative}` : relative), platform: "posix", file, findings: [] };
}
