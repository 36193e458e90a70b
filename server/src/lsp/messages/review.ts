// The messages behind the view of all suppressions, and the view of those that have changed.

import type { Location } from "vscode-languageserver";
import type { TriageOutcome } from "./triage";

export type ReviewView = "entries" | "changes";

/** All its text is plain. */
export interface ReviewItem {
  label: string;
  description?: string;
  tooltip?: string;
  /** A codicon's name. */
  icon?: string;
  location?: Location;
  /** Absent where it has no children. */
  isExpanded?: boolean;
}

export interface RevisionChoice {
  revision: string;
  description: string;
}

/** The findings of a change that fail the gate. The digest stands for them as they were shown. */
export interface Acceptable {
  count: number;
  digest: string;
}

declare module "." {
  interface Notifications {
    /** Sent for a view that is followed, whenever its content may have changed. */
    "plumbline/reviewSummary": { view: ReviewView; summary: string; acceptable?: Acceptable };
  }
  interface Requests {
    /** These two run git, so the client must not ask in a workspace that is not trusted. */
    "plumbline/revisions": [{ uri: string }, { choices: RevisionChoice[] } | { failure: string }];
    "plumbline/followChanges": [{ uri: string; revision: string }, { failure?: string }];
    "plumbline/acceptChange": [{ digest: string; reason: string }, TriageOutcome];
    "plumbline/followEntries": [Record<string, never>, null];
    "plumbline/unfollow": [{ view: ReviewView }, null];
    /** The children of an item, which `path` names by its index on each level. */
    "plumbline/reviewItems": [{ view: ReviewView; path: number[] }, ReviewItem[]];
  }
}
