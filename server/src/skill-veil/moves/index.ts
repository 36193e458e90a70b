// Which entries have lost their finding.

export { driftedFrom } from "./drift";
