// Works out where a report's paths are on this machine. A report does not record the folder that it was made in.
// A path is placed by a mapping, else as written, else by the one change of prefix that fits, else not at all.

import { folderOf, foldersUpTo, isInside, relativeTo, resolveFrom } from "../../core/paths";
import { groupBy } from "../../base/groups";
import type { Finding } from "../files/finding";
import { isAbsolute, namesOf } from "../files/paths";
import type { ReportFile } from "../files/report";
import type { LocalFiles } from "../project/local-files";
import { occursIn } from "./locate";

export interface Placement {
  /** The local path, which need not exist, or undefined where that cannot be told. */
  readonly place: (reported: string) => string | undefined;
  /** Two placements with the same key give the same local paths. */
  readonly key: string;
  /** The match is weak: the report could also be of a copy, or of another project with the same file names. */
  readonly guessed: boolean;
}

export const nowhere: Placement = { place: () => undefined, key: "", guessed: false };

/** Replaces the leading names of a path by a local folder. */
interface PrefixChange {
  readonly drop: readonly string[];
  readonly base: string;
  readonly guessed?: boolean;
}

/** A sample of a report's paths, each with its findings, on which the candidate prefix changes are tried. */
type PathSample = ReadonlyMap<string, readonly Finding[]>;

interface Fit {
  readonly change: PrefixChange;
  /** How many of the sample's files are there, and how many of those have their matched text. */
  readonly found: number;
  readonly confirmed: number;
  readonly holdsReport: boolean;
}

const sampleSize = 24;
const mostNamesakes = 32;

export function placementOf(report: ReportFile, local: LocalFiles, mappings: ReadonlyMap<string, string>): Placement {
  const mapped = [...mappings]
    .map(([prefix, folder]): PrefixChange => ({ drop: namesOf(prefix), base: resolveFrom(local.root, folder) }))
    .sort((a, b) => b.drop.length - a.drop.length);
  const byMapping = (path: string): string | undefined =>
    mapped.reduce<string | undefined>((found, change) => found ?? changed(path, change, local), undefined);
  const paths = new Set<string>();
  for (const { skillPath, findings } of report.targets ?? []) {
    paths.add(skillPath);
    for (const { artifactPath = skillPath } of findings) if (artifactPath !== skillPath) paths.add(artifactPath);
  }
  // All paths of one scan start with the same argument, so they get the same change of prefix. Placed one by one, a
  // deleted file's path could land on a namesake.
  const changes = new Map<string, PrefixChange | undefined>();
  for (const [anchor, group] of groupBy(
    [...paths].filter((path) => !byMapping(path)),
    anchorOf,
  ))
    changes.set(anchor, asWritten(group, local) ?? theOneThatFits(group, report, local));
  const place = (path: string): string | undefined => {
    const change = changes.get(anchorOf(path));
    return byMapping(path) ?? (change && changed(path, change, local));
  };
  return { place, key: JSON.stringify([...changes]), guessed: [...changes.values()].some((change) => change?.guessed) };
}

function anchorOf(path: string): string {
  return isAbsolute(path) ? `/${namesOf(path)[0]}` : "";
}

function changed(path: string, { drop, base }: PrefixChange, local: LocalFiles): string | undefined {
  const names = namesOf(path);
  const fits = names.length > drop.length && drop.every((name, index) => names[index] === name);
  return fits ? local.resolve(`./${names.slice(drop.length).join("/")}`, base) : undefined;
}

function asWritten(paths: readonly string[], local: LocalFiles): PrefixChange | undefined {
  const [first = ""] = paths;
  if (isAbsolute(first))
    return local.resolve(first) ? { drop: namesOf(local.boundary), base: local.boundary } : undefined;
  return paths.some((path) => local.has(local.resolve(path))) ? { drop: [], base: local.root } : undefined;
}

/** Of the changes that fit, the one that finds the most files, then the most matched text. A tie places nothing. */
function theOneThatFits(paths: readonly string[], report: ReportFile, local: LocalFiles): PrefixChange | undefined {
  const reportFolder = folderOf(report.file.path);
  const some = paths.filter((_, index) => index % Math.ceil(paths.length / sampleSize) === 0);
  const sample = new Map(some.map((path) => [path, [] as Finding[]]));
  for (const { findings } of report.targets ?? [])
    for (const finding of findings) sample.get(finding.artifactPath ?? "")?.push(finding);
  const [best, second] = candidates(sample, local, reportFolder)
    .flatMap((change) => fitOf(change, sample, local, reportFolder) ?? [])
    .sort(betterFitFirst);
  if (best) return second && betterFitFirst(best, second) === 0 ? undefined : best.change;
  // Nothing fits, so the files are gone.
  return isAbsolute(paths[0] ?? "") ? undefined : { drop: [], base: local.root };
}

function candidates(sample: PathSample, local: LocalFiles, reportFolder: string): PrefixChange[] {
  const found: PrefixChange[] = [...foldersUpTo(reportFolder, local.root)].map((base) => ({ drop: [], base }));
  for (const path of sample.keys()) {
    const names = namesOf(path);
    const { items, shared } = local.index.closest(path);
    for (const file of items.length > mostNamesakes ? [] : items) {
      const kept = Math.min(shared, namesOf(relativeTo(local.root, file)).length);
      const change = { drop: names.slice(0, -kept), base: file.split("/").slice(0, -kept).join("/") };
      // A relative path is from a folder above ours or from one below, and never both.
      if (isAbsolute(path) || change.drop.length === 0 || change.base === local.root) found.push(change);
    }
  }
  return [...new Map(found.map((change) => [JSON.stringify(change), change])).values()];
}

function fitOf(change: PrefixChange, sample: PathSample, local: LocalFiles, reportFolder: string): Fit | undefined {
  // A report is usually saved in or below the folder that was scanned.
  const holdsReport = isInside(change.base, reportFolder);
  let found = 0;
  let confirmed = 0;
  let sameFolder = false;
  let foreign = false;
  for (const [path, findings] of sample) {
    const file = changed(path, change, local);
    const source = local.has(file) && local.snapshot.read(file);
    if (!source) continue;
    found++;
    confirmed += Number(findings.slice(0, 3).some((finding) => occursIn(source, finding)));
    sameFolder ||= namesOf(path).at(-2) === namesOf(source.path).at(-2) || (change.drop.length === 0 && holdsReport);
    foreign = !isAbsolute(path) && !local.isSpelledFromParent(change.drop);
  }
  // A matching file name alone shows nothing, since every skill has a SKILL.md. Its folder's name or its matched text
  // must agree too. If a prefix that is not ours was dropped (`foreign`), the report may be of a deleted copy, so it
  // takes the folder's name and a second sign.
  const fits = foreign ? sameFolder && found + confirmed > 1 : sameFolder || confirmed > 0;
  return fits ? { change: { ...change, guessed: foreign || !sameFolder }, found, confirmed, holdsReport } : undefined;
}

function betterFitFirst(a: Fit, b: Fit): number {
  return b.found - a.found || b.confirmed - a.confirmed || Number(b.holdsReport) - Number(a.holdsReport);
}
