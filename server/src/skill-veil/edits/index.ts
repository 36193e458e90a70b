// Changes to suppression files.

export { extentOf, remarksOn, suppress, type Addition, type Destination } from "./additions";
export { pairOf, repair, summaryOfRepair, type RepairNote, type RepairOptions } from "./repair";
