// What completion and hover give. Positions are offsets.

import type { Span, TextEdit } from "../syntax/text";
import type { Path } from "../syntax/tree";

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
  /** The list was cut, so typing on must ask again. */
  readonly isPartOfMore?: boolean;
  readonly filterText?: string;
  readonly sortText?: string;
  /** Made along with it, outside `span`. */
  readonly otherEdits?: readonly TextEdit[];
  /** Plain text. */
  readonly detail?: string;
  readonly documentation?: string;
}

/** A value that the workspace offers for a field, before it is spelled in JSON or YAML. */
export interface Suggestion extends Pick<Completion, "kind" | "isPartOfMore" | "detail" | "filterText"> {
  readonly value: string;
}

export type Suggest = (path: Path, typed: string) => Suggestion[];
