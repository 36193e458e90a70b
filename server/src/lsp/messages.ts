// What the VS Code client and the server say to each other beyond the standard protocol.
import type { Location, Position, WorkDoneProgressParams } from "vscode-languageserver";
import type { CallPaths, SourceLink, Statistics } from "../analysis/view-data";

export const ownLanguages = { predicates: "neurob-predicates", json: "plumbline-json" } as const;

export interface InitializationOptions {
  /** The client shows our JSON files in `ownLanguages`, and wants the notifications below. */
  companion?: boolean;
}

export type FindingGroup = "active" | "waived" | "baselined" | "unplaced";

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
}

export interface DocumentInfo {
  uri: string;
  version: number;
  /** The language that suits the document, where it is one of our JSON files. */
  language?: (typeof ownLanguages)[keyof typeof ownLanguages];
  format?: string;
  /** End-of-line labels of suppressed findings, as plain text, at most one a line. */
  labels: { line: number; text: string }[];
}

export interface FindingItem {
  ruleId: string;
  severity: string;
  message: string;
  /** In the source file, or in the report for an unplaced finding. */
  location: Location;
}

export interface ScanPlan {
  root: string;
  /** The scanner's path argument, to be used from the project folder. */
  path: string;
  /** Whether a report covers the file that was asked about. */
  coversFile: boolean;
}

/** Sent by the server. */
export interface Notifications {
  /** Lists the projects that have a report or a suppression file. */
  "plumbline/overview": ProjectOverview[];
  "plumbline/documentInfo": DocumentInfo;
}

/** Sent by the client, as [parameters, result]. */
export interface Requests {
  /** `path` is relative to the project, or the report's own spelling for unplaced findings. */
  "plumbline/findingFiles": [{ root: string; group: FindingGroup }, { path: string; count: number }[]];
  "plumbline/findings": [{ root: string; group: FindingGroup; path: string }, FindingItem[]];
  "plumbline/callPaths": [{ uri: string }, CallPaths | null];
  /** Over files or folders, with progress and cancellation. */
  "plumbline/statistics": [{ uris: string[] } & WorkDoneProgressParams, Statistics];
  /** Publishes the diagnostics of a database of any size, with progress and cancellation. */
  "plumbline/checkFromDisk": [{ uri: string } & WorkDoneProgressParams, { summary: string }];
  "plumbline/locate": [SourceLink, Location | null];
  /** For the project that holds a file or folder. */
  "plumbline/scanPlan": [{ uri: string }, ScanPlan];
  /** Adds a report outside the project to it. One that cannot be read is refused, and changes nothing. */
  "plumbline/useReport": [{ root: string; report: string }, { refusal?: string }];
}

/** Commands that the server executes. A client may step in to offer a better interface. */
export const commands = { waive: "plumbline.waive", showHidden: "plumbline.showHidden" } as const;

export interface WaiveArguments {
  uri: string;
  fingerprint: string;
  ruleId: string;
  /** The server asks for one where the client has not. */
  reason?: string;
  /** Days until the waiver expires: 90 if absent, never if null. */
  days?: number | null;
}

/** The findings are the references of the entry at this position. */
export interface ShowHiddenArguments {
  uri: string;
  position: Position;
}

export const usualReasons = ["False positive", "Reviewed, and the risk is accepted", "A fix is planned"];

/** VS Code turns [text](target) in a notification into a link, which can run a command. */
export function withoutLinks(message: string): string {
  return message.replaceAll("](", "] (");
}
