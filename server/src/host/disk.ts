// The analysis's view of the disk. It remembers its answers, and is replaced when they may no longer hold.
import { limits, remembered, type Disk, type SourceFile } from "../analysis";
import type { Discovery } from "./discovery";
import { readUpTo } from "./identify";
import { kindOnDisk, sha512OfFile } from "./read";

const textsKept = 32;

export class CachedDisk implements Disk {
  private readonly kinds = new Map<string, "file" | "folder" | null>();
  private readonly hashes = new Map<string, string | null>();
  private readonly listings = new Map<string, readonly string[]>();
  private readonly texts = new Map<string, SourceFile>();

  constructor(
    private readonly discovery: Discovery,
    private readonly buffers: ReadonlyMap<string, SourceFile>,
  ) {}

  kind(path: string): "file" | "folder" | undefined {
    return remembered(this.kinds, path, () => kindOnDisk(path) ?? null) ?? undefined;
  }

  read(path: string): SourceFile | undefined {
    const buffer = this.buffers.get(path);
    if (buffer || this.kind(path) !== "file") return buffer;
    if (this.texts.size > textsKept) this.texts.clear();
    return remembered(this.texts, path, () => readUpTo(path, limits.scannedFileSize));
  }

  sha512(path: string): string | undefined {
    const hash = (): string | null => {
      try {
        return sha512OfFile(path);
      } catch {
        // As good as not found, which is no fault.
        return null;
      }
    };
    return remembered(this.hashes, path, hash) ?? undefined;
  }

  filesUnder(folder: string): readonly string[] {
    return remembered(this.listings, folder, () => this.discovery.filesUnder(folder));
  }

  hashedPaths(): string[] {
    return [...this.hashes.keys()];
  }

  /** Takes note that a path has changed, and says whether this disk has given an answer that is now wrong. */
  isOutdatedBy(path: string): boolean {
    this.texts.delete(path);
    return this.hashes.has(path) || (this.kinds.has(path) && this.kind(path) !== kindOnDisk(path));
  }
}
