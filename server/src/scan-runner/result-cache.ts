// Keeps what the scanner has said, for all of a user's projects. Nothing here throws: a cache that is damaged, full or
// not writable is one that has nothing.
//
// A result is a file whose first line is a checksum of its name and text. One that a killed or rival writer left
// unfinished fails that check, so there are no locks.

import { hash } from "node:crypto";
import { chmodSync, existsSync, lstatSync, mkdirSync, readdirSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { isAbsolute } from "node:path";
import { folderOf, nameOf } from "../core/paths";
import { megabyte } from "../syntax/source";
import { localPath } from "../host/paths";
import { withFile } from "../host/read";

const usualSizeLimit = 512 * megabyte;
/** A result's folder is the first hex digit of its name. Each has a share of the limit, and is trimmed by itself. */
const shares = 16;
const diskBlock = 4096;
const checksumLine = 65;
/** A result's time says when it was last used, to within this. */
const useMilliseconds = 3_600_000;

/** Where programs keep their caches on this platform. */
export function userCacheFolder(): string {
  const { XDG_CACHE_HOME = "", LOCALAPPDATA = `${homedir()}/AppData/Local` } = process.env;
  if (process.platform === "win32") return localPath(LOCALAPPDATA);
  if (process.platform === "darwin") return `${homedir()}/Library/Caches`;
  return localPath(isAbsolute(XDG_CACHE_HOME) ? XDG_CACHE_HOME : `${homedir()}/.cache`);
}

/** It has a name of its own, so that we never trim a folder that holds anything else. */
export function resultsFolder(): string {
  return localPath(`${process.env.PLUMBLINE_CACHE_DIR || `${userCacheFolder()}/plumbline`}/scan-results-1`);
}

export class ResultCache {
  private readonly grown = new Set<string>();

  private constructor(
    private readonly folder: string,
    private readonly setup: string,
    private readonly sizeLimit: number,
  ) {}

  /** `setup` stands for all that a result depends on besides its key. Undefined where the folder cannot be made ours. */
  static open(folder: string, setup: string, sizeLimit = usualSizeLimit): ResultCache | undefined {
    return unlessItFails(() => {
      mkdirSync(folder, { recursive: true, mode: 0o700 });
      const stats = lstatSync(folder);
      if (!stats.isDirectory() || !isOurs(stats)) return undefined;
      // An archive from which the cache was restored may not have kept the mode.
      if (stats.mode & 0o077) chmodSync(folder, 0o700);
      return new ResultCache(folder, setup, sizeLimit);
    });
  }

  /** Quicker than `get`, but also true of a damaged result. */
  seemsToHave(key: string): boolean {
    return existsSync(this.pathOf(key));
  }

  get(key: string): string | undefined {
    const path = this.pathOf(key);
    return unlessItFails(() =>
      withFile(path, (file) => {
        if (!isOurs(file.stats) || file.stats.size > this.sizeLimit / shares) return undefined;
        const bytes = file.bytes(0, file.stats.size);
        const body = bytes.subarray(checksumLine);
        if (bytes.toString("latin1", 0, checksumLine) !== checksumOf(path, body)) return undefined;
        const now = new Date();
        if (file.stats.mtimeMs < now.getTime() - useMilliseconds) unlessItFails(() => utimesSync(path, now, now));
        return body.toString();
      }),
    );
  }

  set(key: string, text: string): void {
    const path = this.pathOf(key);
    const body = Buffer.from(text);
    if (checksumLine + body.length > this.sizeLimit / shares) return;
    this.grown.add(folderOf(path));
    unlessItFails(() => {
      mkdirSync(folderOf(path), { recursive: true, mode: 0o700 });
      rmSync(path, { recursive: true, force: true });
      writeFileSync(path, Buffer.concat([Buffer.from(checksumOf(path, body)), body]), { mode: 0o600, flag: "wx" });
    });
  }

  /** Removes the results that have gone unused for longest, until the rest are within the limit. */
  trim(): void {
    for (const folder of this.grown) {
      const paths = (unlessItFails(() => readdirSync(folder)) ?? []).map((name) => `${folder}/${name}`);
      const results = paths.flatMap((path) => unlessItFails(() => ({ path, stats: lstatSync(path) })) ?? []);
      let room = this.sizeLimit / shares;
      for (const { path, stats } of results.sort((a, b) => b.stats.mtimeMs - a.stats.mtimeMs)) {
        room -= Math.ceil(stats.size / diskBlock) * diskBlock;
        if (room < 0) unlessItFails(() => rmSync(path));
      }
    }
  }

  private pathOf(key: string): string {
    const name = hash("sha256", `${this.setup} ${key}`);
    return `${this.folder}/${name.charAt(0)}/${name}`;
  }
}

function checksumOf(path: string, body: Buffer): string {
  return `${hash("sha256", nameOf(path) + hash("sha256", body))}\n`;
}

function isOurs({ uid }: { uid: number }): boolean {
  return uid === (process.getuid?.() ?? uid);
}

function unlessItFails<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}
