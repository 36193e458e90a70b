// Stages what is on the disk in a copy of the index, so that git can compare it. The repository stays untouched.

import { copyFileSync, existsSync, lstatSync, mkdtempSync, rmSync, statSync, utimesSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { childOf } from "../core/paths";
import { limits } from "../syntax/source";
import type { Repository } from "./git";

/** Lends the repository with a copy of its index, and a folder for new objects. */
export function withScratchIndex<T>(repository: Repository, use: (scratch: Repository) => T): T {
  const [index = "", objects = ""] = repository
    .line("rev-parse", "--git-path", "index", "--git-path", "objects")
    .split("\n")
    .map((path) => resolve(repository.top, path));
  const folder = mkdtempSync(join(tmpdir(), "plumbline-index-"));
  try {
    const copy = join(folder, "index");
    if (existsSync(index)) {
      // Git reads a file again if it is as new as the index, so the copy must not look newer.
      const { atime, mtimeMs } = statSync(index);
      copyFileSync(index, copy);
      utimesSync(copy, atime, Math.floor(mtimeMs / 1000));
    }
    const variables = {
      GIT_INDEX_FILE: copy,
      GIT_OBJECT_DIRECTORY: folder,
      GIT_ALTERNATE_OBJECT_DIRECTORIES: `"${objects.replace(/["\\]/g, "\\$&")}"`,
    };
    return use(repository.with(variables, harmlessSettings(repository)));
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** Staging would run the repository's hooks and filters, and write a shared index beside its own. */
function harmlessSettings(repository: Repository): Record<string, string> {
  const filters = repository
    .records(["config", "-z", "--list", "--name-only"])
    .filter((key) => /^filter\..+\.(clean|process|required)$/s.test(key));
  return {
    ...Object.fromEntries(filters.map((key) => [key, ""])),
    "core.hooksPath": "/dev/null",
    "core.splitIndex": "false",
    "core.safecrlf": "false",
    "core.looseCompression": "0",
  };
}

/** Stages what "git add --all" would, but no other checkout, and no file that is too large to have findings. */
export function stageDisk(scratch: Repository): void {
  const changed = (filter: string): string[] =>
    scratch.records(["diff-files", "-z", "--name-only", "--ignore-submodules", `--diff-filter=${filter}`]);
  const update = (options: readonly string[], names: readonly string[]): void => {
    if (names.length > 0) scratch.run(["update-index", ...options, "-z", "--stdin"], `${names.join("\0")}\0`);
  };
  const isStageable = (name: string): boolean => {
    const stats = lstatSync(childOf(scratch.top, name), { throwIfNoEntry: false });
    return stats !== undefined && (stats.isSymbolicLink() || (stats.isFile() && stats.size <= limits.scannedFileSize));
  };
  update(["--force-remove"], changed("D"));
  const untracked = scratch.records(["ls-files", "-z", "--others", "--exclude-standard"]);
  update(["--add", "--remove", "--replace"], [...changed("d"), ...untracked].filter(isStageable));
}
