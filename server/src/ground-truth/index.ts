// Reachability ground truth: what the rest of the server may use.

export { callPathsOf } from "./call-paths";
export { differencesBetween } from "./differences";
export { groundTruthFormat } from "./format";
export { formatsRead } from "./graph/files";
export { hasNamesakeFormat, namesakeRefusal } from "./namesake-format";
export * as groundTruthRules from "./rules";
export { scoreOf, withoutCopiesIn } from "./score";
