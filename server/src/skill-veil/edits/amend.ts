// Changes the path or expiry of waivers and overrides. The scanner rejects a file in which two come out the same.

import { removalOf, setTo } from "../../core/fixes";
import type { Fix } from "../../core/rule";
import type { Change } from "../../syntax/change";
import { addIfNew } from "../../base/groups";
import { quote } from "../../base/quote";
import { repeatKey, type SelectorEntry, type SelectorFile } from "../files/selector-file";
import { expiryAfter, parseTimestamp, usualTermInDays } from "../files/timestamp";
import { keepingOrder } from "./order";

/** The fix that gives an entry another path, or removes it if that would make it a duplicate. */
export function respelling(file: SelectorFile, entry: SelectorEntry, artifactPath: string): Fix {
  return hasTwin(file, { ...entry, artifactPath })
    ? removalOf(`Remove this ${file.noun}: another has ${quote(artifactPath)} already`, file.listKey, [entry])
    : {
        title: `Change the path to ${quote(artifactPath)}`,
        safety: "review",
        changes: repointing(file, new Map([[entry, artifactPath]])),
      };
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
  if (removed.size > 0) changes.push({ kind: "remove", list: [listKey], indexes: [...removed] });
  return changes.length > 0 ? [...changes, ...keepingOrder(listKey)] : [];
}

function hasTwin({ entries }: SelectorFile, changed: SelectorEntry): boolean {
  const key = repeatKey(changed);
  return entries.some(
    (other) => other.artifactPath === changed.artifactPath && other.index !== changed.index && repeatKey(other) === key,
  );
}
