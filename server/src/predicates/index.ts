// Predicate databases: what the rest of the server may use.

export { databaseFormatNames, isDatabaseFormat } from "./database";
export { formatDuration } from "./duration";
export { factsAt } from "./entries";
export { databaseFormat, dumpFormat } from "./format";
export { matchSets } from "./results/against";
export { hasPredicates, resultOf, rowAt, sizeOf, type EntryRow, type ResultSet } from "./results/rows";
export { lazyContent, selectEntries, type ChosenEntries } from "./results/select";
export { groupsOf, omissionsOf, statisticsOf } from "./results/statistics";
export { readTable, tableOf, textKeyOf, type ResultTable } from "./results/table";
export { statisticsViewOf } from "./results/view";
export * as predicateRules from "./rules";
export { entryAtOffset, entryWithKey, type ShownEntry } from "./show-entry";
