// The messages behind the Scan and Choose Report commands. The client asks only in a trusted workspace.

export interface ScanAnswer {
  /** The project folder's URI. */
  root: string;
  /** Why the scan failed. The last report then stays. */
  failure?: string;
  /** The scanner ran to its end. A change that touches no target needs no run. */
  hasRun?: boolean;
  warnings: readonly string[];
  /** The new report, where the project is set to use others. */
  unusedReport?: string;
}

declare module "." {
  interface Requests {
    /** Scans the project that holds a file or folder. */
    "plumbline/scan": [{ uri: string; program: string }, ScanAnswer];
    /**
     * Scans the targets that read these files or folders, in the projects that have been scanned before. In a folder
     * that was opened, these are the ones that no scan covers.
     */
    "plumbline/rescan": [{ edited: string[]; moved: string[]; opened: string[]; program: string }, ScanAnswer[]];
    /** The reports of the project that holds a file or folder. */
    "plumbline/reports": [{ uri: string }, { root: string; reports: { uri: string; name: string }[] }];
    /** Uses this report alone, or without one, what the command would use. */
    "plumbline/useReport": [{ root: string; report?: string }, null];
  }
}
