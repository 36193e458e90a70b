// Predicate databases: what the rest of the server may use.

export { formatDuration } from "./duration";
export { databaseFormat } from "./format";
export * as predicateRules from "./rules";
export { statisticsOf } from "./statistics";
export { answerOrder, type Statistics } from "./view-data";
