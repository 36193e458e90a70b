// The shape of scan-runner/trial-scan.ts.

import type { Finding } from "../files/finding";

export type TrialScanner = (
  texts: readonly { readonly path: string; readonly text: string }[],
) => Promise<readonly (readonly Pick<Finding, "ruleId" | "matchValue">[])[] | { readonly failure: string }>;
