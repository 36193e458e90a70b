// Reports placed on local files.

export type { PlacedFinding } from "./evidence";
export { evidenceInBrief, evidenceLinks } from "./match-links";
export { unseenSilencingWarning } from "./silenced";
export { distanceToSecret, isDataFlow, isFlowOfSecret, nearestSecret, secretsIn } from "./secrets";
export { locate, occurrencesOf, whereIs } from "./locate";
export { scanArgumentOf } from "./scan-argument";
export { whyUnscannable, type Account } from "./unscanned";
