// Looks for the findings from which the fingerprints of one path's baseline entries can be recomputed.

import { workingTreeAround } from "../../core/checkout";
import { isDiscovered } from "../../core/discovery";
import { folderOf } from "../../core/paths";
import { cached } from "../../core/snapshot";
import { addTo, groupBy, remembered, sameItems, sharedEnd } from "../../base/groups";
import type { BaselineEntry } from "../files/baseline";
import { isNova, type Finding } from "../files/finding";
import { asciiLower } from "../files/fingerprint";
import { fingerprintAt, fingerprintsInOtherCheckouts, type Difference } from "../files/former-fingerprints";
import { isAbsolute, namesOf } from "../files/paths";
import type { PlacedFinding, ReportedPath } from "../findings/evidence";
import type { BaselineMatch } from "../verdicts/baseline-match";
import { projectAt, type Project } from "../verdicts/project";
import { whereaboutsOf, type Whereabouts } from "./whereabouts";

/** A finding that had an entry's fingerprint when it lay at the entry's path. */
export interface Reproduction {
  readonly reported: PlacedFinding;
  readonly difference?: Difference;
}

/** By the entry's fingerprint. */
type Reproductions = ReadonlyMap<string, readonly Reproduction[]>;

export interface SearchResult {
  /** The entries' "home": their file at its old place or its new one, in each spelling that the reports have. */
  readonly home: readonly ReportedPath[];
  /** What shows that the file has moved there. */
  readonly movedBy?: "rename" | "fingerprints";
  readonly atHome: Reproductions;
  /** In other files, and without entries of their own. These are for a person to review. */
  readonly elsewhere: Reproductions;
  /** The reports' spellings of the files that git may have renamed it to. */
  readonly leads: readonly ReportedPath[];
}

interface Search {
  readonly root: string;
  readonly path?: string;
  /** In lower case. */
  readonly rules: readonly string[];
  readonly fingerprints: readonly string[];
}

/** The findings of one rule with one text. Under the same path, they all have the same fingerprint. */
interface SharedText {
  readonly sample: Finding;
  readonly byFile: Map<string, PlacedFinding[]>;
  readonly unpinned: PlacedFinding[];
}

export const mostOffered = 10;
const mostNamesakes = 50;
const none: Reproductions = new Map();

/**
 * The baseline's join with the findings, kept unchanged when only a reason is edited, so that the search is not redone.
 * Its entries may therefore have outdated reasons.
 */
export const lastingMatchAt = cached<BaselineMatch>(
  (snapshot, root) => projectAt(snapshot, root).baselineMatch,
  (a, b) => a.isLike(b),
);

/** The result is kept for each path, so that an edit of one entry repeats only the search for its file. */
export function searchFor(
  { snapshot, root }: Project,
  path: string | undefined,
  entries: readonly BaselineEntry[],
): SearchResult {
  const rules = [...new Set(entries.map(({ ruleId = "" }) => asciiLower(ruleId)))];
  const fingerprints = [...new Set(entries.map(({ fingerprint = "" }) => fingerprint))];
  return searchAt(snapshot, { root, path, rules, fingerprints });
}

const searchAt = cached((snapshot, search: Search): SearchResult => {
  const { root, path } = search;
  const project = projectAt(snapshot, root);
  if (path === undefined)
    return { home: [], atHome: reproductionsAmong(unpinnedAt(snapshot, root), search), elsewhere: none, leads: [] };
  const whereabouts = whereaboutsOf(project, path);
  const { files, move, whyAbsent, isOutsideGit } = whereabouts;
  const reportedAs = (all: readonly string[]): ReportedPath[] =>
    all.flatMap((file) => project.evidence.pathsByFile.get(file) ?? []);
  const within = (paths: readonly ReportedPath[]): Reproductions =>
    reproductionsAmong(
      paths.flatMap(({ findings }) => findings),
      search,
    );
  const home = move ? reportedAs([move.to]) : [...reportedAs(files), ...unplacedSpellingsOf(path, project)];
  const leads = reportedAs(whereabouts.leads);
  const result = { home, movedBy: move && ("rename" as const), atHome: within(home), elsewhere: within(leads), leads };
  const isLost = files.length === 0 && home.length === 0;
  // Other files are searched only if this one is lost, or is outside git. There, the file at the old path may be a stub
  // that a move left behind.
  if (move || whyAbsent !== undefined || !(isLost || isOutsideGit)) return result;
  const missing = search.fingerprints.filter((each) => !result.atHome.has(each) && !result.elsewhere.has(each));
  const texts = textsReproducing(missing, search, project);
  const only = isLost && isOutsideGit ? onlyFileWithAll(texts, search, whereabouts, project) : undefined;
  if (only === undefined)
    return { ...result, elsewhere: new Map([...result.elsewhere, ...offersOf(texts, search, whereabouts, project)]) };
  return { ...result, home: reportedAs([only]), movedBy: "fingerprints", atHome: within(reportedAs([only])) };
});

