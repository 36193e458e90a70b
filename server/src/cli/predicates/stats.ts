// plumbline stats

import { groupsOf, matchSets, statisticsOf } from "../../predicates";
import type { EntryGrouping } from "../../predicates/view-data";
import { openOtherSet, openSet, reportOmissions } from "./predicates-input";
import { statisticsFormats } from "./stats-output";
import { print, warn, withProgress } from "../terminal";

export interface StatsArguments {
  readonly format: keyof typeof statisticsFormats;
  readonly by?: EntryGrouping;
  readonly against?: string;
}

export async function stats(written: readonly string[], { format, by, against }: StatsArguments): Promise<number> {
  const other = against === undefined ? undefined : await openOtherSet(against);
  const set = await openSet(written);
  const statistics = await withProgress("Counting", statisticsOf(set));
  const groups = by && (await withProgress("Grouping", groupsOf(set, by)));
  const comparison = other && (await withProgress("Comparing", matchSets(set, other))).comparison;
  await print(statisticsFormats[format]({ statistics, groups, comparison }));
  [...statistics.notes, ...(comparison?.notes ?? [])].forEach(warn);
  return reportOmissions([...statistics.omissions, ...(comparison?.omissions ?? [])], [set, other]);
}
