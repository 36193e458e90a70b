// Which project answers for a folder.

export { answeringRoot, innerRootsOf, usesScanner } from "./project-files";
export { keptReport, partialReport } from "./reports";
export { packName, rulePackDigestAt, rulePackFoldersAt } from "./rule-packs";
