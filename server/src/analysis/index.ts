// The one way into the analysis, for the language server, the command line and the tests.
export { severities, type Severity } from "../formats/config";
export type { Steps } from "../formats/predicates/read";
export { asUnreadable, formatOf, readFile, sarifRefusal, sizeLimitOf, type ParsedFile } from "../formats/read";
export {
  dataFileName,
  formatByName,
  glanceLength,
  looksLikeSarif,
  mayBeOurs,
  recognitionLength,
  recognize,
  type Format,
} from "../formats/recognize";
export { findingSeverities, type FindingSeverity } from "../formats/skill-veil/finding";
export type { ReportFile } from "../formats/skill-veil/report";
export { usualTermInDays } from "../formats/skill-veil/timestamp";
export { ruleGroups, rules } from "../rules";
export { remembered } from "../syntax/groups";
export { LineIndex, linesOf } from "../syntax/lines";
export { count, oneLine, printable } from "../syntax/quote";
export { limits, megabyte, pastSizeLimit, type Encoding, type SourceFile } from "../syntax/source";
export { spliced } from "../syntax/spliced-text";
export {
  applyEdits,
  compareTexts,
  covers,
  lastAtOrBefore,
  touches,
  type Lines,
  type Position,
  type Span,
  type Text,
  type TextEdit,
  type Unchanged,
} from "../syntax/text";
export type { Audit } from "../workspace/audit";
export type { Disk } from "../workspace/disk";
export { folderOf, foldersUpTo, isInside, isInsideAny, relativeTo, resolveFrom } from "../workspace/local-paths";
export { locate } from "../workspace/locate";
export { stateOfMachines } from "../workspace/machine-file";
export { sameItems } from "../workspace/memo";
export { filesNamedBy, isReadable, type Project } from "../workspace/project";
export { Snapshot } from "../workspace/snapshot";
export { checkDatabase, mostImportant, notice, ruleDiagnostics } from "./diagnostics";
export { formatDuration } from "./duration";
export { complete, foldsOf, formatted, isJson, linksOf, outlineOf } from "./features";
export { callPathsOf } from "./ground-truth/call-paths";
export { occurrencesAt, renameSymbol } from "./ground-truth/symbols";
export { fieldHover } from "./hover";
export { inputsOf, nextChangeOfTime } from "./inputs";
export { timeHints } from "./predicates/features";
export { StatisticsTally } from "./predicates/statistics";
export type * from "./results";
export { safeEdits } from "./safe-fixes";
export type { CheckedDatabase, Subject } from "./subject";
export { isSuppressionFile, locationOf, reasonOf, suppressorsOf } from "./suppressions/entries";
export { findingsHiddenAt, lensesOf } from "./suppressions/entry-features";
export { editsForRenamings } from "./suppressions/file-rename";
export { findingActions, waive } from "./suppressions/finding-actions";
export { findingHover } from "./suppressions/finding-hover";
export {
  findingDiagnostics,
  judge,
  labelsOf,
  levelOf,
  messageOf,
  scanAdvice,
  whereIs,
  type Judged,
} from "./suppressions/findings";
export {
  caveatsOf,
  countsOf,
  findingsByFile,
  reportsInUse,
  scanArgumentOf,
  usesScanner,
  type Caveat,
} from "./suppressions/overview";
export * from "./view-data";
export { warmUp } from "./warm-up";
export { recognizeAgain } from "../formats/recognize-again";
