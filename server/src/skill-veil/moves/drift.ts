// What became of the findings of the baseline entries that match nothing.

import type { Renaming } from "../../core/paths";
import { cachedInSteps } from "../../core/snapshot";
import { awaited } from "../../base/steps";
import { addTo, groupBy, oncePer, remembered } from "../../base/groups";
import type { BaselineEntry } from "../files/baseline";
import { asciiLower, isFingerprint } from "../files/fingerprint";
import type { PlacedFinding } from "../findings/evidence";
import type { AuditedFinding } from "../verdicts/audit";
import { projectAt, projectBehind, type Project } from "../verdicts/project";
import { lastingMatchAt, searchFor, type Reproduction, type SearchResult } from "./fingerprint-search";
import { reachOf, whyEntriesMayBeForeign, type Reach } from "./dead-entries";
import { nameMove, whereaboutsOf } from "./whereabouts";

/** An entry whose finding is known: it is in the entry's own file, and reproduces the entry's fingerprint. */
export interface DriftedEntry extends Reproduction {
  readonly entry: BaselineEntry;
  /** Undefined where the file has not moved. */
  readonly move?: Renaming;
}

export interface AmbiguousEntry {
  readonly entry: BaselineEntry;
  /** Each reproduces its fingerprint. Of very many, these are the first. */
  readonly candidates: readonly PlacedFinding[];
}

export interface StaleEntry {
  readonly entry: BaselineEntry;
  readonly isFileGone: boolean;
  /** What its rule now reports in its file. Only a person can tell whether that is the same thing. */
  readonly successors: readonly PlacedFinding[];
  /** Why it is not removed in bulk. */
  readonly whyKept?: string;
}

/** Nothing shows whether its finding still exists. */
export interface UnjudgedEntry<Entry> {
  readonly entry: Entry;
  readonly cause: string;
}

/**
 * The baseline's unmatched entries, sorted by what became of their findings. It is not recomputed when only a reason is
 * edited, so read reasons from the baseline itself.
 */
export interface Drift {
  /** Several entries lead to one finding only where they repeat each other. */
  readonly drifted: ReadonlyMap<PlacedFinding, readonly DriftedEntry[]>;
  readonly ambiguous: readonly AmbiguousEntry[];
  readonly stale: readonly StaleEntry[];
  readonly unjudged: readonly UnjudgedEntry<BaselineEntry>[];
}

type Fate = AmbiguousEntry | StaleEntry | UnjudgedEntry<BaselineEntry>;

/** The unmatched entries that have one path. */
interface SearchedPath extends SearchResult {
  readonly path: string | undefined;
  readonly entries: readonly BaselineEntry[];
  readonly move?: Renaming;
  readonly isFileGone: boolean;
}

export function driftOf({ snapshot, root }: Project): Drift {
  return driftAt(snapshot, root);
}

/** The baseline entries that were made from a finding, and no longer match it. */
export function driftedFrom(audited: AuditedFinding): readonly DriftedEntry[] {
  const hasUnmatched = audited.audit.baselineMatch.unmatched.length > 0;
  return (hasUnmatched && driftOf(projectBehind(audited)).drifted.get(audited.reported)) || [];
}

const driftAt = cachedInSteps<Drift>(function* (snapshot, root) {
  const project = projectAt(snapshot, root);
  const [{ unmatched, pins }, { scans }] = yield* awaited(
    () => [lastingMatchAt(snapshot, root), project.evidence] as const,
  );
  const wellFormed = scans.length > 0 ? unmatched.filter(({ fingerprint = "" }) => isFingerprint(fingerprint)) : [];
  const byPath = groupBy(wellFormed, ({ artifactPath }) => artifactPath);
  const all: SearchedPath[] = [];
  for (const [path, entries] of byPath) {
    all.push(yield* awaited(() => searchedPath(project, path, entries)));
    yield all.length / byPath.size;
  }
  const { drifted, rest } = certainAmong(withoutRivalMoves(all), ({ id }) => !pins[id]);
  const isFree = (reported: PlacedFinding): boolean => !pins[reported.id] && !drifted.has(reported);
  const fates: Fate[] = [];
  for (const each of rest) {
    for (const fate of yield* awaited(() => fatesOf(each, project, isFree))) fates.push(fate);
    yield 1;
  }
  return {
    drifted,
    ambiguous: fates.filter((fate) => "candidates" in fate),
    stale: fates.filter((fate) => "successors" in fate),
    unjudged: fates.filter((fate) => "cause" in fate),
  };
});

