// What a review compares, and what it finds.

import type { Location } from "../../core/results";
import { unread, type SourceFile } from "../../syntax/source";
import type { RecommendedAction } from "../files/finding";
import type { AuditedFinding } from "../verdicts/audit";
import type { TextComparison } from "./comparison";

/** One change that lets more pass than the base did. */
export interface Loosening {
  /** An entry's kind, a key of plumbline.json, "edited", "rulePack", "unscanned", "profile", "project" or "gitignore". */
  readonly kind: string;
  readonly message: string;
  readonly reason?: string;
  /** It is new and names one rule in one file, so the findings that it hides say all there is to say. */
  readonly isPinpointed?: boolean;
  /** It is about one rule, so the findings that it hides show how grave any others would be. */
  readonly isOfOneRule?: boolean;
  readonly findings: NewlyHidden[];
  readonly location: () => Location;
  /** For new text, the entry or directive that hides it. */
  readonly oldEntry?: () => Location;
}

export interface NewlyHidden extends AuditedFinding {
  /** Where it is not hidden but downgraded, the action that it had. */
  readonly formerAction?: RecommendedAction;
  /** The text that is new to the entry, where the entry was written for other text. */
  readonly comparison?: TextComparison;
}

/** A change that is not about one entry. It starts without findings. */
export function wideChange(kind: string, message: string, location: () => Location): Loosening {
  return { kind, message, findings: [], location };
}

/** For a change that has no line, such as a removal. The file need not exist. */
export function startOf(path: string, file: SourceFile = unread(path, "It does not exist.")): Location {
  return { file, span: { start: 0, end: 0 } };
}
