// What the two views draw. This file imports nothing, so that browser code can share it.

/** A place that a view can ask the editor to show. */
export interface SourceLink {
  file: string;
  start: number;
  end: number;
}

export interface CallPathNode {
  /** The symbol id, unique in the graph. */
  id: string;
  /** The display name, or the id where there is none. */
  label: string;
  /** Set on entry points: the phase, or "" while it is missing. */
  phase?: string;
  /** Set on targets. `state` is a lattice code such as "CR", or "?" while it is invalid. */
  target?: { state: string; stateName: string; reachable: boolean | null };
  link: SourceLink;
}

export interface CallPaths {
  title: string;
  nodes: CallPathNode[];
  /** Each pair of neighbours on some path, once. `targets` lists the targets whose paths use it. */
  edges: { from: string; to: string; targets: string[] }[];
  /** Why the drawing may be incomplete. */
  notice?: string;
}

export const answerOrder = ["VALID", "INVALID", "SOLVABLE", "UNKNOWN", "TIMEOUT", "ERROR"];

export interface BackendStatistics {
  name: string;
  /** Counts by answer: VALID, INVALID, SOLVABLE, UNKNOWN, TIMEOUT or ERROR. Answers never given are absent. */
  answers: Record<string, number>;
  /** Predicates that no backend answered sooner. */
  fastest: number;
  medianNs: number;
  /** Up to 200 ascending points: `solved` predicates were each solved in at most `ns`. */
  cactus: { solved: number; ns: number }[];
}

export interface Contradiction {
  machine: string;
  predicate: string;
  valid: string[];
  invalid: string[];
  link: SourceLink;
}

export interface Statistics {
  machines: number;
  predicates: number;
  contradictions: number;
  backends: BackendStatistics[];
  /** The first contradictions; `contradictions` counts them all. */
  listedContradictions: Contradiction[];
  /** What the figures leave out, such as files that do not parse. */
  omissions: string[];
}

/** Sent by a view to the extension, which answers "ready" with the view's data. */
export type ViewMessage = { type: "ready" } | { type: "reveal"; link: SourceLink };
