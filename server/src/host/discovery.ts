// Lists the files that we look at: not node_modules, .git or what git ignores, but always .skill-veil/ and artifacts/.
import ignore, { type Ignore } from "ignore";
import { readdirSync, type Dirent } from "node:fs";
import { folderOf, formatByName, isInside, isInsideAny, megabyte, remembered } from "../analysis";
import { readUpTo } from "./identify";
import { childOf, realPath } from "./paths";
import { causeOf, kindOnDisk } from "./read";

interface Listing {
  readonly files: readonly string[];
  readonly folders: readonly string[];
}

interface IgnoreFile {
  readonly folder: string;
  readonly patterns: Ignore;
}

/** Ends the name of a file that is being written. A killed run can leave one behind. */
export const unfinishedSuffix = ".plumbline-unfinished";

const neverEntered = new Set(["node_modules", ".git"]);
const alwaysEntered = new Set([".skill-veil", "artifacts"]);

export class Discovery {
  /** Folders that could not be listed, and why. */
  readonly failures = new Map<string, string>();
  private readonly listings = new Map<string, Listing>();
  private readonly ignoreFiles = new Map<string, readonly IgnoreFile[]>();

  constructor(readonly roots: readonly string[]) {}

  /** One folder's files at a time, so that a caller can pause. */
  *walk(top: string): Generator<readonly string[]> {
    const pending = [top];
    for (const folder of pending) {
      const { files, folders } = remembered(this.listings, folder, () => this.list(folder));
      for (const inner of folders) pending.push(inner);
      yield files;
    }
  }

  filesUnder(folder: string): string[] {
    return this.rootOf(folder) === undefined ? [] : [...this.walk(folder)].flat();
  }

  sees(path: string, isFolder = false): boolean {
    if (this.roots.includes(path)) return true;
    return (
      this.rootOf(path) !== undefined && this.sees(folderOf(path), true) && this.admits(folderOf(path), path, isFolder)
    );
  }

  /** Call when files or folders have come or gone. */
  forget(paths: readonly string[]): void {
    if (paths.some((path) => path.endsWith("/.gitignore")))
      [this.listings, this.ignoreFiles].forEach((known) => known.clear());
    const changed = new Set(paths);
    for (const folder of this.listings.keys()) if (isInsideAny(changed, folder)) this.listings.delete(folder);
    // An event can name a file whose folders are new as well.
    for (const path of paths)
      for (let at = folderOf(path); this.rootOf(at) !== undefined; at = folderOf(at))
        if (this.listings.delete(at) || folderOf(at) === at) break;
  }

  private rootOf(path: string): string | undefined {
    return this.roots.find((root) => isInside(root, path));
  }

  private list(folder: string): Listing {
    const listing = { files: [] as string[], folders: [] as string[] };
    let entries: Dirent[] = [];
    try {
      entries = readdirSync(folder, { withFileTypes: true });
    } catch (error) {
      if (kindOnDisk(folder)) this.failures.set(folder, causeOf(error));
    }
    // The listing spares two look-ups in each of thousands of folders.
    this.ignoreFilesFor(
      folder,
      entries.some(({ name }) => name === ".git" || name === ".gitignore"),
    );
    for (const entry of entries) {
      const path = childOf(folder, entry.name);
      const linked = entry.isSymbolicLink() ? kindOnDisk(path) : undefined;
      const isFolder = entry.isDirectory() || (linked === "folder" && this.follows(folder, entry.name));
      if ((linked === "folder" && !isFolder) || (linked === "file" && this.isSecondName(path))) continue;
      if (this.admits(folder, path, isFolder)) (isFolder ? listing.folders : listing.files).push(path);
    }
    return listing;
  }

  /** A link to a file that we see anyway, unless its own name has a meaning. */
  private isSecondName(link: string): boolean {
    const root = this.rootOf(link) ?? link;
    const [realRoot, target] = [realPath(root), realPath(link)];
    return !formatByName(link) && isInside(realRoot, target) && this.sees(root + target.slice(realRoot.length));
  }

  /** Links to folders can loop, so only the two special names are followed: not upwards, nor from within one. */
  private follows(folder: string, name: string): boolean {
    if (!alwaysEntered.has(name) || this.isAlwaysSeen(folder)) return false;
    return !isInside(realPath(childOf(folder, name)), realPath(folder));
  }

  private admits(folder: string, path: string, isFolder: boolean): boolean {
    const name = path.slice(path.lastIndexOf("/") + 1);
    if (neverEntered.has(name) || name.endsWith(unfinishedSuffix)) return false;
    if ((isFolder && alwaysEntered.has(name)) || name === "plumbline.json") return true;
    // The nearest file that has an opinion decides.
    for (const file of this.ignoreFilesFor(folder)) {
      const { ignored, unignored } = verdictOf(file, path, isFolder);
      if (ignored || unignored) return unignored;
    }
    return true;
  }

  private isAlwaysSeen(folder: string): boolean {
    return folder
      .slice(this.rootOf(folder)?.length ?? Infinity)
      .split("/")
      .some((name) => alwaysEntered.has(name));
  }

  /** Above a workspace folder, only the rest of its repository has a say. */
  private inheritsIgnores(folder: string): boolean {
    if (folderOf(folder) === folder) return false;
    if (this.rootOf(folderOf(folder)) !== undefined) return true;
    return (
      kindOnDisk(childOf(folder, ".git")) === undefined &&
      (kindOnDisk(childOf(folderOf(folder), ".git")) !== undefined || this.inheritsIgnores(folderOf(folder)))
    );
  }

  private ignoreFilesFor(folder: string, mayHaveOwn = true): readonly IgnoreFile[] {
    return remembered(this.ignoreFiles, folder, () => {
      if (this.isAlwaysSeen(folder)) return [];
      const own = [".git/info/exclude", ".gitignore"]
        .map((name) => childOf(folder, name))
        .filter((path) => mayHaveOwn && kindOnDisk(path) === "file");
      // A folder that is ignored itself is entered only on request, and then its content is wanted.
      const outer = this.inheritsIgnores(folder)
        ? this.ignoreFilesFor(folderOf(folder)).filter((file) => !verdictOf(file, folder, true).ignored)
        : [];
      if (own.length === 0) return outer;
      const patterns = ignore({ ignorecase: false, allowRelativePaths: true });
      for (const path of own) patterns.add(readUpTo(path, megabyte).text.slice(0));
      return [{ folder, patterns }, ...outer];
    });
  }
}

function verdictOf({ folder, patterns }: IgnoreFile, path: string, isFolder: boolean): ReturnType<Ignore["test"]> {
  return patterns.test(path.slice(childOf(folder, "").length) + (isFolder ? "/" : ""));
}
