// What stats and predicates share: reading the databases that were named, and saying what was left out.

import type { Snapshot } from "../core/snapshot";
import { databaseFormatNames, hasPredicates, omissionsOf, type ResultSet } from "../predicates";
import { count } from "../syntax/quote";
import { readTables } from "./parallel";
import { currentFolder, filesOfFormat, openTargets, warnOfBlindSpots } from "./targets";
import { CommandError, warn } from "./terminal";

export interface OpenedSet extends ResultSet {
  readonly snapshot: Snapshot;
  /** A folder could not be listed. */
  readonly isBlind: boolean;
}

const mostOmissions = 20;

export async function openSet(written: readonly string[]): Promise<OpenedSet> {
  const targets = openTargets(written);
  const { snapshot } = targets;
  const paths = filesOfFormat(targets, databaseFormatNames, "a predicate database");
  const tables = await readTables(snapshot, paths);
  if (paths.length === 0) warn("Found no predicate database.");
  return { snapshot, tables, base: currentFolder, isBlind: warnOfBlindSpots(targets) };
}

/** "Nothing is shared" must not be the answer to a mistyped path or a broken file. */
export async function openOtherSet(written: string): Promise<OpenedSet> {
  const other = await openSet([written]);
  if (other.tables.some(hasPredicates)) return other;
  reportOmissions(omissionsOf(other), []);
  throw new CommandError(`There is nothing to compare with in ${written}.`);
}

/** Gives the exit status. */
export function reportOmissions(omissions: readonly string[], sets: readonly (OpenedSet | undefined)[]): number {
  omissions.slice(0, mostOmissions).forEach(warn);
  if (omissions.length > mostOmissions)
    warn(
      `${count(omissions.length - mostOmissions, "more file has", "more files have")} faults. "plumbline check" lists them.`,
    );
  return omissions.length > 0 || sets.some((set) => set?.isBlind) ? 1 : 0;
}
