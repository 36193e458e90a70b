// The messages behind the Scan command.

export interface ScanPlan {
  root: string;
  /** The scanner's path argument, to be used from the project folder. */
  path: string;
  /** Whether a report covers the file that was asked about. */
  coversFile: boolean;
}

declare module "./index" {
  interface Requests {
    /** For the project that holds a file or folder. */
    "plumbline/scanPlan": [{ uri: string }, ScanPlan];
    /** Adds a report outside the project to it. One that cannot be read is refused, and changes nothing. */
    "plumbline/useReport": [{ root: string; report: string }, { refusal?: string }];
  }
}
