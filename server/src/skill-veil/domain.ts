// The scanner's domain, as the core sees it.

import type { Domain } from "../core/domain";
import { findingFixes } from "./editor/finding-actions";
import { findingHover } from "./editor/finding-hover";
import { findingDiagnostics } from "./editor/findings";
import { labelsOf } from "./editor/labels";
import { editsForRenamings } from "./edits/file-rename";
import { filesNamedBy, readSettings } from "./files/settings";
import { silencedFiles } from "./findings/silenced";
import { scannerFormats } from "./formats";
import { certainMoves } from "./moves/certain-renames";
import * as rules from "./rules";
import { filesWithActiveFindings } from "./verdicts/by-file";

export const scannerDomain: Domain = {
  title: "Waivers, baselines and reports",
  formats: scannerFormats,
  rules: Object.values(rules),
  projectFolder: ".skill-veil",
  outputFolders: ["artifacts"],
  readSettings,
  filesNamedBy,
  certainMoves,
  otherFilesToCheck: (snapshot) => silencedFiles(snapshot).keys(),
  findings: findingDiagnostics,
  filesWithFindings: filesWithActiveFindings,
  hover: findingHover,
  actions: findingFixes,
  labels: labelsOf,
  editsForRenamings,
};
