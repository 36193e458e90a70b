// What stats and predicates share: reading the databases that were named, and saying what was left out.

import { filesUnder, foldersUnder } from "../../core/discovery";
import { blindSpotAt } from "../../core/identify";
import { isExcluded } from "../../core/projects";
import type { Snapshot } from "../../core/snapshot";
import { inSlices } from "../../host/slices";
import {
  databaseFormatNames,
  hasPredicates,
  omissionsOf,
  readTable,
  type ResultSet,
  type ResultTable,
} from "../../predicates";
import { count } from "../../base/quote";
import { tabulateFiles } from "../parallel";
import { currentFolder, filesOfFormat, openTargets, warnOfBlindSpots } from "../targets";
import { CommandError, warn } from "../terminal";

export interface OpenedSet extends ResultSet {
  readonly snapshot: Snapshot;
  /** A folder could not be listed. */
  readonly isBlind: boolean;
}

const mostOmissions = 20;

export async function openSet(written: readonly string[]): Promise<OpenedSet> {
  const targets = openTargets(written);
  const { snapshot } = targets;
  const named = new Set(filesOfFormat({ ...targets, folders: [] }, databaseFormatNames, "a predicate database"));
  const listed = targets.folders.flatMap((folder) => filesUnder(snapshot, folder));
  const paths = new Set([...named, ...listed.filter((path) => !isExcluded(snapshot, path))]);
  const read = (await tabulateFiles(snapshot, [...paths])).sort((a, b) => (a.path < b.path ? -1 : 1));
  const tables: ResultTable[] = [];
  const spots = targets.folders
    .flatMap((top) => foldersUnder(snapshot, top))
    .flatMap((folder) => blindSpotAt(snapshot, folder) ?? []);
  for (const { path, table, unopened } of read) {
    // A file that was named and cannot be opened counts as a database that is left out.
    if (table || named.has(path)) tables.push(table ?? (await inSlices(readTable(snapshot, path))));
    else if (unopened) spots.push({ path, isFolder: false, ...unopened });
  }
  if (tables.length === 0) warn("Found no predicate database.");
  return { snapshot, tables, base: currentFolder, isBlind: warnOfBlindSpots(targets, spots) };
}

/** "Nothing is shared" must not be the answer to a mistyped path or a broken file. */
export async function openOtherSet(written: string): Promise<OpenedSet> {
  const other = await openSet([written]);
  if (other.tables.some(hasPredicates)) return other;
  reportOmissions(omissionsOf(other), []);
  throw new CommandError(`There is nothing to compare with in ${written}.`);
}

/** Warns of the files that were left out, and returns the exit status. */
export function reportOmissions(omissions: readonly string[], sets: readonly (OpenedSet | undefined)[]): number {
  omissions.slice(0, mostOmissions).forEach(warn);
  if (omissions.length > mostOmissions)
    warn(
      `${count(omissions.length - mostOmissions, "more file has", "more files have")} faults. "plumbline check" lists them.`,
    );
  return omissions.length > 0 || sets.some((set) => set?.isBlind) ? 1 : 0;
}
