import { writeFileSync } from "node:fs";
import { format, resolveConfig } from "prettier";
import configSchema from "../schemas/config.schema.json";
import { rules } from "../server/src/analysis";
import { renderRuleReference } from "./rule-reference";

writeFileSync("docs/rules.md", renderRuleReference());

const filepath = "schemas/config.schema.json";
configSchema.properties.rules.propertyNames.enum = rules.map(({ code }) => code).sort();
void resolveConfig(filepath)
  .then((options) => format(JSON.stringify(configSchema, null, 2), { ...options, filepath }))
  .then((text) => writeFileSync(filepath, text));
