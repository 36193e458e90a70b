// The files of a git commit, with those of its submodules.

import { existsSync } from "node:fs";
import { childOf, folderOf, nameOf } from "../core/paths";
import type { Steps } from "../core/steps";
import { megabyte } from "../syntax/source";
import { GitFailure, Repository } from "./git";
import { inSlices } from "./slices";

export interface StoredFile {
  readonly repository: Repository;
  readonly id: string;
  readonly size: number;
  readonly isLink: boolean;
  /** Its place in the order of the tree. */
  readonly index: number;
}

/** Files are mostly asked for in order, and each question costs a process. */
const readAhead = { files: 500, bytes: 2 * megabyte };

/** Paths are those that the files would have on disk. */
export class RevisionTree {
  readonly folders = new Map<string, string[]>();
  readonly files = new Map<string, StoredFile>();
  private readonly inOrder: StoredFile[] = [];
  private latest = new Map<string, Buffer | undefined>();

  async add(repository: Repository, commit: string): Promise<void> {
    if (!this.folders.has(repository.top)) this.folders.set(repository.top, []);
    const records = await repository.records("ls-tree", "-r", "-t", "-l", "-z", "--full-tree", commit);
    for (const [path, id] of await inSlices(this.enter(repository, records)))
      if (existsSync(childOf(path, ".git"))) await this.add(await Repository.around(path), id);
  }

  bytesOf(file: StoredFile): Buffer {
    if (!this.latest.has(file.id)) {
      let room = readAhead.bytes;
      const following = this.inOrder
        .slice(file.index + 1, file.index + readAhead.files)
        .filter(({ repository, size }) => repository === file.repository && size <= room && (room -= size) >= 0);
      const ids = [file, ...following].map(({ id }) => id);
      const blobs = file.repository.blobs(ids);
      this.latest = new Map(ids.map((id, index) => [id, blobs[index]]));
    }
    return this.latest.get(file.id) as Buffer;
  }

  /** Returns the submodules, each with its commit. */
  private *enter(repository: Repository, records: readonly string[]): Steps<Map<string, string>> {
    const submodules = new Map<string, string>();
    for (const record of records) {
      const tab = record.indexOf("\t");
      const [mode, type, id = "", size] = record.slice(0, tab).split(/ +/);
      const path = childOf(repository.top, record.slice(tab + 1));
      this.folders.get(folderOf(path))?.push(nameOf(path));
      if (type === "commit") submodules.set(path, id);
      if (type !== "blob") this.folders.set(path, []);
      else {
        const file = { repository, id, size: Number(size), isLink: mode === "120000", index: this.inOrder.length };
        if (Number.isNaN(file.size)) throw new GitFailure(`git lacks the object ${id}. Fetch it first.`);
        this.files.set(path, file);
        this.inOrder.push(file);
      }
      yield 0;
    }
    return submodules;
  }
}
