// Reports placed on local files.

export type { PlacedFinding } from "./evidence";
export { evidenceInBrief, evidenceLinks } from "./match-links";
export { unseenSilencingWarning } from "./silenced";
export { flowSourceIn, nearestMention } from "./flow-sources";
export { locate, whereIs } from "./locate";
export { scanArgumentOf } from "./scan-argument";
export { whyUnscannable, type Account } from "./unscanned";
