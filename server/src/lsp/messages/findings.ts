// The messages behind the tree of findings and the status item.

import type { Location } from "vscode-languageserver";

export type FindingGroup = "failing" | "active" | "silenced" | "waived" | "baselined" | "unplaced";
export type TreeGrouping = "skill" | "file" | "rule" | "severity";

export interface ProjectOverview {
  /** The project folder's URI. */
  root: string;
  name: string;
  /** Newest first. Without one, the counts mean "unknown". */
  reports: { name: string; timestamp: number }[];
  /** Unplaced findings are also counted by their state. */
  counts: Record<Exclude<FindingGroup, "failing">, number>;
  /** The same, with each finding in one group only. What fails the gate is in no other. */
  listed: Record<FindingGroup, number>;
  /** Of the groups whose findings can be waived or baselined, as in `TreeRow`. */
  digests: Partial<Record<FindingGroup, string>>;
  /** The severity from which a finding fails the gate. */
  threshold: string;
  /** Why the counts may not be the scanner's, such as a file that it will reject. */
  warnings: string[];
  /** The agent files that no report covers as they are now. */
  unscanned: Listing<[name: string, uri: string]>;
  /** How many entries have lost a finding that has moved or changed. */
  repairable: number;
  /** How many of the project's files are no agent files. */
  otherFiles: number;
  /** The URIs of its waivers, baseline and policy. */
  entryFiles: string[];
  reportsDiffer: boolean;
}

/** A row of the tree, as the keys that lead to it from its group. */
export interface TreeAddress {
  root: string;
  group: FindingGroup;
  by: TreeGrouping;
  keys: string[];
}

export interface TreeRow {
  key: string;
  kind: "group" | "skill" | "folder" | "file" | "rule" | "severity" | "finding";
  /** Of a finding, its rule's id. */
  label: string;
  /** How many findings it stands for, exactly which, and the worst severity among them. */
  count: number;
  digest: string;
  severity: string;
  /** What the scanner says it has found. Of a finding, and of a rule where that holds for all its findings. */
  found?: string;
  /** The scanner's verdict, where all of the row's findings are in one skill, and how many of them it leaves out. */
  verdict?: { name: string; leavesOut: number };
  /** Of a finding: its diagnostic's text, what matched, and where it is. An unplaced one has no file. */
  message?: string;
  matched?: string;
  file?: string;
  location?: Location;
}

/** A long list is cut. */
export interface Listing<Item> {
  items: Item[];
  total: number;
}

declare module "." {
  interface Notifications {
    /** Lists the projects that have a report or a suppression file. */
    "plumbline/overview": ProjectOverview[];
    /** An answer to `treeRows` is no longer true. */
    "plumbline/rowsChanged": Record<string, never>;
  }
  interface Requests {
    "plumbline/treeRows": [TreeAddress, Listing<TreeRow>];
  }
}
