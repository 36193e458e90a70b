// Asks the scanner about texts that need not be on disk, such as the lines that a change adds.

import { nameOf } from "../core/paths";
import { awaited } from "../core/steps";
import {
  disarmed,
  isTarget,
  readRawFinding,
  rearmed,
  rulePackFoldersAt,
  unusedLetter,
  type Finding,
  type Project,
} from "../skill-veil";
import { layoutOfReference, layoutOfTargets, PrivateCopy } from "./private-copy";
import { PrivateFolder } from "./private-folder";
import { ScanPool } from "./scan-pool";
import { ScanFailure, Scanner, type ScannerChoice } from "./scanner";
import { inSlices } from "../host/slices";

export interface TextToScan {
  /** As a report spells it, because the findings' fingerprints hold it. */
  readonly path: string;
  readonly text: string;
}

/**
 * The findings of each text, scanned alone as a file of its path would be, and with its directives disarmed. Texts may
 * share a path.
 */
export async function scanTexts(
  texts: readonly TextToScan[],
  choice: ScannerChoice,
  { snapshot, root, local }: Project,
  withPacks = true,
): Promise<Finding[][]> {
  if (texts.length === 0) return [];
  const folders = await inSlices(awaited(() => rulePackFoldersAt(snapshot, root)));
  return PrivateFolder.during(choice.signal, async (home) => {
    const scanner = await Scanner.find(choice, local.boundary, home, withPacks ? { root, folders } : { folders: [] });
    const pool = new ScanPool(scanner, home, choice.onProgress);
    return Promise.all(texts.map((each) => scanText(pool, each)));
  });
}

async function scanText(pool: ScanPool, { path, text }: TextToScan): Promise<Finding[]> {
  const asTarget = isTarget(`/${path}`);
  const copy = new PrivateCopy(pool, asTarget ? layoutOfTargets(path, "/") : layoutOfReference(path, "/"));
  const letter = unusedLetter([text]);
  copy.add(copy.layout.referenced?.name ?? nameOf(path), Buffer.from(disarmed(text, "all", letter)));
  const report = (await copy.scan((each) => rearmed(each, letter))).get(path);
  if (!report) throw new ScanFailure(`The scanner gave no report on ${path}.`);
  return report.findings.map(readRawFinding);
}
