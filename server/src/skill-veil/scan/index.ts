// What to scan, and the report that a scan keeps.

export { disarmed, expiredDirectivesIn, rearmed, silencedWhole, unusedLetter } from "./disarm";
export { everyInputOf, planScan, type ScanPlan, type ScanTask } from "./plan";
export * from "./raw-report";
export { mayHaveReadings, readingsOf, withReading, type OtherReading } from "./readings";
export { PathSelection } from "./selection";
export { scopeOfChange, settingsAmong } from "./change-scope";
export { spellingOf, type Spelling } from "./spelling";
