// The files of one project on this machine.
import { namesOf, endsWith } from "../formats/skill-veil/paths";
import type { Disk } from "./disk";
import { isInside, resolveFrom } from "./local-paths";
import { SuffixIndex } from "./suffix-index";

export class LocalFiles {
  private index: SuffixIndex<string> | undefined;

  constructor(
    readonly disk: Disk,
    readonly root: string,
    /** The workspace folder. No path from a report leads out of it. */
    readonly boundary: string,
  ) {}

  has(path: string | undefined): path is string {
    return path !== undefined && this.disk.kind(path) === "file";
  }

  resolve(written: string, base = this.root): string | undefined {
    const path = resolveFrom(base, written);
    return isInside(this.boundary, path) ? path : undefined;
  }

  isSpelledFromParent(leadingNames: readonly string[]): boolean {
    return endsWith(namesOf(this.root), leadingNames);
  }

  all(): readonly string[] {
    return this.disk.filesUnder(this.root);
  }

  /** Whatever the letter case. */
  resembling(written: string): readonly string[] {
    return this.indexed().endingWith(written);
  }

  endingWith(written: string): string[] {
    const names = namesOf(written);
    return this.resembling(written).filter((path) => endsWith(namesOf(path), names));
  }

  sharingLongestEnd(written: string): { items: readonly string[]; shared: number } {
    return this.indexed().closest(written);
  }

  private indexed(): SuffixIndex<string> {
    if (!this.index) {
      this.index = new SuffixIndex();
      for (const path of this.all()) this.index.add(path, path);
    }
    return this.index;
  }
}
