import { fixedValues, schemaAt, type Schema } from "../../schema/schema";
import type { Validated, Violation } from "../../schema/validate";
import type { Change } from "../../syntax/change";
import { listOf, quote } from "../../base/quote";
import { isScalar, type Value } from "../../syntax/spelling";
import { parses, recordOf, valueAt, type Path } from "../../syntax/tree";
import { changeTo, fixOf, renameTo } from "../fixes";
import type { Fix, Problem, Rule } from "../rule";

export const schemaViolation: Rule = {
  code: "schema-violation",
  severity: "error",
  what: "Reports what the format's schema forbids: a wrong type or value, a missing key, or a key that is not allowed.",
  why: "The file's consumer rejects the file, or silently drops the record.",
  safelyFixes: "the letter case of a value, and quotes around a number or boolean, in ground truth and databases",
  example: `
--- .skill-veil/policy.yaml
overrides:
  - rule_id: SKILL_REMOTE_EXEC
    action: Block
            ^^^^^ schema-violation
    reason: Never acceptable here`,
  check: { document: problemsOf },
};

function problemsOf(validated: Validated): Problem[] {
  const { document, violations } = validated;
  // Text with a syntax error is not validated, because its recovered values are only a guess.
  return parses(document) ? violations.map((violation) => problemOf(violation, validated)) : [];
}

function problemOf(
  { path, part, message, likelyKey, likelyValue, missingKeys }: Violation,
  { schema, value, lenient, likelyValueAt = () => undefined }: Validated,
): Problem {
  const whenCertain = lenient ? "safe" : "review";
  // A record's problems are kept, and must not hold on to its value.
  const present = missingKeys ? Object.keys(recordOf(valueAt(value, path))) : [];
  const fixes = (): Fix[] => {
    const inner = schemaAt(schema, path) ?? {};
    if (missingKeys) return additions(path, inner, missingKeys, present, likelyValueAt);
    if (likelyKey) return [renameTo(path, likelyKey)];
    if (likelyValue) return [changeTo(path, likelyValue.value, likelyValue.certain ? whenCertain : "review")];
    // No value is guessed for a free-text field, because it would overwrite what the author wrote.
    const guess = inner.type === "string" && !inner.enum ? undefined : likelyValueAt(path);
    return guess !== undefined && isScalar(guess) ? [changeTo(path, guess)] : [];
  };
  return { at: path, part, message, fixes };
}

function additions(
  path: Path,
  { properties = {} }: Schema,
  missing: readonly string[],
  present: string[],
  likelyValueAt: (path: Path) => Value | undefined,
): Fix[] {
  const order = Object.keys(properties);
  const adding = (key: string, value: Value): Change => {
    const before = order.slice(order.indexOf(key)).find((later) => present.includes(later));
    return { kind: "set", path: [...path, key], value, before };
  };
  const likely = missing.map((key) => likelyValueAt([...path, key]));
  const [only = ""] = missing;
  const choices = (missing.length === 1 ? fixedValues(properties[only]) : []).toSorted(
    (a, b) => Number(b === likely[0]) - Number(a === likely[0]),
  );
  if (choices.length > 0)
    return choices.map((value) => fixOf(`Add "${only}": ${JSON.stringify(value)}`, adding(only, value)));
  const changes = missing.map((key, index) => adding(key, likely[index] ?? blankOf(properties[key])));
  return [fixOf(`Add ${listOf(missing.map(quote), "and")}`, changes)];
}

/** Where nothing suggests a value. It claims nothing, and so may stay marked until the author fills it in. */
function blankOf(schema: Schema | undefined): Value {
  if (schema?.type === "object")
    return Object.fromEntries((schema.required ?? []).map((key) => [key, blankOf(schema.properties?.[key])]));
  return schema?.const ?? (schema?.type === "array" ? [] : schema?.type === "string" ? "" : null);
}
