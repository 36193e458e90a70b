// Which commit added each entry. Entries are compared by meaning, so sorting or reformatting a file changes nothing.

import { storedPathOf, type StoredPath } from "../../core/checkout";
import { isFailure, type Commit, type Failure, type FileVersion } from "../../core/host";
import { nameOf } from "../../core/paths";
import type { Snapshot } from "../../core/snapshot";
import { atOnce, awaited, type Steps } from "../../base/steps";
import { groupBy } from "../../base/groups";
import { megabyte, type SourceFile } from "../../syntax/source";
import { directivesIn, type Directive } from "../files/directives";
import type { SuppressionEntry, SuppressionFile } from "../files/entries";
import { readSelectorFile, selectorKey } from "../files/selector-file";
import { searchable } from "../findings/match-search";

export type EntryHolder = SuppressionFile["format"] | "inline";

/** By an entry's key. */
export type AddingCommits = ReadonlyMap<string, Commit>;

const batchSize = { bytes: 8 * megabyte, versions: 256 };

const keysIn: Record<EntryHolder, (file: SourceFile) => string[]> = {
  // Fingerprints are found by pattern. Parsing every version of a large baseline would take ten times as long.
  baseline: ({ text }) => text.slice(0).match(/\b[0-9a-f]{64}\b/g) ?? [],
  waivers: (file) => atOnce(readSelectorFile(file, "waivers")).entries.map(entryKeyOf),
  policy: (file) => atOnce(readSelectorFile(file, "policy")).entries.map(entryKeyOf),
  inline: (file) => directivesIn(file.text.slice(0)).map((directive) => directiveKeyOf(directive, file)),
};

/** What identifies an entry across commits. A renewal or a new reason does not change it. */
export function entryKeyOf(entry: SuppressionEntry): string {
  return "at" in entry ? `${selectorKey(entry)} ${entry.action}` : (entry.fingerprint ?? "");
}

/**
 * What identifies a directive across commits: its rules, and the text of the line that it covers, since line numbers
 * shift.
 */
export function directiveKeyOf({ rules, covers }: Directive, file: SourceFile): string {
  const line = typeof covers === "number" ? searchable(file).line(covers) : undefined;
  return JSON.stringify([rules, line ? file.text.slice(line.start, line.end).trim() : covers]);
}

/** For each file in a repository, the latest commit that has an entry while none of its parents does. */
export function* addingCommitsOf(
  snapshot: Snapshot,
  holder: EntryHolder,
  paths: readonly string[],
): Steps<Map<string, AddingCommits> | Failure> {
  const stored: (StoredPath & { readonly path: string })[] = [];
  for (const path of paths) {
    const place = yield* awaited(() => storedPathOf(snapshot, path));
    if (isFailure(place)) return place;
    if (place) stored.push({ ...place, path });
  }
  const found = new Map<string, AddingCommits>();
  for (const files of groupBy(stored, ({ top }) => top).values()) {
    const [{ git, top }] = files as [(typeof files)[number]];
    const versions = git.versions(top, [...new Set(files.map(({ name }) => nameOf(name)))]);
    if (isFailure(versions)) return versions;
    const byName = new Map(files.map(({ name }) => [name, new Map<string, Commit>()]));
    for (const { path, name } of files) found.set(path, byName.get(name) as AddingCommits);
    const wanted = versions.flatMap((version) => {
      const commits = byName.get(version.name);
      if (commits && !byName.has(version.formerName)) byName.set(version.formerName, commits);
      return commits ? { version, commits } : [];
    });
    const failure = yield* enterAdditions(wanted, keysIn[holder], (ids) => git.texts(top, ids));
    if (failure) return failure;
  }
  return found;
}

/** Reads the versions in batches that grow while they are small, since git is started for each. */
function* enterAdditions(
  wanted: readonly { readonly version: FileVersion; readonly commits: Map<string, Commit> }[],
  keysOf: (file: SourceFile) => readonly string[],
  textsOf: (ids: readonly string[]) => readonly string[] | Failure,
): Steps<Failure | undefined> {
  let known = new Map<string, ReadonlySet<string>>();
  for (let [start, size] = [0, 1]; start < wanted.length;) {
    const batch = wanted.slice(start, (start += size));
    const ids = new Set(batch.flatMap(({ version }) => [version.blob, ...version.formerBlobs]));
    known = new Map([...known].filter(([id]) => ids.has(id)));
    const missing = [...ids].filter((id) => !known.has(id));
    const texts = textsOf(missing);
    if (isFailure(texts)) return texts;
    for (const [index, id] of missing.entries()) {
      known.set(id, new Set(keysOf({ path: "", text: texts[index] ?? "", encoding: "utf-8" })));
      yield start / wanted.length;
    }
    for (const { version, commits } of batch)
      for (const key of known.get(version.blob) ?? [])
        if (!version.formerBlobs.some((id) => known.get(id)?.has(key)) && !commits.has(key))
          // A copy, because a key that was cut out of a text would keep all of that in memory.
          commits.set(structuredClone(key), version.commit);
    const bytes = texts.reduce((sum, { length }) => sum + length, 0);
    size = 2 * bytes < batchSize.bytes ? Math.min(2 * size, batchSize.versions) : Math.ceil(size / 2);
  }
  return undefined;
}
