// What the client and the views of ground truth are given. Browser code shares this file.

import type { SourceLink } from "../core/source-link";

/** What a quick fix writes as `differsFromGraph`. VS Code selects it, so that typing replaces it. */
export const firstReasonToDiffer = "The sample is right: see the reasoning.";

export interface CallPathNode {
  /** The symbol id, unique in the graph. */
  id: string;
  /** The display name, or the id where there is none. */
  label: string;
  /** Set on entry points: the phase, or "" while it is missing. */
  phase?: string;
  /** Set on targets. `state` is a lattice code such as "CR", or "?" while it is invalid. */
  target?: { state: string; stateName: string; reachable: boolean | null; steps: { id: string; link: SourceLink }[] };
  link: SourceLink;
}

export interface CallPaths {
  title: string;
  nodes: CallPathNode[];
  /** Each pair of neighbours on some path, once. `targets` lists the targets whose paths use it. */
  edges: { from: string; to: string; targets: string[] }[];
  /** The text that speaks of one target: its declaration, or a gate decision on it. */
  places: { target: string; start: number; end: number }[];
  /** Why the drawing may be incomplete. */
  notice?: string;
}

export interface CallPathsInView extends CallPaths {
  /** The target under the editor's cursor. */
  current?: string;
}

/** Positive means reachable. */
export interface Rated {
  truePositives: number;
  falsePositives: number;
  falseNegatives: number;
  trueNegatives: number;
  unknown: number;
  /** A rate is null where nothing counts towards it. */
  precision: number | null;
  recall: number | null;
}

export interface ScoredTarget {
  file: string;
  line: number;
  column: number;
  language: string;
  symbolId: string;
  name: string;
  state: string | null;
  link: SourceLink;
}

export interface ScoreMiss extends ScoredTarget {
  kind: "falsePositive" | "falseNegative";
  /** Why a false negative is one, where the graph lacks more than a call. */
  reason?: string;
  /** The graph's path to a false positive, or the sample's to a false negative. A long one loses its middle. */
  path: ScoreStep[];
}

export interface ScoreStep {
  id: string;
  name: string;
  /** What the graph lacks of this step. */
  lacks?: "symbol" | "call";
  /** How many steps before this one were left out. */
  skipped?: number;
}

/** A sample or a folder of them, and the folder of an analyser's graphs. */
export interface ScoreSource {
  uri: string;
  graphs?: string;
}

export type ScoreAction = "choose graphs" | "own graphs" | "refresh";

export interface Score {
  /** Absent where each sample's own graph is scored. */
  graphsFolder?: string;
  samples: number;
  /** How many of them have a graph that could be read. */
  graphs: number;
  total: Rated;
  languages: (Rated & { name: string })[];
  misses: ScoreMiss[];
  unknowns: (ScoredTarget & { reason: string })[];
  states: { name: string; meaning: string; targets: number }[];
  buckets: Score["states"];
  /** The files that could not be read, and why. */
  omissions: string[];
  /** Where a sample's graph was looked for in vain, or has none of its symbols. */
  notes: string[];
}

/** The columns of a score's table, for the command and the view alike. */
export const scoreColumns: readonly { heading: string; short: string; of(rated: Rated): string }[] = [
  countColumn("True positives", "TP", "truePositives"),
  countColumn("False positives", "FP", "falsePositives"),
  countColumn("False negatives", "FN", "falseNegatives"),
  countColumn("True negatives", "TN", "trueNegatives"),
  countColumn("Unknown", "Unknown", "unknown"),
  { heading: "Precision", short: "Precision", of: ({ precision }) => percentage(precision) },
  { heading: "Recall", short: "Recall", of: ({ recall }) => percentage(recall) },
];

export function scoredTargets({ truePositives, falsePositives, falseNegatives, trueNegatives }: Rated): number {
  return truePositives + falsePositives + falseNegatives + trueNegatives;
}

/** Rounded down, so that 100% means no miss. */
export function percentage(rate: number | null): string {
  return rate === null ? "n/a" : `${(Math.floor(rate * 1000 + 1e-9) / 10).toFixed(1)}%`;
}

function countColumn(
  heading: string,
  short: string,
  key: Exclude<keyof Rated, "precision" | "recall">,
): (typeof scoreColumns)[number] {
  return { heading, short, of: (rated) => rated[key].toLocaleString("en-US") };
}
