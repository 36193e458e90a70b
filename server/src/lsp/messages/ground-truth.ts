// The messages behind the views of ground truth.

import type { CallPaths } from "../../ground-truth/view-data";

declare module "./index" {
  interface Requests {
    "plumbline/callPaths": [{ uri: string }, CallPaths | null];
  }
}
