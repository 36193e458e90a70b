// The messages behind waiving in bulk, repairing, and renames.

import type { FileRename, Location } from "vscode-languageserver";
import type { TreeAddress } from "./findings";

export interface TriageRequest {
  /** With the findings that each stood for when the user chose it. */
  rows: (TreeAddress & { count: number; digest: string })[];
  into: "waivers" | "baseline";
  reason: string;
  /** Until the waivers expire. */
  days?: number | null;
}

export interface TriageOutcome {
  message: string;
  /** Something was left undone, or more was hidden than was chosen. */
  needsAttention: boolean;
  /** The first thing that was changed. */
  location?: Location;
}

/** How many renamings the server follows, and the client keeps for the next start. */
export const mostRenamings = 500;

declare module "." {
  interface Requests {
    "plumbline/triage": [TriageRequest, TriageOutcome];
    /** For the project around a file or folder. */
    "plumbline/repair": [{ uri: string }, TriageOutcome];
    /** Those of earlier sessions, oldest first. */
    "plumbline/restoreRenamings": [{ files: FileRename[] }, null];
  }
}
