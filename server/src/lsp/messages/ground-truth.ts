// The messages behind the views of ground truth.

import type { CallPaths, Score, ScoreSource } from "../../ground-truth/view-data";

declare module "." {
  interface Requests {
    "plumbline/callPaths": [{ uri: string }, CallPaths | null];
    /** With `afresh`, the server first looks at the disk, and does not wait for its watches. */
    "plumbline/score": [ScoreSource & { afresh?: boolean }, Score];
  }
  interface Notifications {
    /** The disk has changed since a score was last asked for. */
    "plumbline/scoreChanged": Record<string, never>;
  }
}
