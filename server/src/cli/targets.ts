// Turns the paths on the command line into loaded files.
import { lstatSync } from "node:fs";
import {
  folderOf,
  foldersUpTo,
  formatOf,
  isInside,
  looksLikeSarif,
  megabyte,
  relativeTo,
  resolveFrom,
  sarifRefusal,
  type Format,
} from "../analysis";
import { identifyFiles, listFiles } from "../host/find";
import { readUpTo } from "../host/identify";
import { localPath, workspaceAround } from "../host/paths";
import { kindOnDisk } from "../host/read";
import { atOnce } from "../host/slices";
import { FileStore } from "../host/store";
import { Refusal } from "./terminal";

export interface Targets {
  readonly store: FileStore;
  /** The files of ours that were asked for. */
  readonly paths: readonly string[];
  readonly folders: readonly string[];
  /** What could not be looked at, so that the result may be incomplete. */
  readonly blindSpots: readonly string[];
}

export const currentFolder = localPath(".");

export function shown(path: string): string {
  return path.startsWith(`${currentFolder}/`)
    ? path.slice(currentFolder.length + 1)
    : relativeTo(currentFolder, path) || ".";
}

export function openTargets(written: readonly string[], wanted: (format: Format) => boolean = () => true): Targets {
  const given = [...new Set((written.length > 0 ? written : ["."]).map(localPath))];
  const missing = given.find((path) => !exists(path));
  if (missing) throw new Refusal(`${shown(missing)} does not exist.`);
  const folders = given.filter((path) => kindOnDisk(path) === "folder");
  const files = given.filter((path) => !folders.includes(path));
  const starts = [...new Set([...folders, ...files.map(folderOf)])];
  const roots = [...new Set(starts.map((folder) => workspaceAround(folder, currentFolder)))];
  const store = new FileStore(roots.filter((root) => !roots.some((outer) => outer !== root && isInside(outer, root))));
  for (const start of starts) {
    for (const folder of foldersUpTo(start, store.snapshot().boundaryOf(start))) {
      const config = resolveFrom(folder, "plumbline.json");
      if (!store.files.has(config)) store.load(config);
    }
  }

  const found = atOnce(identifyFiles(store, atOnce(listFiles(store, folders))));
  const snapshot = store.snapshot();
  for (const path of files)
    if (!snapshot.projectOf(path).excludes(path)) found.set(path, formatOfNamed(store, path, wanted));
  // A broken configuration changes every result, and what it names belongs to its project.
  for (const [path, file] of store.files) {
    if (formatOf(file) === "config" || folders.some((folder) => isInside(folder, path))) {
      if (file.format !== "config" || !file.sound) found.set(path, formatOf(file));
    }
  }
  const asked = [...found].filter(([, format]) => wanted(format));
  for (const [path, format] of asked) if (!store.files.has(path)) store.load(path, format);
  const blindSpots = [...store.discovery.failures, ...store.unidentified]
    .filter(([path]) => !found.has(path))
    .map(([path, cause]) => `${shown(path)} was not looked at: ${cause}.`);
  return { store, folders, blindSpots, paths: asked.map(([path]) => path).sort() };
}

/** Loads the rest of the projects around these folders: their reports, suppression files and other samples. */
export function loadProjects({ store, folders }: Targets, around: readonly string[]): void {
  const snapshot = store.snapshot();
  const roots = new Set(around.map((folder) => snapshot.projectAround(folder).root));
  const unseen = [...roots].filter((root) => !folders.some((folder) => isInside(folder, root)));
  const paths = atOnce(listFiles(store, unseen)).filter((path) => !store.formatAt(path));
  for (const [path, format] of atOnce(identifyFiles(store, paths))) store.load(path, format);
}

function exists(path: string): boolean {
  try {
    return Boolean(lstatSync(path));
  } catch {
    return false;
  }
}

function formatOfNamed(store: FileStore, path: string, wanted: (format: Format) => boolean): Format {
  const format = store.identify(path);
  if (format && wanted(format)) return format;
  if (format) throw new Refusal(`${shown(path)} is not a predicate database.`);
  const { failure, text } = readUpTo(path, 64 * megabyte);
  // Whatever it is, it was asked for and cannot be read.
  if (failure && kindOnDisk(path) === "file" && !failure.includes("limit")) return "predicates";
  if (failure && !kindOnDisk(path)) throw new Refusal(`${shown(path)}: ${failure}`);
  if (looksLikeSarif(text)) throw new Refusal(`${shown(path)}: ${sarifRefusal}`);
  const blank = !failure && text.slice(0, 1000).trim() === "";
  throw new Refusal(
    `${shown(path)} ${blank ? "is empty, so it " : ""}is not ground truth, a predicate database, or a skill-veil file.`,
  );
}
