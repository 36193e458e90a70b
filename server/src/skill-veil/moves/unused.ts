// What became of the findings of the waivers and overrides that match nothing.

import { childOf, folderOf } from "../../core/paths";
import { cached, cachedInSteps } from "../../core/snapshot";
import { awaited, type Steps } from "../../base/steps";
import { groupBy } from "../../base/groups";
import { namesOf, parsePath, pathsMatch } from "../files/paths";
import type { Selector, SelectorEntry, SelectorFile } from "../files/selector-file";
import { SuffixIndex } from "../files/suffix-index";
import { respelled } from "../findings/renamed-paths";
import type { PlacedFinding, ReportedPath } from "../findings/evidence";
import { asScanned, wholeSpelling } from "../verdicts/narrowest";
import { isShort, scannerPathOf, unexpandedPattern } from "../verdicts/path-faults";
import { projectAt, type Project } from "../verdicts/project";
import { pathMatcher } from "../verdicts/selection";
import { driftOf, type UnjudgedEntry } from "./drift";
import { closeNamesakesOf, mostOffered } from "./fingerprint-search";
import { reachOf, whyEntriesMayBeForeign } from "./dead-entries";
import { whereaboutsOf } from "./whereabouts";

export interface UnusedEntry {
  readonly entry: SelectorEntry;
  /** The path under which it matches its file again. */
  readonly newPath?: string;
  /** The scanned path that it was meant for, and misses by its spelling. */
  readonly missed?: ReportedPath;
  /** One finding for each file that may be its own under a new name. These are for a person to review. */
  readonly candidates: readonly PlacedFinding[];
  readonly isFileGone: boolean;
  /** Why it is not removed in bulk. */
  readonly whyKept?: string;
}

export interface UnmatchedEntries {
  readonly unused: readonly UnusedEntry[];
  readonly unjudged: readonly UnjudgedEntry<SelectorEntry>[];
}

/** The file's waivers or overrides that match no finding, including expired ones. */
export function unmatchedEntriesOf(file: SelectorFile, project: Project): UnmatchedEntries {
  return project.uses(file) ? unmatchedIn[file.format](project.snapshot, project.root) : { unused: [], unjudged: [] };
}

const unmatchedIn = {
  waivers: cachedInSteps((snapshot, root) => unmatchedEntries(projectAt(snapshot, root), "waivers")),
  policy: cachedInSteps((snapshot, root) => unmatchedEntries(projectAt(snapshot, root), "policy")),
};

function* unmatchedEntries(project: Project, format: SelectorFile["format"]): Steps<UnmatchedEntries> {
  const [file, { complete }, selections] = yield* awaited(
    () => [project[format], project.evidence, project.selections] as const,
  );
  const unused: UnusedEntry[] = [];
  const unjudged: UnjudgedEntry<SelectorEntry>[] = [];
  if (!file || !complete) return { unused, unjudged };
  for (const entry of file.entries) {
    if (!entry.sound || selections.of(entry).matches.length > 0) continue;
    const fate = yield* awaited(() => (unexpandedPattern(entry, project) ? undefined : fateOf(entry, file, project)));
    if (fate && "cause" in fate) unjudged.push(fate);
    else if (fate) unused.push(fate);
    yield entry.index / file.entries.length;
  }
  return { unused, unjudged };
}

/** Whether nothing speaks for keeping it. */
export function isPrunable({ newPath, missed, candidates, whyKept }: UnusedEntry): boolean {
  return newPath === undefined && !missed && candidates.length === 0 && whyKept === undefined;
}

function fateOf(
  entry: SelectorEntry,
  file: SelectorFile,
  project: Project,
): UnusedEntry | UnjudgedEntry<SelectorEntry> {
  const { artifactPath: written, ruleId } = entry;
  const destination = written === undefined ? undefined : destinationOf(written, project);
  const waiting = destination ? selectedIn(destination, entry, project) : [];
  const isCovered = destination && waiting.some((each) => isTaken(each, file, project));
  const whyTaken = isCovered && whyEntriesMayBeForeign(project, destination);
  if (whyTaken) return { entry, cause: whyTaken };
  const newPath = destination && wholeSpelling(destination, project);
  const following = newPath !== undefined &&
    newPath !== written && { entry, newPath, candidates: [], isFileGone: false };
  if (following && waiting.length > 0) return following;

  const reach = reachOf(project, written, ruleId);
  const whyKept = reach.kind === "unknown" ? undefined : reach.whyKept;
  // A file that has moved and lost the finding leaves a dead entry, as one that stayed would.
  if (following && (reach.kind === "unknown" || whyKept)) return following;
  if (written === undefined)
    return reach.kind === "unknown"
      ? { entry, cause: reach.cause }
      : { entry, candidates: [], isFileGone: false, whyKept };

  const { files, move, leads, whyAbsent } = whereaboutsOf(project, written);
  const missed = project.selections.of(entry).nearMisses[0]?.where;
  const isFileGone = files.length === 0 && !move && project.selections.pathsLike(written).related.size === 0;
  const reported = (move ? [move.to] : leads).flatMap((each) => project.evidence.pathsByFile.get(each) ?? []);
  const found = reported
    .flatMap((where) => selectedIn(where, entry, project))
    .filter((each) => !isTaken(each, file, project));
  const others = isFileGone && whyAbsent === undefined ? inOtherFiles(entry, file, project) : [];
  const candidates = onePerFile([...found, ...others]).slice(0, mostOffered);
  if (reach.kind === "unknown" && !missed && candidates.length === 0) return { entry, cause: reach.cause };
  return { entry, missed, candidates, isFileGone, whyKept };
}

