// The messages behind the statistics view.

import type { WorkDoneProgressParams } from "vscode-languageserver";
import type { Statistics } from "../../predicates/view-data";

declare module "./index" {
  interface Requests {
    /** Over files or folders, with progress and cancellation. */
    "plumbline/statistics": [{ uris: string[] } & WorkDoneProgressParams, Statistics];
    /** Publishes the diagnostics of a database of any size, with progress and cancellation. */
    "plumbline/checkFromDisk": [{ uri: string } & WorkDoneProgressParams, { summary: string }];
  }
}
