// Result sets and statistics of texts, without a disk.
import { readTable, statisticsOf as statisticsOfSet } from "../../server/src/predicates";
import { atOnce, root, Workspace, type Files } from "./fixture";

export function setOf(files: Files) {
  const { snapshot } = new Workspace(files);
  return {
    snapshot,
    base: root,
    tables: Object.keys(files).map((name) => atOnce(readTable(snapshot, `${root}/${name}`))),
  };
}

export function statisticsOf(...texts: string[]) {
  return atOnce(statisticsOfSet(setOf(Object.fromEntries(texts.map((text, index) => [`${index}.json`, text])))));
}
