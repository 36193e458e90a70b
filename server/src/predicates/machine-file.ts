// Finds the B machine that a database was gathered from.

import { folderOf, foldersUpTo, isInside, resolveFrom } from "../core/paths";
import { boundaryOf, rootOf } from "../core/projects";
import { cached, type Snapshot } from "../core/snapshot";

/** Looks beside the database, then in each folder up to the project root. */
export function findMachineFile(snapshot: Snapshot, database: string, machine: string): string | undefined {
  const root = rootOf(snapshot, database);
  const boundary = boundaryOf(snapshot, root);
  for (const folder of foldersUpTo(folderOf(database), root)) {
    const path = resolveFrom(folder, machine);
    if (isInside(boundary, path) && snapshot.kind(path) === "file") return path;
  }
  return undefined;
}

export const hashOfFile = cached((snapshot, path) => snapshot.hostAt(path).sha512(path));
