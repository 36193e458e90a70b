// The messages behind the tree of findings and the status item.

import type { Location } from "vscode-languageserver";

export type FindingGroup = "active" | "silenced" | "waived" | "baselined" | "unplaced";

export interface ProjectOverview {
  /** The project folder's URI. */
  root: string;
  name: string;
  /** Newest first. Without one, the counts mean "unknown". */
  reports: { name: string; timestamp: number }[];
  /** Unplaced findings are also counted by their state. */
  counts: Record<FindingGroup, number>;
  /** Why the counts may not be the scanner's, such as a file that it will reject. */
  warnings: string[];
  /** How many targets no report covers. */
  unscanned: number;
  reportsDiffer: boolean;
}

export interface FindingItem {
  ruleId: string;
  severity: string;
  message: string;
  /** In the source file, or in the report for an unplaced finding. */
  location: Location;
}

declare module "./index" {
  interface Notifications {
    /** Lists the projects that have a report or a suppression file. */
    "plumbline/overview": ProjectOverview[];
  }
  interface Requests {
    /** `path` is relative to the project, or the report's own spelling for unplaced findings. */
    "plumbline/findingFiles": [{ root: string; group: FindingGroup }, { path: string; count: number }[]];
    "plumbline/findings": [{ root: string; group: FindingGroup; path: string }, FindingItem[]];
  }
}
