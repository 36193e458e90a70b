// What a rule is, and what it reports.

import type { Validated } from "../schema/validate";
import type { Change } from "../syntax/change";
import type { Place, Region } from "../syntax/region";
import type { SourceFile } from "../syntax/source";
import type { TextEdit } from "../syntax/text";
import type { SyntaxFault } from "../syntax/tree";
import type { Severity } from "./config";
import type { Subjects } from "./format";
import type { Action, SafeFix } from "./results";
import type { Snapshot } from "./snapshot";

export interface Fix {
  readonly title: string;
  /** Only a safe fix is applied in bulk: one that cannot change what is suppressed or claimed. */
  readonly safety: "safe" | "review";
  /** They apply to the document that the problem is in. */
  readonly changes: readonly Change[];
}

/** A fix for text that has no values to change, or for many places at once. */
export type Rewrite = Omit<Action, "edit"> & { edits: () => TextEdit[] };

export interface Problem extends Place {
  readonly message: string;
  /** Set where this case is less severe than the rule's default. */
  readonly severity?: Severity;
  /** Fades the text, like dead code. */
  readonly unnecessary?: boolean;
  /** In the problem's own document, unless a region is named. */
  readonly related?: readonly (Place & { readonly message: string })[];
  readonly fixes?: () => readonly Fix[];
  readonly rewrites?: () => Rewrite[];
  /** Set where this one problem is reported for all places in the file that have the same cause. */
  readonly count?: number;
  /** For all of those places at once. */
  readonly safeFixes?: () => SafeFix[];
}

export interface RuleProblem {
  /** Undefined where the problem says that a rule failed. */
  readonly rule?: Rule;
  readonly problem: Problem;
}

export interface CheckedPart {
  readonly region: Region;
  readonly problems: readonly RuleProblem[];
}

/** Any file, whether or not it has a format of ours. */
export interface AnyFile {
  readonly format: "any";
  readonly file: SourceFile;
}

export interface RecordFile {
  readonly file: SourceFile;
  /** The first syntax error. No record after it is read. */
  readonly fault: SyntaxFault | undefined;
}

/** The records that a large file is checked by, one at a time. Each domain adds its own. */
// eslint-disable-next-line @typescript-eslint/no-empty-object-type
export interface RecordSubjects {}

/** By format. A record's problems are kept across edits, so they depend on the record alone and must not hold on to it. */
export type Checks = {
  readonly [F in keyof Subjects]?: (subject: Subjects[F], snapshot: Snapshot) => Iterable<Problem>;
} & { readonly [F in keyof RecordSubjects]?: (subject: RecordSubjects[F]) => Iterable<Problem> } & {
  /** For every file or record that has a document and no check of its own. */
  readonly document?: (subject: Validated) => Iterable<Problem>;
  /** For every file that is read record by record, and has no check of its own. */
  readonly records?: (subject: RecordFile) => Iterable<Problem>;
  readonly any?: (subject: AnyFile, snapshot: Snapshot) => Iterable<Problem>;
};

export interface Rule {
  readonly code: string;
  readonly severity: Severity;
  readonly what: string;
  readonly why: string;
  /** What the rule's safe fixes mend, in words for the docs. A bulk fix skips rules without this. */
  readonly safelyFixes?: string;
  /** The cause is the program that wrote the file, so it shows in every record and in every file of that program. */
  readonly isHabit?: boolean;
  /** Files under "--- name" lines, with carets and the code under each diagnostic. Tests run it. */
  readonly example: string;
  readonly check: Checks;
}
