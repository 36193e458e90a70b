// Reviewing and auditing suppressions.

export { changeOfAction } from "./action-change";
export { effectOf, entryKinds, inventoryOf, inventorySummary, type EntryKind, type InventoryItem } from "./inventory";
export type { Base, Loosening, NewlyHidden } from "./loosening";
export { hidesUnknown, outcomeOf, reachesFurther, reviewOf, reviewSummary } from "./review";
export { withoutSecretsOf } from "./wording";
export { changesOutline, doubtsOutline, entriesOutline, type Twig } from "./outline";
