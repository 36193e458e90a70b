// Writes the report that Scan keeps. It holds matched text, which can be a secret, so it is private and git ignores it.

import { existsSync, lstatSync, mkdirSync } from "node:fs";
import { childOf, folderOf } from "../core/paths";
import type { Steps } from "../base/steps";
import { readByPages } from "../host/paged-text";
import { megabyte } from "../syntax/source";
import { nodeHost } from "../host/node";
import { staysWithin } from "../host/paths";
import { causeOf } from "../host/read";
import { replaceFiles } from "../host/replace";
import { linesIn } from "../syntax/token-stream";
import { ScanFailure } from "./scan-failure";

const ignoreEverything = "*\n";
/** When a target was scanned, when a policy that the scanner suggests would end, and the time in a file's stamp. */
const times = /"(?:timestamp|scan_started|expires_at)":"[\d:.TZ-]+"| [\d.]+(?= [\da-f]{32}")/g;

export function keepReport(root: string, name: string, lines: readonly string[]): void {
  const report = childOf(root, name);
  const folder = folderOf(report);
  try {
    refuseForeignFolder(root, folder);
    mkdirSync(folder, { recursive: true });
    // The ignore file comes first, so that git never sees the report.
    const ignoreFile = { path: childOf(folder, ".gitignore"), content: [ignoreEverything] };
    replaceFiles([ignoreFile, { path: report, content: lines, mode: 0o600 }]);
  } catch (error) {
    throw new ScanFailure(`${name} could not be written: ${causeOf(error)}.`);
  }
}

/** Whether the report at this path has these lines, but for its times. */
export function* saysTheSame(report: string, lines: readonly string[]): Steps<boolean> {
  try {
    const kept = linesIn((yield* readByPages(report, false)).text);
    for (const line of [...lines, ""]) {
      if (kept.next().replace(times, "") !== line.replace(times, "")) return false;
      yield 0;
    }
    return true;
  } catch {
    return false;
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
