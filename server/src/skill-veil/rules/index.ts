// The rules on the scanner's files.

export { ambiguousBaselineEntry } from "./ambiguous-baseline-entry";
export { baselinePathDrift } from "./baseline-path-drift";
export { baselineTextDrift } from "./baseline-text-drift";
export { blankReason } from "./blank-reason";
export { blanketInlineIgnore } from "./blanket-inline-ignore";
export { duplicateEntry } from "./duplicate-entry";
export { expiredEntry } from "./expired-entry";
export { expiresSoon } from "./expires-soon";
export { globInPath } from "./glob-in-path";
export { invalidExpiry } from "./invalid-expiry";
export { malformedFingerprint } from "./malformed-fingerprint";
export { mislabelledBaselineEntry } from "./mislabelled-baseline-entry";
export { noSelector } from "./no-selector";
export { pathSpansFiles } from "./path-spans-files";
export { reportFiltered } from "./report-filtered";
export { shadowedEntry } from "./shadowed-entry";
export { shortRelativePath } from "./short-relative-path";
export { staleBaselineEntry } from "./stale-baseline-entry";
export { unsortedEntries } from "./unsorted-entries";
export { unusedEntry } from "./unused-entry";
