// Which files can have another verdict after a change.

import { isDeepStrictEqual } from "node:util";
import { realPathOf, spelledWithoutLinks } from "../../core/discovery";
import { childOf, folderOf, isInside, nameOf, resolveFrom } from "../../core/paths";
import { readAs } from "../../core/read";
import { recordOf } from "../../syntax/tree";
import { agentFilesAt } from "../agent-files/agent-files";
import { isLink, listingUnder } from "../agent-files/listing";
import type { SuppressionEntry, SuppressionFile } from "../files/entries";
import { parsePath, platformOf } from "../files/paths";
import { SuffixIndex } from "../files/suffix-index";
import { suppressionFormats, type ProjectFiles, type SuppressionFormat } from "../project/project-files";
import { rulePackFoldersAt } from "../project/rule-packs";
import { pathMatcher } from "../verdicts/selection";
import { PathSelection } from "./selection";
import { spellingOf, type Spelling } from "./spelling";

export type ChangeScope =
  | { readonly kind: "part"; readonly files: readonly string[] }
  /** `cause` is a changed file that can alter the verdict on any other. */
  | { readonly kind: "whole"; readonly cause: string };

/** The changed files, and those that a changed entry covers or covered. `former` is the project as the base has it. */
export function scopeOfChange(
  project: ProjectFiles,
  former: ProjectFiles,
  changed: readonly string[],
  isWindows: boolean,
): ChangeScope {
  const files = [...changed];
  // A link can lead through other links, of which an agent file's names do not tell.
  if (changed.some((path) => isLink(project.snapshot, path))) {
    const known = agentFilesAt(former.snapshot, former.root).files;
    for (const file of agentFilesAt(project.snapshot, project.root).files.keys())
      if (!known.has(file)) files.push(file);
  }
  const spelling = spellingOf(project, isWindows);
  for (const path of settingsAmong(project, changed)) {
    const format = suppressionFormats.find((each) => [project.pathOf(each), former.pathOf(each)].includes(path));
    // A baseline also decides how the scan spells every path.
    const isRespelled = format === "baseline" && spellingOf(former, isWindows).argument !== spelling.argument;
    const entries = format && !isRespelled ? changedEntries(former, project, format) : undefined;
    const covered = entries && filesCoveredBy(entries, project, spelling, changed);
    if (!covered) return { kind: "whole", cause: path };
    files.push(...covered);
  }
  return { kind: "part", files };
}

/** The paths that hold a project's settings, suppressions or rule packs. */
export function settingsAmong(project: ProjectFiles, paths: readonly string[]): string[] {
  const { snapshot, root, settings } = project;
  const named = [
    ...[".skill-veil", "plumbline.json", settings.dispositions ?? []].flat().map((path) => resolveFrom(root, path)),
    ...suppressionFormats.flatMap((format) => [
      project.pathOf(format),
      resolveFrom(root, settings[format] ?? "plumbline.json"),
    ]),
    ...rulePackFoldersAt(snapshot, root),
  ];
  const real = named.map((path) => spelledWithoutLinks(snapshot, path, root) ?? realPathOf(snapshot, path));
  const places = new PathSelection([...named, ...real]);
  const isOuterSetting = (path: string): boolean => nameOf(path) === "plumbline.json" && isInside(folderOf(path), root);
  const isKeptByScan = (path: string): boolean => isInside(childOf(root, ".skill-veil/scan"), path);
  return paths.filter((path) => (places.touches(path) || isOuterSetting(path)) && !isKeptByScan(path));
}

/** The entries that only one side has. Undefined where more than entries can differ. */
function changedEntries(
  former: ProjectFiles,
  project: ProjectFiles,
  format: SuppressionFormat,
): SuppressionEntry[] | undefined {
  const sides = [former, project].map((side) => readAs(side.snapshot, format, side.pathOf(format)));
  if (sides.some((file) => file && (file.format === "unreadable" || file.rejected))) return undefined;
  const files = sides as (SuppressionFile | undefined)[];
  const [oldProfiles, profiles] = files.map((file) => recordOf(file?.value).profiles);
  if (!isDeepStrictEqual(oldProfiles, profiles)) return undefined;
  const [before, after] = files.map(entriesByContent) as [Map<string, SuppressionEntry>, Map<string, SuppressionEntry>];
  const sharedIn = (side: typeof before): string[] =>
    [...side.keys()].filter((key) => before.has(key) && after.has(key));
  // Of two overrides that tie, the later one applies.
  const isReordered = format === "policy" && !isDeepStrictEqual(sharedIn(before), sharedIn(after));
  const unchanged = new Set(isReordered ? [] : sharedIn(before));
  return [...before, ...after].flatMap(([key, entry]) => (unchanged.has(key) ? [] : entry));
}

function entriesByContent(file: SuppressionFile | undefined): Map<string, SuppressionEntry> {
  const contentOf = (entry: SuppressionEntry): string => JSON.stringify({ ...entry, index: undefined, at: undefined });
  return new Map(file?.entries.map((entry) => [contentOf(entry), entry]));
}

/** Undefined where some entry names no file that we know, and so may cover any. */
function filesCoveredBy(
  entries: readonly SuppressionEntry[],
  { snapshot, root }: ProjectFiles,
  spelling: Spelling,
  changed: readonly string[],
): string[] | undefined {
  const agentFiles = [...agentFilesAt(snapshot, root).files].flatMap(([file, { names }]) => [file, ...names]);
  const known = new SuffixIndex<string>();
  for (const file of new Set([...agentFiles, ...listingUnder(snapshot, [root, root]).files, ...changed]))
    known.add(spelling.of(file), file);
  const covered = [...new Set(entries.map(({ artifactPath }) => artifactPath))].map((written) => {
    if (written === undefined) return [];
    const matches = pathMatcher(written);
    return known.related(written).filter((file) => {
      const platform = platformOf(spelling.of(file));
      return matches({ path: parsePath(spelling.of(file), platform), platform });
    });
  });
  return covered.some((files) => files.length === 0) ? undefined : covered.flat();
}
