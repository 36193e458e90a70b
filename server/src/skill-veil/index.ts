// The scanner's reports and suppressions: what the rest of the server may use, from the lowest layer up.

export { scannerDomain } from "./domain";

export * from "./files";
export * from "./agent-files";
export * from "./project";
export * from "./findings";
export * from "./verdicts";
export * from "./moves";
export * from "./edits";
export * from "./review";
export * from "./scan";
export * from "./editor";
