// Which files an agent loads, and which of them the scanner reads.

export { agentFilesAt } from "./agent-files";
export { stampOf } from "./content";
export { mostSweptScripts } from "./sweep";
export { isTarget } from "./targets";
export { isRepositoryData, isSkillFile } from "./listing";
