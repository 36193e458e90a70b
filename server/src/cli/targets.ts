// Turns the paths on the command line into a snapshot, and the files and folders that were asked for.

import { createOneOffSnapshot, domains } from "../analysis";
import type { FormatName } from "../core/format";
import { isFailure } from "../core/host";
import { formatAt, foundUnder, type BlindSpot } from "../core/identify";
import { folderOf, isInside, relativeTo } from "../core/paths";
import { isExcluded } from "../core/projects";
import type { Snapshot } from "../core/snapshot";
import { hasNamesakeFormat, namesakeRefusal } from "../ground-truth";
import { nodeHost } from "../host/node";
import { localPath, spelledAsOnDisk, workspaceAround } from "../host/paths";
import { looksLikeSarif, sarifRefusal } from "../skill-veil";
import { CommandError, warn } from "./terminal";

export interface Targets {
  readonly snapshot: Snapshot;
  readonly files: readonly string[];
  readonly folders: readonly string[];
}

export const currentFolder = givenPath(".");

function givenPath(written: string): string {
  return spelledAsOnDisk(localPath(written));
}

export function shown(path: string): string {
  return path.startsWith(`${currentFolder}/`)
    ? path.slice(currentFolder.length + 1)
    : relativeTo(currentFolder, path) || ".";
}

export function openTargets(written: readonly string[]): Targets {
  const given = [...new Set((written.length > 0 ? written : ["."]).map(givenPath))];
  const missing = given.find((path) => !nodeHost.stat(path));
  if (missing) throw new CommandError(`${shown(missing)} does not exist.`);
  const folders = given.filter((path) => nodeHost.stat(path)?.kind === "folder");
  const files = given.filter((path) => !folders.includes(path));
  const starts = new Set([...folders, ...files.map(folderOf)]);
  const roots = [...new Set([...starts].map((folder) => workspaceAround(folder, currentFolder, domains)))];
  const outermost = roots.filter((root) => !roots.some((outer) => outer !== root && isInside(outer, root)));
  return { snapshot: createOneOffSnapshot(nodeHost, outermost), files, folders };
}

/** For a command that is about a project. `advice` ends the refusal of a file. */
export function openFolder(written: string, advice = ""): Targets & { readonly folder: string } {
  const targets = openTargets([written]);
  const [folder] = targets.folders;
  if (!folder) throw new CommandError(`${written} is a file. Give the project's folder${advice}.`);
  return { ...targets, folder };
}

/** The files of some formats that were named, or lie in the named folders. `noun` says what they are. */
export function filesOfFormat(
  { snapshot, files, folders }: Targets,
  formats: readonly FormatName[],
  noun: string,
): string[] {
  const named = files.filter((path) => !isExcluded(snapshot, path));
  for (const path of named)
    if (!formats.includes(formatOfNamed(snapshot, path) ?? (formats[0] as FormatName)))
      throw new CommandError(`${shown(path)} is not ${noun}.`);
  const found = folders
    .flatMap((folder) => foundUnder(snapshot, folder).files)
    .filter(({ format }) => formats.includes(format));
  return [...new Set([...named, ...found.map(({ path }) => path)])].sort();
}

/** Refuses a file that is not ours. Undefined where it cannot be read, and so nobody knows. */
export function formatOfNamed(snapshot: Snapshot, path: string): FormatName | undefined {
  const format = formatAt(snapshot, path);
  if (format) return format.name;
  const text = nodeHost.peek(path);
  if (isFailure(text)) {
    if (snapshot.kind(path) === "file") return undefined;
    throw new CommandError(`${shown(path)} cannot be read: ${text.failure}.`);
  }
  if (looksLikeSarif(text)) throw new CommandError(`${shown(path)}: ${sarifRefusal}`);
  if (hasNamesakeFormat(text)) throw new CommandError(`${shown(path)}: ${namesakeRefusal}`);
  const blank = text.slice(0, 1000).trim() === "" ? "is empty, so it " : "";
  throw new CommandError(`${shown(path)} ${blank}is not ground truth, a predicate database, or a skill-veil file.`);
}

/** Says what could not be looked at, and returns whether a whole folder is among it. */
export function warnOfBlindSpots(
  { snapshot, files, folders }: Targets,
  found: readonly BlindSpot[] = folders.flatMap((folder) => foundUnder(snapshot, folder).blindSpots),
): boolean {
  const spots = found.filter(({ path }) => !files.includes(path));
  for (const { path, failure } of spots) warn(`${shown(path)} was not looked at: ${failure}.`);
  return spots.some(({ isFolder }) => isFolder);
}
