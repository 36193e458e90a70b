// Between the platform's paths and the analysis's.
import { realpathSync } from "node:fs";
import { homedir } from "node:os";
import { resolve, sep } from "node:path";
import { folderOf, isInside, resolveFrom } from "../analysis";
import { kindOnDisk } from "./read";

export function localPath(path: string): string {
  const absolute = resolve(path);
  return sep === "/" ? absolute : absolute.replaceAll(sep, "/").replace(/^[A-Z]:/, (drive) => drive.toLowerCase());
}

export function realPath(path: string): string {
  return localPath(realpathSync(path));
}

/** Whether a file exists and lies in a folder, once links are followed. */
export function staysWithin(folder: string, file: string): boolean {
  return kindOnDisk(file) === "file" && isInside(realPath(folder), realPath(file));
}

export function childOf(folder: string, name: string): string {
  return folder.endsWith("/") ? folder + name : `${folder}/${name}`;
}

/** The workspace folder that the command line assumes around a folder. */
export function workspaceAround(folder: string, current: string): string {
  const home = localPath(homedir());
  const isTooWide = (path: string): boolean => path === home || folderOf(path) === path;
  const start =
    isInside(current, folder) && !isTooWide(current) ? current : folder.replace(/\/\.skill-veil(\/.*)?$/, "");
  for (let at = start; !isTooWide(at); at = folderOf(at)) {
    const holds = (name: string): boolean => kindOnDisk(resolveFrom(at, name)) !== undefined;
    if (holds(".skill-veil") || holds("plumbline.json")) return at;
    if (holds(".git")) break;
  }
  return start;
}
