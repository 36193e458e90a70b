// Follows the disk: discovery at the start, then what a watcher or a poll reports.
import { statSync } from "node:fs";
import { dataFileName, folderOf, isInsideAny, resolveFrom, type Steps } from "../analysis";
import { identifyFiles, listFiles } from "../host/find";
import { kindOnDisk } from "../host/read";
import { inSlices } from "../host/slices";
import type { Session } from "./session";

const pollMilliseconds = 1000;

export class DiskEvents {
  /** Whether each path may have come or gone, and not only changed. */
  private pending = new Map<string, boolean>();
  private queue = Promise.resolve();

  constructor(
    private readonly session: Session,
    private readonly onError: (error: unknown) => void,
  ) {}

  /** Resolves when everything reported so far has been taken in. */
  get settled(): Promise<void> {
    return this.queue;
  }

  setRoots(roots: readonly string[]): void {
    this.enqueue(this.rediscover(roots));
  }

  report(path: string, cameOrWent: boolean): void {
    if (this.pending.size === 0) this.enqueue(this.takeIn());
    this.pending.set(path, cameOrWent || (this.pending.get(path) ?? false));
  }

  /** For a client without a file watcher. It covers the known files and the usual places of new ones. */
  poll(): void {
    const { store } = this.session;
    let stamps = new Map<string, number>();
    let lookedAt = Date.now();
    const look = (): void => {
      const roots = [
        ...store.discovery.roots,
        ...this.session
          .snapshot()
          .projects()
          .map(({ root }) => root),
      ];
      const usual = roots.flatMap((root) =>
        [".skill-veil", "artifacts", "plumbline.json"].map((name) => resolveFrom(root, name)),
      );
      const before = stamps;
      stamps = new Map(
        [
          ...before.keys(),
          ...usual,
          ...store.disk.hashedPaths(),
          ...store.files.keys(),
          ...store.databases,
          ...store.namedPaths(),
        ].map((path) => [path, stampOf(path)]),
      );
      for (const [path, stamp] of stamps) {
        // A file that was found since the last look may have changed again since it was read.
        if (before.has(path) ? before.get(path) !== stamp : stamp >= lookedAt) this.report(path, true);
      }
      lookedAt = Date.now();
    };
    look();
    setInterval(look, pollMilliseconds).unref();
  }

  private enqueue(steps: Steps<void>): void {
    this.queue = this.queue.then(() => inSlices(steps)).catch(this.onError);
  }

  private *rediscover(roots: readonly string[]): Steps<void> {
    const { store } = this.session;
    store.setRoots(roots);
    this.dropUnseen(() => true);
    yield* this.discover(roots);
  }

  private *takeIn(): Steps<void> {
    const { session } = this;
    const { store } = session;
    const events = this.pending;
    this.pending = new Map();
    const relevant = (path: string): boolean => store.keeps(path, kindOnDisk(path) !== "file");
    const moved = [...events]
      .filter(([path, cameOrWent]) => (cameOrWent || path.endsWith("/.gitignore")) && relevant(path))
      .map(([path]) => path);
    store.discovery.forget(moved);
    if ([...events.keys()].filter((path) => store.disk.isOutdatedBy(path)).length > 0 || moved.length > 0)
      store.renewDisk();

    const ruling = [...events.keys()].filter((path) => /\/(\.gitignore|plumbline\.json)$/.test(path) && relevant(path));
    const folders = new Set([...moved, ...ruling.map(folderOf)]);
    const isAffected = (path: string): boolean => isInsideAny(folders, path);
    if (folders.size > 0) this.dropUnseen(isAffected);
    for (const [path, buffer] of session.buffers)
      if (events.has(path) || isAffected(path)) session.savedFileChanged(buffer);
    for (const path of [
      ...events.keys(),
      ...store.namedPaths().filter((named) => !events.has(named) && isAffected(named)),
    ]) {
      if (!session.buffers.has(path) && store.keeps(path)) store.load(path);
      session.changed(path);
      yield 0;
    }
    const existing = [...folders].filter(
      (path) => kindOnDisk(path) === "folder" && (path === folderOf(path) || !isAffected(folderOf(path))),
    );
    if (existing.length > 0) yield* this.discover(existing);
  }

  private dropUnseen(isAffected: (path: string) => boolean): void {
    const { store, buffers } = this.session;
    for (const path of [...store.files.keys(), ...store.databases]) {
      if (buffers.has(path) || !isAffected(path) || (kindOnDisk(path) && store.keeps(path))) continue;
      store.drop(path);
      this.session.changed(path);
    }
  }

  private *discover(folders: readonly string[]): Steps<void> {
    const { session } = this;
    const { store } = session;
    const paths = (yield* listFiles(store, folders)).filter((path) => !store.formatAt(path));
    // Likely names go first. Each batch is loaded in one step, so that no verdict rests on half of the reports.
    for (const likely of [true, false]) {
      const found = yield* identifyFiles(
        store,
        paths.filter((path) => dataFileName.test(path) === likely),
      );
      for (const [path, format] of found) {
        if (session.buffers.has(path)) continue;
        store.load(path, format);
        session.changed(path);
      }
      session.changed();
    }
  }
}

/** Unlike the modification time, this also changes when another file is renamed over it. */
function stampOf(path: string): number {
  const stats = kindOnDisk(path) && statSync(path, { throwIfNoEntry: false });
  return stats ? stats.ctimeMs : 0;
}
