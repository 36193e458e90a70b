// The workspace as it is now. Everything that the analysis reads comes through here, so that the cache knows of it.

import { oncePer, remembered } from "../base/groups";
import { limits, type SourceFile } from "../syntax/source";
import { Cache } from "./cache";
import type { Recipe } from "./cell";
import type { Settings } from "./config";
import type { Domain } from "./domain";
import type { Format } from "./format";
import type { Git, Host, Kind } from "./host";
import { folderOf, type Renaming } from "./paths";
import type { Rule } from "./rule";
import { Pending, type Steps } from "../base/steps";

/** The key is a string, or any other JSON value. */
export interface Query<T, Key = string> {
  (snapshot: Snapshot, key: Key): T;
  /** Frees a large value. It is made again if it is asked for. */
  unload(snapshot: Snapshot, key: Key): void;
  /** A snapshot that tracks no reads drops all results at any change. This spares those that no coming change alters. */
  settle(snapshot: Snapshot): void;
}

type Make<T, Key, Made = T> = (snapshot: Snapshot, key: Key, previous: T | undefined) => Made;
type Same<T> = Recipe<NoInfer<T>>["same"];

/**
 * Keeps a function's results while all that it read through the snapshot is unchanged. A value must not read the
 * snapshot later and remember that itself. `same` spares the readers of a value that came out alike.
 */
export function cached<T, Key = string>(make: Make<T, Key>, same?: Same<T>): Query<T, Key> {
  return queryOf(make, false, same);
}

/** The same for long work. In a server, asking for it can throw `Pending`. */
export function cachedInSteps<T, Key = string>(make: Make<T, Key, Steps<T>>, same?: Same<T>): Query<T, Key> {
  return queryOf(make, true, same);
}

const hour = 3_600_000;
const textsKept = 32;
const kindAt = cached((snapshot, path) => snapshot.hostAt(path).stat(path)?.kind);

export class Snapshot {
  readonly cache: Cache;
  readonly formats: readonly Format[];
  readonly rules: readonly Rule[];
  /** The earliest moment at which a result that read the clock goes out of date. */
  wakeAt = Infinity;
  /**
   * Whether `ifReady` may leave long work out. The server sets this, since it can send the rest later. A command
   * cannot.
   */
  answersInPart = false;
  private readonly buffers = new Map<string, SourceFile>();
  private readonly overrides = new Map<string, Partial<Settings>>();
  private trusted = true;
  private renamed: readonly Renaming[] = [];
  /** The texts that `read` gave lately. Findings are located one by one, and most are in the same file as the last. */
  private readonly latestTexts = new Map<string, SourceFile>();

  constructor(
    private readonly host: Host,
    private folders: readonly string[],
    readonly domains: readonly Domain[],
    { tracksReads = true } = {},
  ) {
    this.formats = domains.flatMap(({ formats }) => formats);
    this.rules = domains.flatMap(({ rules }) => rules);
    this.cache = new Cache(() => host.sliceIsOver(), tracksReads);
  }

  /** The workspace folders. */
  get roots(): readonly string[] {
    this.cache.read("roots");
    return this.folders;
  }

  /** Whether the host is a disk, on which there can be repositories. */
  get hasGit(): boolean {
    return this.host.git !== undefined;
  }

  /** Undefined in a workspace that is not trusted. Ask through core/checkout.ts, which keeps the answers current. */
  get git(): Git | undefined {
    return this.isTrusted ? this.host.git : undefined;
  }

  /** Whether programs may run. */
  get isTrusted(): boolean {
    this.cache.read("trust");
    return this.trusted;
  }

  /** What the editor has renamed, oldest first. */
  get renamings(): readonly Renaming[] {
    this.cache.read("renamings");
    return this.renamed;
  }

  /** A result that reads this is redone every hour, and at the moments that were given to `expiresAt`. */
  get now(): number {
    const now = this.host.now();
    this.expiresAt((Math.floor(now / hour) + 1) * hour);
    return now;
  }

  expiresAt(moment: number): void {
    this.cache.read("clock");
    this.wakeAt = Math.min(this.wakeAt, moment);
  }

  /** The host. The running result comes to depend on `path`, so ask the host about that path only. */
  hostAt(path: string): Host {
    this.cache.read(path);
    return this.host;
  }

  kind(path: string): Kind | undefined {
    return kindAt(this, path);
  }

  /** An open document's text, which hides the file on disk. */
  buffer(path: string): SourceFile | undefined {
    this.cache.read(path);
    return this.buffers.get(path);
  }

  /** Any file's text. A file of ours is read through its format instead. */
  read(path: string): SourceFile | undefined {
    const buffer = this.buffer(path);
    if (buffer || this.kind(path) !== "file") return buffer;
    if (this.latestTexts.size > textsKept) this.latestTexts.clear();
    return remembered(this.latestTexts, path, () => this.host.read(path, limits.agentFileSize));
  }

  /** What the command line or the editor puts in place of a project's own settings. */
  overridesOf(root: string): Partial<Settings> | undefined {
    this.cache.read("overrides");
    return this.overrides.get(root);
  }

  /** Undefined while long work holds the answer up. */
  ifReady<T>(ask: () => T): T | undefined {
    try {
      return ask();
    } catch (error) {
      return void this.mayDoWithout(error);
    }
  }

  /**
   * Rethrows the error, unless it is the `Pending` of long work and a partial answer will do. Inside a cached function
   * it never will, because the partial result would be kept.
   */
  mayDoWithout(error: unknown): void {
    if (!(error instanceof Pending && error.isLong && this.answersInPart) || this.cache.isRecording) throw error;
  }

  setRoots(roots: readonly string[]): void {
    this.folders = roots;
    this.cache.changed("roots");
  }

  setTrusted(isTrusted: boolean): void {
    this.trusted = isTrusted;
    this.cache.changed("trust");
  }

  setRenamings(renamings: readonly Renaming[]): void {
    this.renamed = renamings;
    this.cache.changed("renamings");
  }

  setBuffer(path: string, file: SourceFile | undefined): void {
    if (file) this.buffers.set(path, file);
    else this.buffers.delete(path);
    this.cache.changed(path);
  }

  setOverrides(root: string, settings: Partial<Settings>): void {
    this.overrides.set(root, settings);
    this.cache.changed("overrides");
  }

  /** A folder stands for all that is below it. */
  filesChanged(paths: readonly string[]): void {
    const above = new Set<string>();
    this.latestTexts.clear();
    for (const path of paths) {
      this.cache.changed(path, true);
      // The folders above may be new too, without an event of their own.
      for (let at = folderOf(path); !above.has(at); at = folderOf(at)) above.add(at);
    }
    for (const folder of above) this.cache.changed(folder);
  }

  timePassed(): void {
    this.wakeAt = Infinity;
    this.cache.changed("clock");
  }
}

function queryOf<T, Key>(make: Make<T, Key, T | Steps<T>>, inSteps: boolean, same: Same<T> = Object.is): Query<T, Key> {
  const tableOf = oncePer((snapshot: Snapshot) =>
    snapshot.cache.table<T>({ make: (key, previous) => make(snapshot, key as Key, previous), inSteps, same }),
  );
  return Object.assign((snapshot: Snapshot, key: Key) => tableOf(snapshot).get(key), {
    unload: (snapshot: Snapshot, key: Key) => tableOf(snapshot).unload(key),
    settle: (snapshot: Snapshot) => tableOf(snapshot).settle?.(),
  });
}
