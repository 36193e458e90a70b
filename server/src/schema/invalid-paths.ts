// Finds the values that break a schema. Generating code for it, as Ajv does, took longer than opening a file.
import { fullFormats } from "ajv-formats/dist/formats";
import { remembered } from "../base/groups";
import { isRecord, type Path } from "../syntax/tree";
import type { Schema } from "./schema";

/** Adds the path of each value at fault, which for a wrong set of keys is their object. `path` is left as it was. */
type ValueCheck = (value: unknown, path: (string | number)[], found: Path[]) => void;
type Test = (value: unknown) => boolean;

const checks = new WeakMap<Schema, ValueCheck>();
const dateTime = fullFormats["date-time"] as { validate(text: string): boolean };
const typeTests: Record<string, Test> = {
  string: (value) => typeof value === "string",
  number: (value) => Number.isFinite(value),
  integer: (value) => Number.isInteger(value),
  boolean: (value) => typeof value === "boolean",
  null: (value) => value === null,
  array: Array.isArray,
  object: isRecord,
};

export function invalidPaths(value: unknown, schema: Schema): Path[] {
  const found: Path[] = [];
  remembered(checks, schema, () => checkOf(schema))(value, [], found);
  return found;
}

function checkOf(schema: Schema): ValueCheck {
  const passes = testOf(schema);
  const item = schema.items && checkOf(schema.items);
  const members = schema.type === "object" ? membersCheckOf(schema) : undefined;
  return (value, path, found) => {
    if (!passes(value)) found.push([...path]);
    else if (members && value !== null) members(value, path, found);
    else if (item && Array.isArray(value)) {
      for (let index = 0; index < value.length; index++) {
        path.push(index);
        item(value[index], path, found);
        path.pop();
      }
    }
  };
}

function membersCheckOf({ properties = {}, required = [], additionalProperties, propertyNames }: Schema): ValueCheck {
  const known = new Map(
    Object.entries(properties).map(([key, inner]) => [key, { check: checkOf(inner), needed: required.includes(key) }]),
  );
  const other = typeof additionalProperties === "object" ? checkOf(additionalProperties) : undefined;
  return (value, path, found) => {
    const object = value as Record<string, unknown>;
    const earlier = found.length;
    let [present, foreign] = [0, false];
    for (const key in object) {
      const member = known.get(key);
      if (member?.needed) present++;
      foreign ||= (!member && additionalProperties === false) || propertyNames?.enum.includes(key) === false;
      path.push(key);
      (member?.check ?? other)?.(object[key], path, found);
      path.pop();
    }
    if (foreign || present < required.length) found.splice(earlier, 0, [...path]);
  };
}

function testOf(schema: Schema): Test {
  const { type = [], nullable, minimum = -Infinity, maximum = Infinity } = schema;
  const types = [type, nullable ? "null" : []].flat().map((name) => typeTests[name] as Test);
  const [only] = types;
  const hasType: Test = only && types.length === 1 ? only : (value) => !only || types.some((test) => test(value));
  const allowed: readonly unknown[] | undefined = schema.const === undefined ? schema.enum : [schema.const];
  const pattern = schema.pattern === undefined ? undefined : new RegExp(schema.pattern, "u");
  if (allowed) return (value) => allowed.includes(value);
  if (pattern) return (value) => hasType(value) && (typeof value !== "string" || pattern.test(value));
  if (schema.format) return (value) => hasType(value) && (typeof value !== "string" || dateTime.validate(value));
  if (minimum === -Infinity && maximum === Infinity) return hasType;
  return (value) => hasType(value) && (typeof value !== "number" || (minimum <= value && value <= maximum));
}
