// Everything that the working tree hides or weakens, and a revision did not.

import { foldersUnder, isDiscovered } from "../../core/discovery";
import { formatAt } from "../../core/identify";
import { childOf, foldersUpTo, isInside } from "../../core/paths";
import { boundaryOf, isExcluded, rootAround, rootOf } from "../../core/projects";
import { dataFileName } from "../../core/recognize";
import type { Snapshot } from "../../core/snapshot";
import { awaited, type Steps } from "../../base/steps";
import { addIfNew, groupBy } from "../../base/groups";
import { count, quote } from "../../base/quote";
import { findingSeverities, type FindingSeverity } from "../files/finding";
import { answeringRoot, suppressionFormats } from "../project/project-files";
import type { Gate } from "../verdicts/gate";
import { projectAt, scannerProjects, type Project } from "../verdicts/project";
import { isEntryFile } from "../agent-files/targets";
import { filesWithDirectives } from "./directives";
import { editedLoosenings } from "./edited-findings";
import { entryChanges, type EntryChanges } from "./entry-changes";
import { inlineChanges } from "./inline-changes";
import type { Base } from "../../core/revision";
import { startOf, wideChange, type Loosening, type NewlyHidden } from "./loosening";
import { filesToScan, lostCoverage } from "./lost-coverage";
import { rulePackChanges } from "./rule-packs";
import { settingLoosenings } from "./settings";
import { gravestAmong } from "./wording";

const kindsThatChangeReports = new Set([
  "exclude",
  "include",
  "reports",
  "pathMappings",
  "scanPath",
  "project",
  "gitignore",
  "rulePack",
  "rulesDir",
  "unscanned",
]);

/** The widest of its loosenings come first. Those of the kind "edited" hold the findings of `edited`. */
export type Review = EntryChanges;

/** Only the findings of `projects` are looked at. */
export function* reviewOf(snapshot: Snapshot, base: Base, folder: string, projects: readonly Project[]): Steps<Review> {
  const ours = yield* rootsAt(snapshot, folder);
  const theirs = yield* rootsAt(base.snapshot, folder);
  const around = yield* awaited(() => answeringRoot(snapshot, folder));
  const general: (readonly Loosening[])[] = [yield* ignoredFiles(snapshot, base, folder)];
  const particular: EntryChanges[] = [];
  const seen = new Set<string>();
  // Inner projects go first, because each knows best what the directives in its own files hide.
  for (const root of [...new Set([...ours, ...theirs])].sort().reverse()) {
    if (snapshot.kind(root) !== "folder") continue;
    const [project, former] = [projectAt(snapshot, root), projectAt(base.snapshot, root)];
    general.unshift(yield* settingLoosenings(project, former), yield* rulePackChanges(project, former));
    if (ours.has(root) !== theirs.has(root))
      general.unshift(yield* awaited(() => boundaryChange(project, ours.has(root))));
    const isAsked = root === around || projects.includes(project);
    if (!isAsked && !(ours.has(root) && isInside(folder, root) && answeringRoot(snapshot, root) === root)) continue;
    const wasScanned = yield* filesToScan(former);
    if (root === around) general.unshift(yield* lostCoverage(project, base, wasScanned, folder));
    const formerPaths = formerPathsOf(base, wasScanned);
    const mayHaveNew = (path: string): boolean => isInside(folder, path) && !base.isIntact(snapshot, path);
    const files = isAsked ? yield* filesWithDirectives(project, mayHaveNew) : [];
    const unseen = files.filter((path) => addIfNew(seen, path));
    const inline = yield* inlineChanges(project, base, formerPaths, unseen);
    const entries = yield* entryChanges(project, base, formerPaths, inline, isAsked ? folder : undefined);
    particular.unshift({ ...entries, loosenings: [...inline.found, ...entries.loosenings] });
  }
  const edited = particular.flatMap((each) => each.edited);
  const all = [editedLoosenings(edited), ...general, ...particular.map((each) => each.loosenings)].flat();
  return { loosenings: ranked(all), followed: particular.flatMap((each) => each.followed), edited };
}

/**
 * Wide changes first, then the others by severity. A pull request comment is cut off, and harmless entries must not
 * crowd out the rest.
 */
function ranked(loosenings: readonly Loosening[]): Loosening[] {
  const ranks = groupBy(loosenings, (each) => (each.isPinpointed || each.oldEntry ? gravestOf(each) : "wide"));
  return (["wide", ...findingSeverities.toReversed(), undefined] as const).flatMap((rank) => ranks.get(rank) ?? []);
}

export function gravestOf({ findings }: Loosening): FindingSeverity | undefined {
  return gravestAmong(findings.map(({ reported }) => reported));
}

