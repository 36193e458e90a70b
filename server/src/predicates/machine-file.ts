// Finds the B machine that a database was gathered from.

import { hash } from "node:crypto";
import { folderOf, foldersUpTo, isInside, resolveFrom } from "../core/paths";
import { boundaryOf, rootOf } from "../core/projects";
import type { Snapshot } from "../core/snapshot";
import { limits } from "../syntax/source";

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

/** The line ends with which the file would have the hash. Git changes them on checkout. */
export function lineEndsGiving(snapshot: Snapshot, path: string, sha512: string): "LF" | "CRLF" | undefined {
  const { text, encoding } = snapshot.hostAt(path).read(path, limits.scannedFileSize);
  const lines = ((encoding === "utf-8-bom" ? "\ufeff" : "") + text.slice(0)).split(/\r?\n/);
  if (hash("sha512", lines.join("\n")) === sha512) return "LF";
  return hash("sha512", lines.join("\r\n")) === sha512 ? "CRLF" : undefined;
}
