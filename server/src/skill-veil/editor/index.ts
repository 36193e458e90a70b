// What the editor shows of findings.

export { countRepairable, openLensTitles } from "./entry-features";
export { suppressIn } from "./finding-actions";
export { levelOf, messageOf, silencerOf } from "./findings";
export { groupSizesOf, treeOf, type Branch } from "./tree";
