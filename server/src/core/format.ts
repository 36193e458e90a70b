// What a format is: how its files are recognised and read, and what the editor can ask of them.

import type { Completion, Hover } from "../schema/offers";
import type { SourceFile } from "../syntax/source";
import type { Span, TextEdit } from "../syntax/text";
import type { Recognition } from "./recognize";
import type {
  Action,
  FileEdit,
  FileLink,
  InlayHint,
  Lens,
  Location,
  Occurrence,
  OutlineItem,
  Refusal,
} from "./results";
import type { CheckedPart } from "./rule";
import type { Snapshot } from "./snapshot";
import type { Steps } from "../base/steps";

/** What each format reads its files into, by the format's name. Each domain adds its own. */
export interface Subjects {
  unreadable: Unreadable;
}

export type FormatName = Exclude<keyof Subjects, "unreadable">;
/** A file of ours, read and ready for questions. */
export type Subject = Subjects[keyof Subjects];

export interface Unreadable {
  readonly format: "unreadable";
  readonly file: SourceFile;
  readonly cause: string;
}

export interface Format<S extends Subject = Subject> extends Features<S> {
  readonly name: FormatName;
  readonly recognition: Recognition;
  readonly sizeLimit: number;
  /** Set where the program that consumes the file rejects UTF-16. It is that program's name, for the message. */
  readonly utf8OnlyFor?: string;
  /** No other file's results depend on these, so a closed one is not kept. */
  readonly standsAlone?: boolean;
  /** Set where its reader takes the text a slice at a time. A larger file then never becomes one string. */
  readonly pagedAbove?: number;
  /** The editor's language for these files. Without one, they stay JSON or YAML. */
  readonly language?: string;
  /** A reader that may take long gives steps. `previous` is the file as it was last read. */
  read(file: SourceFile, previous: S | undefined, snapshot: Snapshot): S | Steps<S>;
  /** Parts that the rules have checked already, while they were read. */
  checkedParts?(subject: S): Iterable<CheckedPart>;
}

export interface FormatOptions {
  readonly tabSize: number;
  readonly insertSpaces: boolean;
}

interface Features<S> {
  complete?(subject: S, snapshot: Snapshot, offset: number): Completion[] | Promise<Completion[]>;
  /** The same from the text alone, so that the list need not wait until an edit is read. Undefined where it must. */
  completeUnread?(file: SourceFile, snapshot: Snapshot, offset: number): Promise<Completion[]> | undefined;
  hover?(subject: S, snapshot: Snapshot, offset: number): Hover | undefined;
  outline?(subject: S): OutlineItem[];
  links?(subject: S, snapshot: Snapshot): FileLink[];
  lenses?(subject: S, snapshot: Snapshot): Lens[];
  hints?(subject: S, range: Span, snapshot: Snapshot): InlayHint[];
  /** What can be done in a span without a diagnostic to fix. */
  actions?(subject: S, snapshot: Snapshot, span: Span): Action[];
  format?(subject: S, options: FormatOptions, range?: Span): TextEdit[] | Refusal;
  /** Sorts the keys of every object. */
  sort?(subject: S): readonly TextEdit[] | Refusal;
  /** The places in the same file that use the name at the offset. */
  occurrences?(subject: S, offset: number): Occurrence[];
  /** In other files. */
  references?(subject: S, snapshot: Snapshot, offset: number): Location[];
  rename?(subject: S, offset: number, name: string): FileEdit | Refusal;
}

export function formatNamed(snapshot: Snapshot, name: string | undefined): Format | undefined {
  return snapshot.formats.find((format) => format.name === name);
}
