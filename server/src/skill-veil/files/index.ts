// What the scanner reads and writes.

export { aboutCodedRule } from "./coded-rules";
export { locationOf, reasonOf, type FiledEntry } from "./entries";
export { hasDirectives } from "./directives";
export { findingSeverities, type Finding, type FindingSeverity } from "./finding";
export { looksLikeSarif, ownInput, sarifRefusal, skillVerdicts, type FileStamp } from "./report";
export { isBuiltInRule } from "./thinning";
export {
  expiryAfter,
  formatDate,
  formatTimestamp,
  parseDays,
  parseTimestamp,
  timeLeft,
  usualTermInDays,
} from "./timestamp";