/** Whether it does more than hide the findings that it lists. */
export function reachesFurther({ isPinpointed, findings }: Loosening): boolean {
  return !isPinpointed || findings.length === 0;
}

/** Whether it hides nothing that would fail. That cannot be said of one that is about any rule, or hides nothing yet. */
export function isHarmless({ isOfOneRule = false, findings }: Loosening, gate: Gate): boolean {
  const wouldFail = (each: NewlyHidden): boolean => gate.wouldFail(each, each.formerAction ?? each.verdict.action);
  return isOfOneRule && findings.length > 0 && !findings.some(wouldFail);
}

/** Whether it changes what is looked at, so that no report can say what it hides. */
export function hidesUnknown({ kind }: Loosening): boolean {
  return kindsThatChangeReports.has(kind);
}

/** Such as "waived", or "block to log". */
export function outcomeOf({ verdict, formerAction }: NewlyHidden): string {
  return formerAction ? `${formerAction} to ${verdict.action}` : verdict.state;
}

/** `harmless` counts further changes, which are not listed. */
export function reviewSummary(loosenings: readonly Loosening[], name: string, harmless = 0): string {
  const passing = `${count(harmless, "change hides", "changes hide")} nothing that would fail.`;
  if (loosenings.length === 0 && harmless > 0) return `Against ${name}, ${passing}`;
  if (loosenings.length === 0) return `Against ${name}, nothing is newly hidden or weakened.`;
  const hidden = loosenings.reduce((sum, { findings }) => sum + findings.length, 0);
  const effect =
    hidden > 0 ? `${count(hidden, "finding")} newly hidden or downgraded` : "no reported finding hidden yet";
  const unknown = loosenings.filter(hidesUnknown).length;
  const doubt =
    unknown > 0 ? ` What ${count(unknown, "change keeps", "changes keep")} out of the reports is unknown.` : "";
  return `Against ${name}, ${count(loosenings.length, "change lets", "changes let")} more pass: ${effect}.${doubt}${harmless > 0 ? ` Besides, ${passing}` : ""}`;
}

/** From each renamed file to its old path. A file that comes from where nothing was scanned is new. */
function formerPathsOf({ renames }: Base, wasScanned: ReadonlySet<string>): Map<string, string> {
  const certain = renames.filter(({ from, isCertain }) => isCertain && wasScanned.has(from));
  return new Map(certain.map(({ from, to }) => [to, from]));
}

/** The projects around a folder and within it. */
function* rootsAt(snapshot: Snapshot, folder: string): Steps<Set<string>> {
  const roots = new Set<string>();
  const within = yield* awaited(() => foldersUnder(snapshot, folder));
  for (const each of [...foldersUpTo(folder, boundaryOf(snapshot, folder)), ...within]) {
    roots.add(rootAround(snapshot, each));
    yield 0;
  }
  return roots;
}

/** A project has reports and entries of its own, so its coming or going moves files from one set to another. */
function boundaryChange(project: Project, isNew: boolean): Loosening[] {
  const { snapshot, root } = project;
  const outer = projectAt(snapshot, rootOf(snapshot, root));
  if (!scannerProjects(snapshot).some((each) => each === project || each === outer)) return [];
  const name = quote(outer.nameOf(root));
  const message = isNew
    ? `${name} is now a project of its own, with its own reports, suppressions and settings.`
    : `${name} is no longer a project of its own, so the suppressions around it apply to its reports.`;
  const config = childOf(root, "plumbline.json");
  const markers = [
    config,
    ...suppressionFormats.map((format) => project.pathOf(format)),
    ...project.reports.map(({ path }) => path),
  ];
  const marker = markers.find((path) => snapshot.kind(path) === "file") ?? config;
  return [wideChange("project", message, () => startOf(marker, snapshot.read(marker)))];
}

/** A file can be committed although .gitignore names it, and then `check` and the editor do not look at it. */
function* ignoredFiles(snapshot: Snapshot, base: Base, folder: string): Steps<Loosening[]> {
  const found: Loosening[] = [];
  for (const path of base.tracked) {
    yield 0;
    if (!isInside(folder, path) || path.includes("/node_modules/")) continue;
    const isEntry = isEntryFile(path.slice(folder.length));
    if (!(isEntry || dataFileName.test(path)) || isDiscovered(snapshot, path) || snapshot.kind(path) !== "file")
      continue;
    if (base.snapshot.kind(path) && !isDiscovered(base.snapshot, path)) continue;
    if (isExcluded(snapshot, path) || !(isEntry || formatAt(snapshot, path))) continue;
    const message = "This file is committed, but .gitignore now keeps it from being checked.";
    found.push(wideChange("gitignore", message, () => startOf(path, snapshot.read(path))));
  }
  return found;
}