/**
 * Where git or the baseline shows the entry's file to be now. An entry that did not match the file before does not
 * follow it, because it would then hide what was not hidden.
 */
function destinationOf(written: string, project: Project): ReportedPath | undefined {
  const { root, evidence } = project;
  const { files, move, isOutsideGit } = whereaboutsOf(project, written);
  const path = scannerPathOf(written, project);
  if (move && project.local.resolve(move.to) !== undefined) {
    const where = evidence.pathsByFile.get(move.to)?.[0] ?? asScanned(move.to, project);
    const before = parsePath(respelled(where.path.text, move.to, move.from, root), where.platform);
    if (!isShort(path) || pathMatcher(written)({ path: before, platform: where.platform })) return where;
  }
  if (driftOf(project).drifted.size === 0) return undefined;
  const own = provenByBaseline(written, project);
  if (own) return own;
  // The files of a skill move with it. In git, only their spelling can change without a rename.
  const names = written.split("/");
  for (let size = names.length - 1; size > 0; size--) {
    const skill = provenByBaseline([...names.slice(0, size), "SKILL.md"].join("/"), project)?.file;
    const file = skill && childOf(folderOf(skill), names.slice(size).join("/"));
    if (file) return isOutsideGit || files.includes(file) ? evidence.pathsByFile.get(file)?.[0] : undefined;
  }
  return undefined;
}

/** Where the file that `written` used to match is reported now, if drifted baseline entries prove that. */
function provenByBaseline(written: string, project: Project): ReportedPath | undefined {
  const path = scannerPathOf(written, project);
  const proven = baselinePathsAt(project.snapshot, project.root)
    .related(written)
    .filter(({ before }) => pathsMatch(path, scannerPathOf(before, project)));
  return new Set(proven.map(({ where }) => where)).size === 1 ? proven[0]?.where : undefined;
}

/** The old paths in the baseline whose files are known to be reported under another. */
const baselinePathsAt = cached((snapshot, root) => {
  const known = new Map<string, ReportedPath>();
  for (const [{ where }, repeats] of driftOf(projectAt(snapshot, root)).drifted)
    for (const { artifactPath } of repeats.map(({ entry }) => entry))
      if (where && artifactPath !== undefined && artifactPath !== where.path.text) known.set(artifactPath, where);
  const index = new SuffixIndex<{ before: string; where: ReportedPath }>();
  for (const [before, where] of known) index.add(before, { before, where });
  return index;
});

function selectedIn(where: ReportedPath, entry: SelectorEntry, { selections }: Project): PlacedFinding[] {
  const { matches } = selections.of({ ...entry, artifactPath: where.path.text });
  return matches.filter((reported) => reported.where === where);
}

/** Whether the finding has an entry of this kind already. */
function isTaken(reported: PlacedFinding, { format }: SelectorFile, { audit }: Project): boolean {
  return format === "policy" ? audit.verdictOn(reported).override !== undefined : audit.stateOf(reported) === "waived";
}

/**
 * The findings that the entry would match in other files, those in files of the same name first. If git has traced the
 * file's removal, a namesake is offered only if it is the only one or a close one. If not, the file may have any name
 * now.
 */
function inOtherFiles(entry: SelectorEntry, file: SelectorFile, project: Project): PlacedFinding[] {
  const { ruleId, context, artifactPath = "" } = entry;
  const isOpen = (reported: PlacedFinding): boolean =>
    isUnpinned(reported, project) && !isTaken(reported, file, project);
  const { all, byName } = unpinnedMatchesAt(project.snapshot, [project.root, { ruleId, context }]);
  const found = closeNamesakesOf(artifactPath, project)
    .flatMap((where) => selectedIn(where, entry, project))
    .filter(isOpen);
  const addSomeOf = (findings: readonly PlacedFinding[]): void => {
    for (const reported of findings) {
      if (found.length >= mostOffered) break;
      if (isOpen(reported)) found.push(reported);
    }
  };
  const namesakes = byName.get(namesOf(artifactPath).at(-1)) ?? [];
  const { isTraced } = whereaboutsOf(project, artifactPath);
  if (!isTraced || namesakes.length === 1) addSomeOf(namesakes);
  if (!isTraced && found.length === 0) addSomeOf(all);
  return found;
}

/** What a selector without a path matches in files, and the baseline does not: one finding for each file. */
const unpinnedMatchesAt = cached((snapshot, [root, selector]: [string, Selector]) => {
  const project = projectAt(snapshot, root);
  const all = onePerFile(project.selections.of(selector).matches.filter((each) => isUnpinned(each, project)));
  return { all, byName: groupBy(all, ({ where }) => where?.path.components.at(-1)) };
});

function isUnpinned({ id, where }: PlacedFinding, { baselineMatch }: Project): boolean {
  return where?.file !== undefined && !baselineMatch.pins[id];
}

function onePerFile(findings: readonly PlacedFinding[]): PlacedFinding[] {
  return [...new Map(findings.toReversed().map((reported) => [reported.where?.file, reported])).values()].reverse();
}
