// Finds the B machine that a database was gathered from.
import { folderOf, foldersUpTo, isInside, resolveFrom } from "./local-paths";
import type { Snapshot } from "./snapshot";

/** Looks beside the database, then in each folder up to the project root. */
export function findMachineFile(snapshot: Snapshot, database: string, machine: string): string | undefined {
  const { root } = snapshot.projectOf(database);
  const boundary = snapshot.boundaryOf(root);
  for (const folder of foldersUpTo(folderOf(database), root)) {
    const path = resolveFrom(folder, machine);
    if (isInside(boundary, path) && snapshot.disk.kind(path) === "file") return path;
  }
  return undefined;
}

/** Changes when one of the machine files comes, goes or changes. */
export function stateOfMachines(snapshot: Snapshot, database: string, machines: readonly string[]): string {
  const files = machines.map((machine) => findMachineFile(snapshot, database, machine));
  return files.map((file) => file && snapshot.disk.sha512(file)?.slice(0, 16)).join();
}
