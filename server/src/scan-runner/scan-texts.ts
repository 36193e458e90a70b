// Asks the scanner about texts that need not be on disk, such as the lines that a change adds.

import { nameOf } from "../core/paths";
import { disarmed, isTarget, readRawFinding, rearmed, unusedLetter, type Finding, type Project } from "../skill-veil";
import { layoutOfReference, layoutOfTargets, PrivateCopy } from "./private-copy";
import { Content } from "./parcel";
import { ScanPool } from "./scan-pool";
import { ScanFailure, Scanner, type ScannerChoice } from "./scanner";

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
  project: Project,
): Promise<Finding[][]> {
  if (texts.length === 0) return [];
  return Scanner.during(project, choice, (scanner) => {
    const pool = new ScanPool(scanner, choice.onProgress);
    return Promise.all(texts.map((each) => scanText(pool, each)));
  });
}

async function scanText(pool: ScanPool, { path, text }: TextToScan): Promise<Finding[]> {
  const asTarget = isTarget(`/${path}`);
  const layout = asTarget ? layoutOfTargets(path, "/") : layoutOfReference(path, "/");
  const letter = unusedLetter([text]);
  const content = Content.of(Buffer.from(disarmed(text, "all", letter)));
  const copy = new PrivateCopy(pool, layout, new Map([[layout.referenced?.name ?? nameOf(path), content]]));
  const report = (await copy.scan((each) => rearmed(each, letter))).get(path);
  if (!report) throw new ScanFailure(`The scanner gave no report on ${path}.`);
  return report.findings.map(readRawFinding);
}
