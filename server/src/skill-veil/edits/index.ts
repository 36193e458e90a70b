// Changes to suppression files.

export { accept, summaryOfAcceptance, type Accepted, type AcceptRequest } from "./accept";
export { extentOf, remarksOn, suppress, type Addition, type Destination } from "./additions";
export { resolutionsIn } from "./conflicts";
export { pairOf, repair, type RepairOptions } from "./repair";
export { summaryOfRepair, type RepairNote } from "./repair-notes";
