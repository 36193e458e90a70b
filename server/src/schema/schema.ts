// The part of JSON Schema that the files in schemas/ use, and ways to walk it.
import { distance } from "fastest-levenshtein";
import type { Path } from "../syntax/tree";

export interface Schema {
  readonly description?: string;
  readonly type?: string | readonly string[];
  /** Null is read as "absent". */
  readonly nullable?: boolean;
  readonly const?: string;
  readonly enum?: readonly string[];
  readonly enumDescriptions?: readonly string[];
  readonly pattern?: string;
  /** Only date-time. */
  readonly format?: string;
  readonly patternErrorMessage?: string;
  readonly minimum?: number;
  readonly maximum?: number;
  readonly required?: readonly string[];
  readonly properties?: Readonly<Record<string, Schema>>;
  readonly additionalProperties?: Schema | boolean;
  readonly propertyNames?: { readonly enum: readonly string[] };
  /** Where a repeated key is no error, what the keys stand for. */
  readonly lastKeyWins?: string;
  /** The value may hold a credential, so no message repeats it. */
  readonly secret?: boolean;
  readonly items?: Schema;
  readonly defaultSnippets?: readonly { readonly label: string; readonly body: unknown }[];
}

export function childSchema(schema: Schema | undefined, step: string | number): Schema | undefined {
  if (typeof step === "number") return schema?.items;
  if (schema?.properties && Object.hasOwn(schema.properties, step)) return schema.properties[step];
  return typeof schema?.additionalProperties === "object" ? schema.additionalProperties : undefined;
}

export function schemaAt(schema: Schema, path: Path): Schema | undefined {
  return path.reduce<Schema | undefined>(childSchema, schema);
}

/** All the values that a schema allows, where they are few. */
export function fixedValues(schema: Schema | undefined): readonly (string | boolean)[] {
  if (schema?.const !== undefined) return [schema.const];
  return schema?.enum ?? (schema?.type === "boolean" ? [true, false] : []);
}

export function meaningOf(schema: Schema | undefined, value: unknown): string | undefined {
  return schema?.enumDescriptions?.[schema.enum?.indexOf(value as string) ?? -1];
}

/** The one candidate that a word most likely misspells. */
export function likelyMeant(
  word: string,
  candidates: Iterable<string>,
  tolerance = word.length < 5 ? 0 : word.length < 8 ? 1 : 2,
): string | undefined {
  const typed = fold(word);
  let best: { candidate?: string; cost: number } = { cost: tolerance + 1 };
  for (const candidate of candidates) {
    const known = fold(candidate);
    if (Math.abs(known.length - typed.length) > Math.min(best.cost, tolerance)) continue;
    const edits = distance(typed, known);
    const cost = edits === 2 && isTransposed(typed, known) ? 0.5 : edits;
    if (cost < best.cost && Math.floor(cost) <= tolerance) best = { candidate, cost };
    else if (cost === best.cost) best = { cost };
  }
  return best.candidate;
}

/** The absent key that an unknown key of the object probably stands for. */
export function keyLikelyMeant(key: string, object: object, schema: Schema): string | undefined {
  const absent = Object.keys(schema.properties ?? {}).filter((known) => !Object.hasOwn(object, known));
  const typed = fold(key);
  // A required key has to be somewhere, so a looser likeness will do.
  const missing = absent.filter((known) => schema.required?.includes(known));
  const longer = absent.filter(
    (known) => typed.length > 3 && (fold(known).startsWith(typed) || fold(known).endsWith(typed)),
  );
  // A short key with another initial is more often a word of its own, as "url" beside "purl".
  const alike = absent.filter((known) => typed.length > 2 && fold(known)[0] === typed[0]);
  const meant = likelyMeant(key, absent) ?? likelyMeant(key, alike, 1);
  return meant ?? (longer.length === 1 ? longer[0] : likelyMeant(key, missing, Math.round(typed.length / 3)));
}

function fold(word: string): string {
  return word.toLowerCase().replace(/[-_ ]/g, "");
}

function isTransposed(a: string, b: string): boolean {
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  return a.slice(0, at) + a.charAt(at + 1) + a.charAt(at) + a.slice(at + 2) === b;
}
