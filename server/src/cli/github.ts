// What GitHub Actions reads from a step's output, and the paths that GitHub expects.

import type { Severity } from "../core/config";
import { childOf, folderOf, foldersUpTo, isInside, relativeTo, resolveFrom, topOf } from "../core/paths";
import { nodeHost } from "../host/node";
import { remembered } from "../base/groups";
import type { LineRange } from "./rows";
import { currentFolder } from "./targets";
import { inertInLogs } from "./terminal";

/** `file` is from the current folder. */
export type PlaceInFile = Pick<LineRange, "file"> & Partial<LineRange>;

const paths = new Map<string, string>();

/** The log shows only an annotation's text, and GitHub draws only the first ten of a level. So the text names the place. */
export function annotation(severity: Severity, title: string, message: string, place?: PlaceInFile): string {
  const level = severity === "error" || severity === "warning" ? severity : "notice";
  const { line, endLine = line, column, endColumn } = place ?? {};
  const file = place && inRepository(place.file);
  // GitHub refuses columns on an annotation that spans lines.
  const columns = line === endLine ? { col: column, endColumn } : {};
  const properties = Object.entries({ file, line, endLine, ...columns, title }).flatMap(([key, value]) =>
    value === undefined ? [] : `${key}=${escaped(String(value)).replaceAll(":", "%3A").replaceAll(",", "%2C")}`,
  );
  const where = file === undefined ? "" : `${file}${line === undefined ? "" : `:${line}`}: `;
  return `::${level} ${properties.join(",")}::${escaped(`${where}${title}: ${message}`)}\n`;
}

/** Turns a path from the current folder into one from the top of its repository, where it has one. */
export function inRepository(file: string): string {
  return remembered(paths, file, () => {
    const path = resolveFrom(currentFolder, file);
    const folders = [currentFolder, folderOf(path)].flatMap((start) => [...foldersUpTo(start, topOf(start))]);
    const top = folders.find((each) => isInside(each, path) && nodeHost.stat(childOf(each, ".git")));
    return top === undefined ? file : relativeTo(top, path);
  });
}

function escaped(text: string): string {
  return inertInLogs(text).replaceAll("%", "%25");
}
