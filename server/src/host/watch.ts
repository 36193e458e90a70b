// Tells of changes to whatever has been read from the disk, and to nothing else. A folder is watched just before it is
// first read, so no change is missed, and a folder that nothing reads costs nothing.

import { watch, type FSWatcher } from "node:fs";
import { homedir } from "node:os";
import { isAbsolute } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Host } from "../core/host";
import { childOf, folderOf, isInside, nameOf } from "../core/paths";
import { nodeHost } from "./node";
import { localPath } from "./paths";
import { letRequestsPass } from "./slices";

/**
 * Linux watches folders one by one. Elsewhere one watch covers a workspace folder, and must: Windows cannot rename a
 * folder while one below it is watched.
 */
const isLinux = process.platform === "linux";
const burstMilliseconds = 30;
/** Linux has queued an event by the time the change is made. The others send it a moment later. */
const lagMilliseconds = 100;
/** Linux queues 16,384 events and then drops them without a word. After half as many at once, we trust none. */
const mostEventsAtOnce = 8192;

interface ReadFolder {
  readonly watcher: FSWatcher | undefined;
  /** In the workspace, and in a folder that was listed, every name matters. */
  isWanted: boolean;
  /** The names that matter otherwise, and those of all folders in it that were read. */
  readonly names: Set<string>;
}

export interface DiskReader {
  /** Whether what is being read will be remembered. A walk that is not, as through node_modules, costs no watches. */
  keepsListing(): boolean;
  /** A folder among the paths stands for all that is below it. */
  onChange(paths: readonly string[]): void;
  /** Called for each folder for which the system has no watch left. */
  onLimit(): void;
}

export class DiskWatcher {
  /** Whatever is read through this is watched. */
  readonly host: Host;
  private readonly folders = new Map<string, ReadFolder>();
  private readonly changed = new Set<string>();
  private eventsInBurst = 0;
  private burst: NodeJS.Timeout | undefined;

  constructor(
    /** The workspace folders. Whoever sets them must `note` those that came or went. */
    public roots: readonly string[],
    private readonly reader: DiskReader,
  ) {
    const watched =
      <Rest extends unknown[], T>(read: (path: string, ...rest: Rest) => T) =>
      (path: string, ...rest: Rest): T => {
        const folder = this.follow(folderOf(path));
        if (!folder.isWanted) folder.names.add(nameOf(path));
        return read(path, ...rest);
      };
    this.host = {
      ...nodeHost,
      stat: watched(nodeHost.stat.bind(nodeHost)),
      peek: watched(nodeHost.peek.bind(nodeHost)),
      read: watched(nodeHost.read.bind(nodeHost)),
      bytes: watched(nodeHost.bytes.bind(nodeHost)),
      list: (folder) => {
        if (reader.keepsListing()) this.follow(folder).isWanted = true;
        return nodeHost.list(folder);
      },
    };
  }

  /** Tells of these changes at once, along with any that have been seen. */
  note(paths: readonly string[] = []): void {
    clearTimeout(this.burst);
    const all = this.eventsInBurst > mostEventsAtOnce ? ["/"] : [...new Set([...this.changed, ...paths])];
    this.burst = undefined;
    this.eventsInBurst = 0;
    this.changed.clear();
    for (const path of all) this.forget(path);
    if (all.length > 0) this.reader.onChange(all);
  }

  /** Tells of every change that was made before this call. */
  async catchUp(): Promise<void> {
    await (isLinux ? letRequestsPass() : sleep(lagMilliseconds));
    this.note();
  }

  private follow(path: string): ReadFolder {
    let folder = this.folders.get(path);
    if (folder) return folder;
    // The folder above tells when this one comes, goes or is replaced.
    if (folderOf(path) !== path) this.follow(folderOf(path)).names.add(nameOf(path));
    const isWanted = this.roots.some((root) => isInside(root, path));
    // To watch a home folder, macOS would have to sift all that happens below it.
    const needsWatcher = isLinux || this.roots.includes(path) || !(isWanted || isInside(path, localPath(homedir())));
    folder = { watcher: needsWatcher ? this.watch(path) : undefined, isWanted, names: new Set() };
    this.folders.set(path, folder);
    return folder;
  }

  private watch(folder: string): FSWatcher | undefined {
    const options = { persistent: false, recursive: !isLinux && this.roots.includes(folder) };
    try {
      const watcher = watch(folder, options, (kind, name) => this.hear(folder, name, kind === "rename"));
      return watcher.on("error", () => this.hear(folder, null, true));
    } catch (error) {
      // Otherwise there is no such folder, or we may not read it either.
      if (["ENOSPC", "EMFILE"].includes((error as NodeJS.ErrnoException).code ?? "")) this.reader.onLimit();
      return undefined;
    }
  }

  private hear(watched: string, name: string | null, cameOrWent: boolean): void {
    this.burst ??= setTimeout(() => this.note(), burstMilliseconds).unref();
    if (isLinux) this.eventsInBurst++;
    // A folder that is itself moved or deleted is reported under its own name, and on Windows by its whole path.
    if (!name || (cameOrWent && (name === nameOf(watched) || isAbsolute(name)))) this.changed.add(watched);
    if (!name) return;
    const path = childOf(watched, process.platform === "win32" ? name.replaceAll("\\", "/") : name);
    const folder = this.folders.get(folderOf(path));
    // Windows reports a folder as edited whenever a file in it is.
    const isEcho = !cameOrWent && this.folders.has(path) && nodeHost.stat(path)?.kind === "folder";
    if (!isEcho && (folder?.isWanted || folder?.names.has(nameOf(path)))) this.changed.add(path);
  }

  /** A watcher stays with its folder when that moves, so a new one is set at the next read. */
  private forget(path: string): void {
    const folder = this.folders.get(path);
    this.folders.delete(path);
    folder?.watcher?.close();
    for (const name of folder?.names ?? []) this.forget(childOf(path, name));
  }
}
