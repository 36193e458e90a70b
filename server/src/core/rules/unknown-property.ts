import { hash } from "node:crypto";
import { childSchema, keyLikelyMeant, type Schema } from "../../schema/schema";
import type { Validated } from "../../schema/validate";
import { quote } from "../../base/quote";
import { parses, type Path } from "../../syntax/tree";
import { renameTo } from "../fixes";
import type { Problem, Rule } from "../rule";

export const unknownProperty: Rule = {
  code: "unknown-property",
  severity: "warning",
  what: "Reports a likely misspelling of a key, where the schema allows extra keys.",
  why: "The consumer skips a key that it does not know, so the value is lost without a word.",
  example: `
--- machines.json
{ "a.mch": { "sha512": "${"0".repeat(128)}", "formalism": "CLASSICALB", "gathered-predicates": [
  { "predicate": "true", "results": {}, "sha512": "${hash("sha512", "true")}",
    "probCLI": { "version": "1.9.0" } }] } }
    ^^^^^^^^^ unknown-property`,
  check: { document: misspellingsIn },
};

function misspellingsIn({ document, value, schema, lenient }: Validated): Problem[] {
  const found: Problem[] = [];
  if (lenient && parses(document)) visit(value, schema, [], found);
  return found;
}

function visit(value: unknown, schema: Schema, path: (string | number)[], found: Problem[]): void {
  if (typeof value !== "object" || value === null) return;
  const isList = Array.isArray(value);
  for (const key in value) {
    const step = isList ? Number(key) : key;
    const inner = childSchema(schema, step);
    if (inner?.type === "object" || inner?.items?.type === "object") {
      path.push(step);
      visit((value as Record<string, unknown>)[key], inner, path, found);
      path.pop();
    } else if (!inner && !isList && key !== "$schema") {
      const meant = keyLikelyMeant(key, value, schema);
      // A misspelt required key is a schema violation already.
      if (meant && !schema.required?.includes(meant)) found.push(problemOf([...path, key], key, meant));
    }
  }
}

function problemOf(path: Path, key: string, meant: string): Problem {
  return {
    at: path,
    part: "key",
    message: `The key ${quote(key)} is ignored. Did you mean "${meant}"?`,
    fixes: () => [renameTo(path, meant)],
  };
}
