// Asks the scanner what it would find if a file had another text.

import { relativeTo } from "../core/paths";
import type { Snapshot } from "../core/snapshot";
import { awaited } from "../core/steps";
import { projectAround, type TrialScanner } from "../skill-veil";
import { scanTexts } from "./scan-texts";
import { ScanFailure, type ScannerChoice } from "./scanner";
import { inSlices } from "../host/slices";

export function trialScannerOf(snapshot: Snapshot, choice: ScannerChoice): TrialScanner {
  return async (texts) => {
    const [first] = texts;
    if (!first) return [];
    const project = await inSlices(awaited(() => projectAround(snapshot, first.path)));
    const spelled = texts.map(({ path, text }) => ({ path: `./${relativeTo(project.root, path)}`, text }));
    try {
      return await scanTexts(spelled, choice, project);
    } catch (error) {
      if (error instanceof ScanFailure) return { failure: error.message };
      throw error;
    }
  };
}
