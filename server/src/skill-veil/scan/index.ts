// What to scan, and the report that a scan keeps.

export { disarmed, rearmed, silencedWhole, unusedLetter } from "./disarm";
export { everyInputOf, planScan, type ScanPlan, type ScanTask } from "./plan";
export * from "./raw-report";
export { reusableReport, reuseOf } from "./reuse";
export { firstProjectWideChange, PathSelection } from "./selection";
export { spellingOf, type Spelling } from "./spelling";
