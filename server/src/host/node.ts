// Node behind the Host interface.

import { lstatSync, readdirSync, statSync } from "node:fs";
import { isFailure, type Failure, type Host, type Kind } from "../core/host";
import { childOf } from "../core/paths";
import { glanceLength, recognitionLength } from "../core/recognize";
import { atOnce, type Steps } from "../base/steps";
import { megabyte, pastSizeLimit, unread, type Encoding, type SourceFile } from "../syntax/source";
import type { Text } from "../syntax/text";
import { nodeGit } from "./node-git";
import { readByPages } from "./paged-text";
import { realPath, spelledAsOnDisk } from "./paths";
import { causeOf, decode, encodingOf, tooLarge, withFile, type OpenFile } from "./read";
import { sliceIsOver } from "./slices";

const largestReadAtOnce = 16 * megabyte;

export const nodeHost: Host = {
  stat,
  realPath,
  spelledAsOnDisk: process.platform === "linux" ? undefined : spelledAsOnDisk,
  git: nodeGit,
  sliceIsOver,
  now: () => Date.now(),

  list: (folder) =>
    orFailure(() =>
      readdirSync(folder, { withFileTypes: true }).map((entry) => {
        const isLink = entry.isSymbolicLink();
        const kind = isLink ? (stat(childOf(folder, entry.name))?.kind ?? "other") : kindOf(entry);
        return { name: entry.name, kind, isLink };
      }),
    ),

  peek: (path) =>
    withFileOrFailure(path, (file) => {
      const glance = decode(path, file.bytes(0, glanceLength)).text;
      const length = file.stats.size;
      const upTo = (end: number): Text => {
        const further = Math.min(end, length) > glanceLength && withFileOrFailure(path, (again) => again.bytes(0, end));
        return further && !isFailure(further) ? decode(path, further).text : glance;
      };
      return { length, slice: (start, end = length) => upTo(end).slice(start, end) };
    }),

  read: (path, sizeLimit, pagedAbove) => atOnce(readInSteps(path, sizeLimit, pagedAbove)),
  readInSteps,

  bytes: (path, sizeLimit) =>
    withFileOrFailure(path, (file) =>
      file.stats.size > sizeLimit ? tooLarge(sizeLimit) : file.bytes(0, file.stats.size),
    ),
};

/** How a file was saved, which an editor does not tell. Undefined where there is none. */
export function encodingOnDisk(path: string): Encoding | undefined {
  const encoding = withFileOrFailure(path, (file) => {
    const whole = file.stats.size <= recognitionLength;
    return encodingOf(file.bytes(0, whole ? file.stats.size : 3), whole);
  });
  return typeof encoding === "string" ? encoding : undefined;
}

function* readInSteps(path: string, sizeLimit: number, pagedAbove?: number): Steps<SourceFile> {
  try {
    const small = withFile(path, (open) => {
      const { size } = open.stats;
      if (size > sizeLimit) return unread(path, pastSizeLimit("The file", sizeLimit));
      return size > (pagedAbove ?? largestReadAtOnce) ? undefined : decode(path, open.bytes(0, size));
    });
    return small ?? (yield* readByPages(path, pagedAbove === undefined));
  } catch (error) {
    return unread(path, `The file cannot be read: ${causeOf(error)}.`);
  }
}

function stat(path: string): ReturnType<Host["stat"]> {
  try {
    const own = lstatSync(path, { throwIfNoEntry: false });
    const stats = own?.isSymbolicLink() ? (statSync(path, { throwIfNoEntry: false }) ?? own) : own;
    return (
      stats && {
        kind: kindOf(stats),
        size: stats.size,
        changed: stats.ctimeMs,
        isHardLinked: stats.isFile() && stats.nlink > 1,
      }
    );
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "ELOOP" ? { kind: "other", size: 0 } : undefined;
  }
}

function kindOf(entry: { isFile(): boolean; isDirectory(): boolean }): Kind {
  return entry.isFile() ? "file" : entry.isDirectory() ? "folder" : "other";
}

function withFileOrFailure<T>(path: string, use: (file: OpenFile) => T): T | Failure {
  return orFailure(() => withFile(path, use));
}

function orFailure<T>(work: () => T): T | Failure {
  try {
    return work();
  } catch (error) {
    return { failure: causeOf(error) };
  }
}
