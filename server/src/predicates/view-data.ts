// What the statistics view draws. Browser code shares this file.

import type { SourceLink } from "../core/source-link";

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
