// The scanner's reports and suppressions: what the rest of the server may use, from the lowest layer up.

export { scannerDomain } from "./domain";
export { aboutCodedRule } from "./files/coded-rules";
export { locationOf, reasonOf, type FiledEntry } from "./files/entries";
export { hasDirectives } from "./files/directives";
export { findingSeverities, type FindingSeverity } from "./files/finding";
export { looksLikeSarif, ownInput, sarifRefusal, skillVerdicts, type FileStamp } from "./files/report";
export { isBuiltInRule } from "./files/thinning";
export {
  expiryAfter,
  formatDate,
  formatTimestamp,
  parseDays,
  parseTimestamp,
  timeLeft,
  usualTermInDays,
} from "./files/timestamp";
export { agentFilesAt } from "./agent-files/agent-files";
export { stampOf } from "./agent-files/content";
export { mostSweptScripts } from "./agent-files/sweep";
export { isTarget } from "./agent-files/targets";
export { isRepositoryData, isSkillFile } from "./agent-files/listing";
export { answeringRoot, innerRootsOf, usesScanner } from "./project/project-files";
export { keptReport, partialReport } from "./project/reports";
export { packName, rulePackDigestAt, rulePackFoldersAt } from "./project/rule-packs";
export type { PlacedFinding } from "./findings/evidence";
export { evidenceInBrief, evidenceLinks } from "./findings/match-links";
export { unseenSilencingWarning } from "./findings/silenced";
export { distanceToSecret, isDataFlow, isFlowOfSecret, nearestSecret, secretsIn } from "./findings/secrets";
export { locate, occurrencesOf, whereIs } from "./findings/locate";
export { whyUnscannable, type Account } from "./findings/unscanned";
export { findingStates, suppressorsOf, type AuditedFinding } from "./verdicts/audit";
export { caveatsOf, countsOf, reportsInUse, type Caveat } from "./verdicts/caveats";
export { passesFilter, type FindingFilter } from "./verdicts/filter";
export { endingSoon, Gate, gateFailures, type GateFailure } from "./verdicts/gate";
export { gravityOf, isPartOfVerdict, rankOfVerdict, skillOf, skillsOf, type Skill } from "./verdicts/skills";
export { editorThresholdOf, profileThresholds, usualThreshold, type ThresholdRequest } from "./verdicts/threshold";
export { projectAround, projectAt, projectBehind, scannerProjects, type Project } from "./verdicts/project";
export { repeatsAmong } from "./verdicts/nested";
export { formerEntryOf } from "./moves/drift";
export { accept, summaryOfAcceptance } from "./edits/accept";
export { extentOf, remarksOn, suppress, type Addition, type Destination } from "./edits/additions";
export { resolutionsIn } from "./edits/conflicts";
export { pairOf, repair, type RepairOptions } from "./edits/repair";
export { summaryOfRepair, type RepairNote } from "./edits/repair-notes";
export { changeOfAction } from "./review/action-change";
export { patchLinesOf, type TextComparison } from "./review/comparison";
export {
  addingCommitsFor,
  effectOf,
  expiringWithin,
  inventoryOf,
  inventorySummary,
  type InventoryItem,
} from "./review/inventory";
export { acceptPending, pendingOf, type PendingFindings } from "./review/pending";
export { addedSince } from "./review/edited";
export type { EditedFinding } from "./review/edited-findings";
export type { Loosening, NewlyHidden } from "./review/loosening";
export { newHostsOf, type NewHost } from "./review/new-hosts";
export { likenessOf, precedentOf } from "./review/precedents";
export { changesOutline, failingOutline, caveatsOutline, entriesOutline, type ReviewRow } from "./review/outline";
export {
  gravestOf,
  hidesUnknown,
  isHarmless,
  outcomeOf,
  reachesFurther,
  reviewOf,
  reviewSummary,
  type Review,
} from "./review/review";
export { changeSinceAccepted, type ChangeSinceAccepted } from "./review/since-accepted";
export { gravestAmong, movesInWords, withoutSecretsOf } from "./review/wording";
export { disarmed, expiredDirectivesIn, rearmed, silencedWhole, unusedLetter } from "./scan/disarm";
export { everyInputOf, planScan, type ScanPlan, type ScanTask } from "./scan/plan";
export * from "./scan/raw-report";
export { mayHaveReadings, readingsOf, withReading, type OtherReading } from "./scan/readings";
export { PathSelection } from "./scan/selection";
export { scopeOfChange, settingsAmong } from "./scan/change-scope";
export { spellingOf, type Spelling } from "./scan/spelling";
export { countRepairable, openLensTitles } from "./editor/entry-features";
export { suppressIn } from "./editor/finding-actions";
export { levelOf, messageOf, silencerOf } from "./editor/findings";
export { groupSizesOf, treeOf, type Branch } from "./editor/tree";
