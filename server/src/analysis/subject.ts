// A file of ours, read and ready for questions.
import type { Database } from "../formats/predicates/database";
import type { ParsedFile } from "../formats/read";
import type { Problem, Rule } from "../rules/rule";

export interface Note {
  /** Undefined where the note says that a rule failed. */
  readonly rule?: Rule;
  readonly problem: Problem;
}

export type CheckedDatabase = Database<Note>;
export type Subject = ParsedFile | CheckedDatabase;
