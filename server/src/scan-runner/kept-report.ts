// Writes the report that Scan keeps. It holds matched text, which can be a secret, so it is private and git ignores it.

import { existsSync, lstatSync, mkdirSync } from "node:fs";
import { childOf, folderOf } from "../core/paths";
import { megabyte } from "../syntax/source";
import { nodeHost } from "../host/node";
import { staysWithin } from "../host/paths";
import { causeOf } from "../host/read";
import { ScanFailure } from "./scanner";
import { writeWhole } from "../host/write";

const ignoreEverything = "*\n";

export function keepReport(root: string, name: string, text: string): void {
  const report = childOf(root, name);
  const folder = folderOf(report);
  explainingFailure(name, () => {
    refuseForeignFolder(root, folder);
    mkdirSync(folder, { recursive: true });
    // This comes first, so that git never sees the report.
    writeWhole(childOf(folder, ".gitignore"), Buffer.from(ignoreEverything));
    writeWhole(report, Buffer.from(text), 0o600);
  });
}

/** Spares a scan whose report could not be kept. */
export function checkPlaceOfReport(root: string, name: string): void {
  explainingFailure(name, () => refuseForeignFolder(root, folderOf(childOf(root, name))));
}

function explainingFailure(name: string, work: () => void): void {
  try {
    work();
  } catch (error) {
    throw new ScanFailure(`${name} could not be written: ${causeOf(error)}.`);
  }
}

/** A commit can hold a link that leads our writes into a folder of the user's. */
function refuseForeignFolder(root: string, folder: string): void {
  const isLink = (path: string): boolean => lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink() ?? false;
  if (!staysWithin(root, folder)) throw new Error("it is a link that leads out of the project");
  if (isLink(folder)) throw new Error("its folder is a link. Remove that link");
  const wasMadeByScan = nodeHost.read(childOf(folder, ".gitignore"), megabyte).text === ignoreEverything;
  if (isLink(folderOf(folder)) && existsSync(folder) && !wasMadeByScan)
    throw new Error("a link leads it to a folder that Scan did not make");
}
