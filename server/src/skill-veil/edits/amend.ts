// Changes entries in place: a path, an expiry or a fingerprint. No two may come out the same, or the scanner would
// reject the file.

import { fixOf, removalOf, setTo } from "../../core/fixes";
import type { Fix } from "../../core/rule";
import type { Change } from "../../syntax/change";
import { addIfNew } from "../../base/groups";
import { quote } from "../../base/quote";
import type { Value } from "../../syntax/spelling";
import type { Path } from "../../syntax/tree";
import type { BaselineEntry } from "../files/baseline";
import { repeatKey, type SelectorEntry, type SelectorFile } from "../files/selector-file";
import { expiryAfter, parseTimestamp, usualTermInDays } from "../files/timestamp";
import type { PlacedFinding } from "../findings/evidence";
import { byPath } from "./order";

/** A baseline entry, and the finding whose fingerprint it is to have. */
export interface Rekeying {
  readonly entry: BaselineEntry;
  readonly reported: Pick<PlacedFinding, "finding">;
}

/** The fix that gives an entry another path, or removes it if that would make it a duplicate. */
export function respelling(file: SelectorFile, entry: SelectorEntry, artifactPath: string): Fix {
  return hasTwin(file, { ...entry, artifactPath })
    ? removalOf(`Remove this ${file.noun}: another has ${quote(artifactPath)} already`, file.listKey, [entry])
    : fixOf(`Change the path to ${quote(artifactPath)}`, repointing(file, new Map([[entry, artifactPath]])));
}

export function renewal(file: SelectorFile, entry: SelectorEntry, now: number): Fix {
  const expiresAt = expiryAfter(usualTermInDays, now);
  return hasTwin(file, { ...entry, expiry: parseTimestamp(expiresAt) })
    ? removalOf(`Remove this ${file.noun}: another renews it already`, file.listKey, [entry])
    : setTo(`Renew for ${usualTermInDays} days`, [...entry.at, "expires_at"], expiresAt);
}

/** Gives entries new paths. Of two that are then the same, the one that was moved stays. */
export function repointing(
  { entries, listKey }: SelectorFile,
  paths: ReadonlyMap<SelectorEntry, string>,
  dead: readonly SelectorEntry[] = [],
): Change[] {
  const taken = new Set<string>();
  const removed = new Set(dead.map(({ index }) => index));
  const changes: Change[] = [];
  for (const [entry, value] of paths) {
    if (!addIfNew(taken, repeatKey({ ...entry, artifactPath: value }))) removed.add(entry.index);
    else changes.push({ kind: "set", path: [...entry.at, "artifact_path"], value });
  }
  for (const entry of entries) if (!paths.has(entry) && taken.has(repeatKey(entry))) removed.add(entry.index);
  return withRemovals(listKey, changes, [...removed]);
}

/** Of several entries that lead to one finding, the first is kept. The `dead` are removed in the same change. */
export function rekeying(rekeyings: readonly Rekeying[], dead: readonly BaselineEntry[] = []): Change[] {
  const taken = new Set<string>();
  const removed = dead.map(({ index }) => index);
  const changes: Change[] = [];
  for (const { entry, reported } of rekeyings) {
    const { fingerprint, artifactPath = null } = reported.finding;
    if (!addIfNew(taken, fingerprint)) {
      removed.push(entry.index);
      continue;
    }
    changes.push({ kind: "set", path: ["entries", entry.index, "fingerprint"], value: fingerprint });
    if (entry.artifactPath !== undefined && entry.artifactPath !== artifactPath)
      changes.push({ kind: "set", path: ["entries", entry.index, "artifact_path"], value: artifactPath });
  }
  return withRemovals("entries", changes, removed);
}

/** Without a value, it removes the key. */
export function setting(path: Path, value: Value | undefined): Change {
  return value === undefined ? { kind: "unset", path } : { kind: "set", path, value };
}

/** A file that is not in order yet stays as it is. Overrides are never sorted, because the later of two wins. */
function withRemovals(listKey: string, changes: readonly Change[], indexes: readonly number[]): Change[] {
  const all = [...changes];
  if (indexes.length > 0) all.push({ kind: "remove", list: [listKey], indexes });
  if (all.length > 0 && listKey !== "overrides") all.push({ kind: "sort", ...byPath(listKey), onlyIfSorted: true });
  return all;
}

function hasTwin({ entries }: SelectorFile, changed: SelectorEntry): boolean {
  const key = repeatKey(changed);
  return entries.some(
    (other) => other.artifactPath === changed.artifactPath && other.index !== changed.index && repeatKey(other) === key,
  );
}