/** The reported paths that end like this one and could not be placed on a local file. */
function unplacedSpellingsOf(path: string, { evidence: { pathIndex } }: Project): ReportedPath[] {
  const { items, shared } = pathIndex.closest(path);
  const alike = isAbsolute(path) && shared > 1 ? items : pathIndex.related(path);
  const name = namesOf(path).at(-1);
  return alike.filter((where) => !where.file && namesOf(where.path.text).at(-1) === name);
}

/** The findings that give a wanted fingerprint when they are put at the entries' path. */
function reproductionsAmong(findings: readonly PlacedFinding[], { path, rules, fingerprints }: Search): Reproductions {
  const wanted = new Set(fingerprints);
  const found = new Map<string, Reproduction[]>();
  for (const reported of findings) {
    const { finding } = reported;
    if (isNova(finding) || !rules.includes(asciiLower(finding.ruleId))) continue;
    const spelled = path ?? finding.artifactPath;
    const current = fingerprintAt(finding, spelled);
    const forms: [string, Difference?][] = wanted.has(current)
      ? [[current]]
      : [...fingerprintsInOtherCheckouts(finding, spelled)];
    for (const [fingerprint, difference] of forms)
      if (wanted.has(fingerprint)) addTo(found, fingerprint, { reported, difference });
  }
  return new Map([...found].map(([fingerprint, all]) => [fingerprint, closestSpellings(path ?? "", all)]));
}

/** A report can spell one file in two ways. In each file, the spelling that ends most like the entry's counts. */
function closestSpellings(path: string, all: readonly Reproduction[]): readonly Reproduction[] {
  if (all.length < 2) return all;
  const likeness = ({ reported }: Reproduction): number => sharedEnd(path, reported.finding.artifactPath ?? "");
  return [...groupBy(all, ({ reported }) => reported.where?.file).values()].flatMap((ofOneFile) => {
    const most = ofOneFile.reduce((best, each) => Math.max(best, likeness(each)), 0);
    const closest = ofOneFile.filter((each) => likeness(each) === most);
    return [...new Map(closest.map((each) => [each.reported.finding.fingerprint, each])).values()];
  });
}

/**
 * For each fingerprint, the matched text that gives it at the entries' path. Only one text can, so the search stops at
 * the first. Files with a similar path are tried first, because the text is usually there.
 */
function textsReproducing(fingerprints: readonly string[], search: Search, project: Project): Map<string, SharedText> {
  const { root, path, rules } = search;
  const wanted = new Set(fingerprints);
  const found = new Map<string, SharedText>();
  if (wanted.size === 0) return found;
  const textsByRule = sharedTextsAt(project.snapshot, root);
  function* candidates(): Generator<SharedText | undefined> {
    for (const { finding } of findingsOfNamesakes(search, project))
      yield textsByRule.get(asciiLower(finding.ruleId))?.get(textKeyOf(finding));
    for (const rule of rules) yield* textsByRule.get(rule)?.values() ?? [];
  }
  for (const text of candidates()) {
    if (!text) continue;
    const { sample } = text;
    const others = /[^ -~]/.test(sample.matchValue) ? [...fingerprintsInOtherCheckouts(sample, path)] : [];
    for (const fingerprint of [fingerprintAt(sample, path), ...others.map(([each]) => each)])
      if (wanted.delete(fingerprint)) found.set(fingerprint, text);
    if (wanted.size === 0) break;
  }
  return found;
}

