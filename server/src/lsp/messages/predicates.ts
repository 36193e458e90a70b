// The messages behind the statistics view, and the commands on databases.

import type { Location, Position, WorkDoneProgressParams } from "vscode-languageserver";
import type { ShownEntry } from "../../predicates";
import type { EntryKey, StatisticsView, ViewChoices } from "../../predicates/view-data";

/** Files or folders, and what the user has chosen to see of them. */
export interface StatisticsSource extends ViewChoices {
  uris: string[];
  against?: string[];
}

export interface ReadableEntry extends Pick<ShownEntry, "key" | "text" | "language"> {
  location: Location;
}

/** Asked by the server, with a `FixPreview`. The answer says whether to apply the fixes. */
export const confirmFixes = "plumbline/confirmFixes";

export interface FixPreview {
  label: string;
  files: FilePreview[];
}

export interface FilePreview {
  name: string;
  staysUnsaved: boolean;
  dropsMark: boolean;
  changes: (Position & Record<"before" | "removed" | "inserted" | "after", string>)[];
}

declare module "." {
  interface Requests {
    /** With progress and cancellation. The server follows the latest answer until it is told to stop. */
    "plumbline/statistics": [StatisticsSource & WorkDoneProgressParams, StatisticsView];
    "plumbline/stopStatistics": [object, null];
    /** Publishes the diagnostics of a database of any size, with progress and cancellation. */
    "plumbline/checkFromDisk": [{ uri: string } & WorkDoneProgressParams, { summary: string }];
    /** Null where there is no such entry, and "unknown" while its file does not parse. */
    "plumbline/entry": [{ key: EntryKey } | { uri: string; position: Position }, ReadableEntry | "unknown" | null];
  }

  interface Notifications {
    /** The latest statistics would now come out differently. */
    "plumbline/statisticsChanged": object;
    /** The file of the latest entry has changed, or is gone. */
    "plumbline/entryChanged": object;
  }
}
