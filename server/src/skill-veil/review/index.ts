// Reviewing and auditing suppressions.

export { changeOfAction } from "./action-change";
export { patchLinesOf, type TextComparison } from "./comparison";
export {
  addingCommitsFor,
  effectOf,
  entryKinds,
  expiringWithin,
  inventoryOf,
  inventorySummary,
  type EntryKind,
  type InventoryItem,
} from "./inventory";
export { acceptPending, pendingOf, type PendingFindings } from "./pending";
export { addedSince } from "./edited";
export type { EditedFinding } from "./edited-findings";
export { formerEntryOf } from "./former-entries";
export type { Loosening, NewlyHidden } from "./loosening";
export { newHostsOf, type NewHost } from "./new-hosts";
export { likenessOf, precedentOf } from "./precedents";
export { changesOutline, failingOutline, caveatsOutline, entriesOutline, type ReviewRow } from "./outline";
export {
  gravestOf,
  hidesUnknown,
  isHarmless,
  outcomeOf,
  reachesFurther,
  reviewOf,
  reviewSummary,
  type Review,
} from "./review";
export { changeSinceAccepted, type ChangeSinceAccepted } from "./since-accepted";
export { gravestAmong, movesInWords, withoutSecretsOf } from "./wording";
