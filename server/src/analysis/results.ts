// The plain data that the analysis returns. Positions are offsets.
import type { Severity } from "../formats/config";
import type { Change } from "../syntax/change";
import type { Region } from "../syntax/region";
import type { SourceFile } from "../syntax/source";
import type { Span, TextEdit } from "../syntax/text";

export interface Location {
  readonly file: SourceFile;
  readonly span: Span;
}

export interface FileEdit {
  readonly file: SourceFile;
  readonly edits: readonly TextEdit[];
  /** The file does not exist yet. */
  readonly create?: boolean;
}

export interface Action {
  readonly title: string;
  readonly safe: boolean;
  /** How many values or entries it changes. */
  readonly size: number;
  edit(): FileEdit | Refusal;
}

export interface SafeFix {
  readonly region: Region;
  readonly changes: readonly Change[];
}

export interface Refusal {
  readonly refusal: string;
}

/** Spans are looked up on request, because most of 100,000 diagnostics are never shown. */
export interface Diagnostic {
  readonly source: "plumbline" | "skill-veil";
  readonly code: string;
  readonly severity: Severity;
  readonly message: string;
  readonly unnecessary?: boolean;
  /** A waived or baselined finding. */
  readonly suppressed?: boolean;
  span(): Span;
  related(): (Location & { readonly message: string })[];
  fixes(): Action[];
  safeFix?(): SafeFix | undefined;
}

export interface Hover {
  readonly span: Span;
  /** Text from a file is escaped in it. */
  readonly markdown: string;
}

export interface Completion {
  readonly label: string;
  readonly kind: "key" | "value" | "snippet" | "symbol" | "file";
  /** What `text` replaces. It lies on one line and covers the cursor. */
  readonly span: Span;
  readonly text: string;
  /** `text` has tab stops. */
  readonly isSnippet?: boolean;
  readonly filterText?: string;
  /** Plain text. */
  readonly detail?: string;
  readonly documentation?: string;
}

export interface OutlineItem {
  readonly name: string;
  readonly detail?: string;
  readonly kind: "group" | "function" | "event" | "file" | "value";
  readonly span: Span;
  /** Within `span`. */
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

/** A value that the workspace offers for a field, before it is spelled in JSON or YAML. */
export interface Suggestion {
  readonly value: string;
  readonly kind: Completion["kind"];
  readonly detail?: string;
  readonly filterText?: string;
}