function searchedPath(project: Project, path: string | undefined, entries: readonly BaselineEntry[]): SearchedPath {
  const result = searchFor(project, path, entries);
  if (path === undefined) return { ...result, path, entries, isFileGone: false };
  const { files } = whereaboutsOf(project, path);
  const [home] = result.home;
  const move = result.movedBy && home && nameMove(project, path, home.path.text);
  return { ...result, path, entries, move, isFileGone: files.length === 0 && !home && !result.movedBy };
}

/**
 * Withdraws a move that only fingerprints suggest, if the entries of another path lead to the same file. Its findings
 * are then only offered for review.
 */
function withoutRivalMoves(all: readonly SearchedPath[]): SearchedPath[] {
  const byHome = groupBy(all, ({ home, atHome }) => (atHome.size > 0 ? home[0]?.file : undefined));
  return all.map((each) =>
    each.movedBy === "fingerprints" && byHome.get(each.home[0]?.file)?.length !== 1
      ? { ...each, movedBy: undefined, home: [], atHome: new Map(), elsewhere: each.atHome, isFileGone: true }
      : each,
  );
}

/**
 * Splits off the entries whose finding is certain. This comes first, because a finding that gets its entry back is no
 * candidate for any other entry.
 */
function certainAmong(
  paths: readonly SearchedPath[],
  isUnpinned: (reported: PlacedFinding) => boolean,
): { drifted: Drift["drifted"]; rest: SearchedPath[] } {
  const drifted = new Map<PlacedFinding, DriftedEntry[]>();
  const rest = paths.flatMap((each) => {
    const byFingerprint = groupBy(each.entries, ({ fingerprint = "" }) => fingerprint);
    const entries = [...byFingerprint].flatMap(([fingerprint, repeats]) => {
      const [only, rival] = (each.atHome.get(fingerprint) ?? []).filter(({ reported }) => isUnpinned(reported));
      if (!only || rival) return repeats;
      for (const entry of repeats) addTo(drifted, only.reported, { entry, move: each.move, ...only });
      return [];
    });
    return entries.length > 0 ? { ...each, entries } : [];
  });
  return { drifted, rest };
}

function fatesOf(searched: SearchedPath, project: Project, isFree: (reported: PlacedFinding) => boolean): Fate[] {
  const { path, entries, home, leads, movedBy, atHome, elsewhere, isFileGone } = searched;
  const spare = [...home, ...leads].flatMap(({ findings }) => findings).filter(isFree);
  const spareByRule = groupBy(spare, ({ finding }) => asciiLower(finding.ruleId));
  const reaches = new Map<string | undefined, Reach>();
  const freeAmong = (found: readonly Reproduction[] = []): PlacedFinding[] =>
    found.map(({ reported }) => reported).filter(isFree);
  return entries.map((entry): Fate => {
    const { fingerprint = "", ruleId } = entry;
    const own = freeAmong(atHome.get(fingerprint));
    const others = freeAmong(elsewhere.get(fingerprint));
    if (own.length > 0 || (others.length > 0 && (isFileGone || leads.length > 0)))
      return { entry, candidates: [...own, ...others] };
    const reach = remembered(reaches, ruleId, () => reachOf(project, path, ruleId));
    if (reach.kind === "unknown") return { entry, cause: reach.cause };
    const whyTaken = movedBy && home[0] && atHome.has(fingerprint) && whyEntriesMayBeForeign(project, home[0]);
    if (whyTaken) return { entry, cause: whyTaken };
    if (path === undefined && project.evidence.byRule.get(asciiLower(ruleId ?? ""))?.some(isFree))
      return { entry, cause: "without a path, it may be meant for any finding of its rule that has no entry" };
    // The entries of one rule and file share their list.
    const successors = spareByRule.get(asciiLower(ruleId ?? "")) ?? others;
    return { entry, isFileGone, successors, whyKept: reach.whyKept };
  });
}

/** The first entry for its rule and file that matches nothing now. Only a person can tell whether that is its own. */
export function formerEntryOf(audited: AuditedFinding): BaselineEntry | undefined {
  const { audit, reported } = audited;
  if (audit.baselineMatch.unmatched.length === 0 || !audit.isExposed(reported)) return undefined;
  const entry = entriesBySuccessor(driftOf(projectBehind(audited))).get(reported);
  // The drift outlasts an edit of a reason.
  return entry && (audit.baseline?.entries[entry.index] ?? entry);
}

const entriesBySuccessor = oncePer(({ stale }: Drift) => {
  const index = new Map<PlacedFinding, BaselineEntry>();
  for (const [successors, [first]] of groupBy(stale, (each) => each.successors))
    if (first) for (const reported of successors) index.set(reported, first.entry);
  return index;
});
