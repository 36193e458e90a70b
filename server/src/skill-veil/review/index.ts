// Reviewing and auditing suppressions.

export { changeOfAction } from "./action-change";
export { patchLinesOf, type TextComparison } from "./comparison";
export type { TrialScanner } from "./trials";
export {
  addingCommitsFor,
  effectOf,
  entryKinds,
  expiringWithin,
  inventoryOf,
  inventorySummary,
  severityOf,
  type EntryKind,
  type InventoryItem,
} from "./inventory";
export { formerEntryOf } from "./former-entries";
export type { EditedFinding, Loosening, NewlyHidden } from "./loosening";
export { movesInWords } from "./move-wording";
export { changesOutline, failingOutline, caveatsOutline, entriesOutline, type ReviewRow } from "./outline";
export {
  draftReviewOf,
  finishReview,
  hidesUnknown,
  outcomeOf,
  reachesFurther,
  reviewSummary,
  type DraftReview,
  type Review,
} from "./review";
export { changeSinceAccepted, type ChangeSinceAccepted } from "./since-accepted";
export { withoutSecretsOf } from "./wording";
export { hunksBetween, overlaps, type TextLine } from "./line-changes";
