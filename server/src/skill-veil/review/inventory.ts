// Every entry and inline directive, with what it hides.

import { isFailure, type Commit, type Failure } from "../../core/host";
import { isInside } from "../../core/paths";
import type { Location } from "../../core/results";
import type { Snapshot } from "../../core/snapshot";
import { groupBy } from "../../base/groups";
import { awaited, type Steps } from "../../base/steps";
import { reachOf } from "../moves/dead-entries";
import { locationOf, type FiledEntry } from "../files/entries";
import type { FindingSeverity, RecommendedAction } from "../files/finding";
import type { Selector, SelectorEntry } from "../files/selector-file";
import { day } from "../files/timestamp";
import { count } from "../../base/quote";
import type { PlacedFinding } from "../findings/evidence";
import { findingsOf, nowFor, projectAround, type Project } from "../verdicts/project";
import { addingCommitsOf, directiveKeyOf, entryKeyOf, type EntryHolder } from "./authorship";
import { endOf, filesWithDirectives, placedDirectives, type PlacedDirective } from "./directives";
import { gravestAmong, selectorInWords, termInWords, withoutSecretsOf } from "./wording";

export const entryKinds = ["waiver", "override", "baseline", "inline"] as const;
export type EntryKind = (typeof entryKinds)[number];

export interface InventoryItem extends Selector {
  readonly kind: EntryKind;
  /** What it covers, in words. */
  readonly extent: string;
  readonly action?: RecommendedAction;
  readonly reason?: string;
  /** As written. */
  readonly expiresAt?: string;
  readonly end: number;
  readonly expired: boolean;
  /** For an override, the findings whose action it decides. Undefined where no report tells. */
  readonly hides: readonly PlacedFinding[] | undefined;
  /** Of the gravest finding that it covers, or covered until it expired. */
  readonly severity: FindingSeverity | undefined;
  /** What git's history is searched for. */
  readonly written: { readonly holder: EntryHolder; readonly path: string; key(): string };
  location(): Location;
}

export function* inventoryOf(snapshot: Snapshot, folder: string, projects: readonly Project[]): Steps<InventoryItem[]> {
  const listed: InventoryItem[] = [];
  const directiveOwners = new Map<string, Project>();
  // Inline text counts even where nothing else shows that the scanner is in use.
  const around = yield* awaited(() => projectAround(snapshot, folder));
  for (const project of new Set([around, ...projects])) {
    const { waivers, policy, baseline } = yield* awaited(() => project.audit);
    const now = nowFor(snapshot, waivers, policy);
    for (const owner of [waivers, policy, baseline].filter((each) => each !== undefined)) {
      for (const entry of owner.entries) {
        if (entry.sound) listed.push(yield* awaited(() => listedEntry({ owner, entry }, project, now)));
        yield 0;
      }
    }
    for (const path of yield* filesWithDirectives(project, (each) => isInside(folder, each)))
      if (!directiveOwners.get(path)?.coverage.covers(path)) directiveOwners.set(path, project);
  }
  for (const [path, project] of directiveOwners) {
    for (const each of yield* awaited(() => placedDirectives(project, path)))
      listed.push(listedDirective(each, snapshot.now));
    yield 0;
  }
  return listed;
}

/** The items that have expired, or will within `days`. The earliest comes first. */
export function expiringWithin(listed: readonly InventoryItem[], days: number, now: number): InventoryItem[] {
  return listed.filter(({ end }) => end <= now + days * day).sort((a, b) => a.end - b.end);
}

/** An item is left out if it is not committed, or is older than a shallow clone. */
export function* addingCommitsFor(
  snapshot: Snapshot,
  listed: readonly InventoryItem[],
): Steps<Map<InventoryItem, Commit> | Failure> {
  const commits = new Map<InventoryItem, Commit>();
  for (const [holder, items] of groupBy(listed, ({ written }) => written.holder)) {
    const byFile = yield* addingCommitsOf(snapshot, holder, [...new Set(items.map(({ written }) => written.path))]);
    if (isFailure(byFile)) return byFile;
    for (const item of items) {
      const commit = byFile.get(item.written.path)?.get(item.written.key());
      if (commit && !commit.isCutOff) commits.set(item, commit);
    }
  }
  return commits;
}

/** Such as "hides 2 findings, until 2030-01-01". */
export function effectOf({ kind, hides, expired, end }: InventoryItem): string {
  if (expired) return termInWords(end).replace("until", "expired on");
  const verb = kind === "override" ? "overrides" : "hides";
  const effect = hides ? `${verb} ${hides.length > 0 ? count(hides.length, "finding") : "nothing"}` : "effect unknown";
  return end < Infinity || kind === "waiver" || kind === "override" ? `${effect}, ${termInWords(end)}` : effect;
}

export function inventorySummary(listed: readonly InventoryItem[]): string {
  const byKind = groupBy(listed, ({ kind }) => kind);
  const size = (kind: EntryKind): number => byKind.get(kind)?.length ?? 0;
  const kinds = [
    count(size("waiver"), "waiver"),
    count(size("override"), "override"),
    count(size("baseline"), "baseline entry", "baseline entries"),
    count(size("inline"), "inline directive"),
  ];
  const idle = listed.filter(({ hides }) => hides?.length === 0).length;
  return `${kinds.join(", ")}${idle > 0 ? `; ${count(idle, "has", "have")} no effect` : ""}.`;
}

function listedEntry(filed: FiledEntry, project: Project, now: number): InventoryItem {
  const { owner } = filed;
  const entry: Partial<SelectorEntry> = filed.entry;
  const { ruleId, artifactPath, context, action, expiresAt } = entry;
  const matches = findingsOf(filed, project);
  const end = entry.expiry?.milliseconds ?? Infinity;
  const isUnknown = matches.length === 0 && reachOf(project, artifactPath, ruleId).kind === "unknown";
  const hides = action ? matches.filter((each) => project.audit.verdictOn(each).override === entry) : matches;
  // A baseline entry's rule and path are only labels.
  const selector =
    owner.format === "baseline" ? (matches[0]?.finding ?? { ...entry, artifactPath: artifactPath ?? "" }) : entry;
  return {
    kind: owner.format === "baseline" ? "baseline" : owner.noun,
    extent: selectorInWords(selector) + (action ? ` to ${action}` : ""),
    ruleId,
    artifactPath,
    context,
    action,
    reason: withoutSecretsOf(matches, entry.reason ?? ""),
    expiresAt,
    end,
    expired: end < now,
    hides: end < now ? [] : isUnknown ? undefined : hides,
    severity: gravestAmong(matches),
    written: { holder: owner.format, path: owner.file.path, key: () => entryKeyOf(filed.entry) },
    location: () => locationOf(filed),
  };
}

function listedDirective(placed: PlacedDirective, now: number): InventoryItem {
  const { directive, rules, extent, reason, hides } = placed;
  const end = endOf(directive);
  return {
    kind: "inline",
    extent,
    ruleId: directive.rules.includes("*") ? undefined : rules,
    reason,
    expiresAt: directive.expiresAt,
    end,
    expired: end < now,
    hides: end < now ? [] : hides,
    severity: gravestAmong(hides ?? []),
    written: { holder: "inline", path: placed.file.path, key: () => directiveKeyOf(directive, placed.file) },
    location: () => placed,
  };
}
