// The unit of a scan's work.

import { isAscii } from "node:buffer";
import { mkdirSync, renameSync, writeFileSync } from "node:fs";
import { folderOf } from "../core/paths";
import { addIfNew } from "../base/groups";

/** Costs are guesses at how long the scanner takes, in milliseconds. This one is for starting it. */
export const startCost = 700;
const costPerFile = 3;
/** One character outside ASCII puts the scanner's regular expressions on their slow path, for the whole file. */
const costPerKilobyte = { ascii: 0.7, other: 4.5 };

/** Files that the scanner must see together, in a folder of their own. */
export class Parcel {
  cost = 0;
  /** Its files hold directives, so copies of it may have to be scanned afterwards. */
  mayNeedMore = false;
  private readonly folders = new Set<string>();

  constructor(
    public path: string,
    /** The scanner guesses its targets only in a run that has no entry file. */
    readonly isGuess: boolean,
  ) {
    mkdirSync(path);
  }

  /** `name` is a path within the parcel. */
  write(name: string, bytes: Buffer): void {
    const path = `${this.path}/${name}`;
    if (name.includes("/") && addIfNew(this.folders, folderOf(name))) mkdirSync(folderOf(path), { recursive: true });
    writeFileSync(path, bytes);
    this.cost += costPerFile + (bytes.length / 1024) * costPerKilobyte[isAscii(bytes) ? "ascii" : "other"];
  }

  moveTo(path: string): void {
    renameSync(this.path, path);
    this.path = path;
  }
}
