// The messages behind the Scan and Choose Report commands. The server scans only in a trusted workspace.

/** The section "plumbline.scanner" of the editor's settings, which the server asks for before each scan. */
export interface ScannerSettings {
  path?: string;
  rescanOnSave?: boolean;
}

export interface ScanState {
  /** The project folder's URI. */
  root: string;
  /** How far the scanner has come, from 0 to 1. Absent while it does not run. */
  fraction?: number;
  /** Why a scan failed, until one works. */
  failure?: string;
}

export interface ScanAnswer {
  /** The project folder's URI. */
  root: string;
  /** Why the scan failed. The last report then stays. */
  failure?: string;
  warnings: readonly string[];
  /** The new report, where the project is set to use others. */
  unusedReport?: string;
}

declare module "." {
  interface Notifications {
    "plumbline/scanState": ScanState;
  }

  interface Requests {
    /** Scans the project that holds a file or folder. It takes the place of any scan of it that is under way. */
    "plumbline/scan": [{ uri: string }, ScanAnswer];
    /** Waits for the scans of the project that holds a file or folder, and then scans whatever has changed since. */
    "plumbline/catchUp": [{ uri: string }, ScanAnswer];
    "plumbline/stopScans": [object, null];
    /** The reports of the project that holds a file or folder. */
    "plumbline/reports": [{ uri: string }, { root: string; reports: { uri: string; name: string }[] }];
    /** Uses this report alone, or without one, what the command would use. */
    "plumbline/useReport": [{ root: string; report?: string }, null];
  }
}
