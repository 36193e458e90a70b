// Entries joined with findings, and the gate.

export { findingStates, type AuditedFinding } from "./audit";
export { caveatsOf, countsOf, reportsInUse, type Caveat } from "./caveats";
export { suppressorsOf } from "./entry-findings";
export { passesFilter, type FindingFilter } from "./filter";
export { addedParts } from "./added-parts";
export { endingSoon, Gate, gateFailures, type GateFailure } from "./gate";
export { gravityOf, isPartOfVerdict, rankOfVerdict, skillOf, skillsOf, type Skill } from "./skills";
export { editorThresholdOf, profileThresholds, usualThreshold, type ThresholdRequest } from "./threshold";
export { projectAround, projectAt, projectBehind, scannerProjects, type Project } from "./project";
export { repeatsAmong } from "./nested";