/** The one file that reproduces every fingerprint. A file in another checkout, such as a worktree, does not count. */
function onlyFileWithAll(
  texts: ReadonlyMap<string, SharedText>,
  { fingerprints }: Search,
  { formerPath }: Whereabouts,
  { snapshot, root }: Project,
): string | undefined {
  if (texts.size < fingerprints.length) return undefined;
  const [rarest, ...others] = [...texts.values()].sort((a, b) => a.byFile.size - b.byFile.size);
  const top = workingTreeAround(snapshot, formerPath === undefined ? root : folderOf(formerPath))?.top;
  let only: string | undefined;
  for (const file of rarest?.byFile.keys() ?? []) {
    if (!others.every(({ byFile }) => byFile.has(file))) continue;
    if (workingTreeAround(snapshot, folderOf(file))?.top !== top) continue;
    if (only !== undefined) return undefined;
    only = file;
  }
  return only;
}

/**
 * The findings to offer for review. Some rules report the same fixed label in every file, so equal text says little.
 * Where git has traced the file's removal, a finding is offered only if no other file has its text, or if its file is a
 * close namesake.
 */
function offersOf(
  texts: ReadonlyMap<string, SharedText>,
  search: Search,
  { isTraced }: Whereabouts,
  project: Project,
): Reproductions {
  const { pins } = lastingMatchAt(project.snapshot, project.root);
  const namesakes = texts.size > 0 ? findingsOfNamesakes(search, project).filter(({ id }) => !pins[id]) : [];
  return new Map(
    [...texts].map(([fingerprint, { byFile, unpinned }]) => {
      const near = namesakes.filter((reported) => byFile.get(reported.where?.file ?? "")?.includes(reported));
      const others = isTraced && byFile.size > 1 ? [] : unpinned.slice(0, mostOffered + 1);
      return [fingerprint, [...new Set([...near, ...others])].map((reported) => ({ reported }))];
    }),
  );
}

/** The files that end most like a path, where that is more than a name as common as SKILL.md. */
export function closeNamesakesOf(path: string, { evidence }: Project): readonly ReportedPath[] {
  const { items, shared } = evidence.pathIndex.closest(path);
  return items.length > (shared > 1 ? mostNamesakes : 1) ? [] : items;
}

function findingsOfNamesakes({ path = "" }: Search, project: Project): PlacedFinding[] {
  return closeNamesakesOf(path, project).flatMap(({ findings }) => findings);
}

const unpinnedAt = cached<readonly PlacedFinding[]>((snapshot, root) => {
  const { pins } = lastingMatchAt(snapshot, root);
  return projectAt(snapshot, root).evidence.findings.filter(({ id, where }) => where?.file && !pins[id]);
}, sameItems);

/** By rule and text, and only the texts that some finding without an entry has. Ignored files are left out. */
const sharedTextsAt = cached((snapshot, root) => {
  const { byRule } = projectAt(snapshot, root).evidence;
  const seen = new Map<string, boolean>();
  const fileOf = ({ where, finding }: PlacedFinding): string | undefined => {
    const file = where?.file;
    return file && !isNova(finding) && remembered(seen, file, () => isDiscovered(snapshot, file)) ? file : undefined;
  };
  const unpinned = unpinnedAt(snapshot, root).filter(fileOf);
  const textsByRule = new Map<string, Map<string, SharedText>>();
  for (const [rule, own] of groupBy(unpinned, ({ finding }) => asciiLower(finding.ruleId))) {
    const texts = new Map<string, SharedText>();
    for (const reported of own) {
      const make = (): SharedText => ({ sample: reported.finding, byFile: new Map(), unpinned: [] });
      remembered(texts, textKeyOf(reported.finding), make).unpinned.push(reported);
    }
    for (const reported of byRule.get(rule) ?? []) {
      const [text, file] = [texts.get(textKeyOf(reported.finding)), fileOf(reported)];
      if (text && file) addTo(text.byFile, file, reported);
    }
    textsByRule.set(rule, texts);
  }
  return textsByRule;
});

/** A short key for a finding's rule and text: its fingerprint under an empty path. */
function textKeyOf(finding: Finding): string {
  return fingerprintAt(finding, "");
}
