import { writeFileSync } from "node:fs";
import { renderRuleReference } from "./rule-reference";

writeFileSync("docs/rules.md", renderRuleReference());
