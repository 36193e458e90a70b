// What the analysis returns. Positions are offsets.

import type { Change } from "../syntax/change";
import type { Region } from "../syntax/region";
import type { SourceFile } from "../syntax/source";
import type { Span, TextEdit } from "../syntax/text";
import type { Severity } from "./config";

export interface Location {
  readonly file: SourceFile;
  readonly span: Span;
}

export interface FileEdit {
  /** On disk, the result gets this file's encoding. */
  readonly file: SourceFile;
  readonly edits: readonly TextEdit[];
  /** The file does not exist yet. */
  readonly create?: boolean;
}

export interface Action {
  readonly title: string;
  readonly safe?: boolean;
  /** How many values or entries it changes, if more than one. */
  readonly size?: number;
  /** It is for all that is selected, and is listed before the fixes of single problems. */
  readonly isBulk?: boolean;
  edit(): FileEdit | Refusal;
}

export type SafeFix =
  | { readonly region: Region; readonly changes: readonly Change[] }
  /** For a file that has no values to change. A byte-order mark is no part of the text, so no edit can remove it. */
  | { readonly edits: readonly TextEdit[]; readonly dropsMark?: boolean };

export interface Refusal {
  readonly refusal: string;
}

/** Spans are looked up on request, because most of 100,000 diagnostics are never shown. */
export interface Diagnostic {
  /** "plumbline", or the tool whose finding it is. */
  readonly source: string;
  readonly code: string;
  readonly severity: Severity;
  readonly message: string;
  readonly unnecessary?: boolean;
  /** How many places it stands for, where one cause is reported once. */
  readonly count?: number;
  /** A finding that its tool has been told to accept. */
  readonly suppressed?: boolean;
  span(): Span;
  related(): (Location & { readonly message: string })[];
  fixes(): Action[];
  safeFixes?(): SafeFix[];
}

export interface OutlineItem {
  readonly name: string;
  readonly detail?: string;
  readonly kind: "group" | "object" | "function" | "event" | "file" | "value";
  readonly span: Span;
  /** Must lie within `span`. */
  readonly nameSpan: Span;
  readonly children?: readonly OutlineItem[];
}

export interface InlayHint {
  readonly offset: number;
  readonly text: string;
}

export interface FileLink {
  readonly span: Span;
  readonly target: string;
}

export interface Occurrence {
  readonly id: string;
  /** Between the quotes. */
  readonly span: Span;
  readonly declares: boolean;
}

export interface Lens {
  readonly span: Span;
  readonly title: string;
  readonly hasReferences: boolean;
}
