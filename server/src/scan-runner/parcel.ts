// The unit of a scan's work, and of its cache.

import { isAscii } from "node:buffer";
import { hash } from "node:crypto";
import { mkdirSync, writeFileSync } from "node:fs";
import { folderOf } from "../core/paths";
import { expiredDirectivesIn } from "../skill-veil";

/** Costs are guesses at how long the scanner takes, in milliseconds. This one is for starting it. */
export const startCost = 700;
const costPerFile = 3;
/** One character outside ASCII puts the scanner's regular expressions on their slow path, for the whole file. */
const costPerKilobyte = { ascii: 0.7, other: 4.5 };

/** What one file holds. */
export class FileContent {
  readonly sha512: string;
  readonly cost: number;
  /** The clock changes findings in one way only: a directive can expire. */
  readonly expired: number;

  /** `bytes` gives the content again. A project's files are read anew then, so that they need not all be in memory. */
  constructor(
    first: Buffer,
    readonly bytes: () => Buffer,
  ) {
    this.sha512 = hash("sha512", first);
    this.cost = costPerFile + (first.length / 1024) * costPerKilobyte[isAscii(first) ? "ascii" : "other"];
    this.expired = first.includes("expires_at") ? expiredDirectivesIn(first.toString(), Date.now()) : 0;
  }

  static of(bytes: Buffer): FileContent {
    return new FileContent(bytes, () => bytes);
  }
}

/** Files that the scanner must see together, in a folder of their own. */
export class Parcel {
  readonly cost: number;
  /** Two parcels with the same key get the same report from the same scanner. */
  readonly key: string;

  constructor(
    /** By their path within the parcel. */
    private readonly files: ReadonlyMap<string, FileContent>,
    /** The scanner guesses its targets only in a run that has no entry file. */
    readonly isGuess = false,
  ) {
    const listed = [...files].map(([name, { sha512, expired }]) => JSON.stringify([name, sha512, expired]));
    this.key = hash("sha256", [isGuess, ...listed.sort()].join());
    this.cost = [...files.values()].reduce((sum, { cost }) => sum + cost, 0);
  }

  /** False where a file has changed since the parcel was made. The report then does not belong under its key. */
  writeInto(folder: string): boolean {
    let isIntact = true;
    for (const [name, content] of this.files) {
      const path = `${folder}/${name}`;
      const bytes = content.bytes();
      mkdirSync(folderOf(path), { recursive: true });
      writeFileSync(path, bytes);
      isIntact &&= hash("sha512", bytes) === content.sha512;
    }
    return isIntact;
  }
}
