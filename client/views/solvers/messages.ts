// What the statistics view and its panel say to each other.

import type { EntryKey, StatisticsView, ViewChoices } from "../../../server/src/predicates/view-data";

export interface ShownStatistics extends StatisticsView {
  /** Set where these are earlier figures: the files that have broken since. */
  outdatedBy?: string[];
}

export type StatisticsAction =
  | { type: "choose"; choices: ViewChoices }
  | { type: "close list" | "compare" | "stop comparing" }
  | { type: "open"; key: EntryKey }
  | { type: "save"; name: "cactus" | "scatter"; svg: string };
