// What a rule is, and what it reports.
import type { Config, Severity } from "../formats/config";
import type { GroundTruth } from "../formats/ground-truth/read";
import type { Database } from "../formats/predicates/database";
import type { EntryRecord, ShellRecord } from "../formats/predicates/records";
import type { Unreadable } from "../formats/read";
import type { Baseline } from "../formats/skill-veil/baseline";
import type { ReportFile } from "../formats/skill-veil/report";
import type { SelectorFile } from "../formats/skill-veil/selector-file";
import type { Change } from "../syntax/change";
import type { Place } from "../syntax/region";
import type { SourceFile } from "../syntax/source";
import type { Snapshot } from "../workspace/snapshot";

export interface Fix {
  readonly title: string;
  /** Only a safe fix is applied in bulk: one that cannot change what is suppressed or claimed. */
  readonly safety: "safe" | "review";
  /** To the document that the problem is in. */
  readonly changes: readonly Change[];
}

export interface Problem extends Place {
  readonly message: string;
  /** Where this case weighs less than the rule's default. */
  readonly severity?: Severity;
  /** Fades the text, like dead code. */
  readonly unnecessary?: boolean;
  /** In the problem's own document, unless a region is named. */
  readonly related?: readonly (Place & { readonly message: string })[];
  readonly fixes?: () => readonly Fix[];
}

/** A file that a report covers. */
export interface ScannedFile {
  readonly format: "scanned";
  readonly file: SourceFile;
}

interface FileSubjects {
  "ground-truth": GroundTruth;
  predicates: Database;
  waivers: SelectorFile;
  policy: SelectorFile;
  baseline: Baseline;
  report: ReportFile;
  config: Config;
  unreadable: Unreadable;
  scanned: ScannedFile;
}

interface RecordSubjects {
  "predicate-entry": EntryRecord;
  "predicate-machine": ShellRecord;
}

export type FileSubject = FileSubjects[keyof FileSubjects];
export type RecordSubject = RecordSubjects[keyof RecordSubjects];

/** A record's problems are kept across edits, so they depend on the record alone and must not hold on to it. */
export type Checks = {
  readonly [F in keyof FileSubjects]?: (subject: FileSubjects[F], snapshot: Snapshot) => Iterable<Problem>;
} & { readonly [F in keyof RecordSubjects]?: (subject: RecordSubjects[F]) => Iterable<Problem> };

export interface Rule {
  readonly code: string;
  readonly severity: Severity;
  readonly what: string;
  readonly why: string;
  /** What a bulk fix mends. It skips the rules that do not say. */
  readonly safelyFixes?: string;
  /** Files under "--- name" lines, with carets and the code under each diagnostic. Tests run it. */
  readonly example: string;
  readonly check: Checks;
}
