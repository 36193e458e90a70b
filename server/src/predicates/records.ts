// The typed view of one record, which exists only while it is looked at.
import { hash } from "node:crypto";
import { validate, type Validated } from "../schema/validate";
import { recordOf, stringOf, type Document } from "../syntax/tree";
import { databaseSchema, entrySchema, listKey } from "./database";

export interface SolverResult {
  readonly backend: string;
  readonly answer?: string;
  /** Null where the file says so, as a migrated one does for a timeout. */
  readonly timeNs?: number | null;
  readonly timeoutNs?: number;
}

export interface EntryRecord extends Validated {
  readonly format: "predicate-entry";
  readonly sha512?: string;
  readonly digest?: string;
  readonly results: readonly SolverResult[];
}

export interface HeaderRecord extends Validated {
  readonly format: "predicate-machine";
  readonly path: string;
  readonly sha512?: string;
  readonly formalism?: string;
  readonly lateKey?: string;
}

export function readEntry(document: Document): EntryRecord {
  const { schema, value, violations } = validate(document, entrySchema);
  const { predicate, sha512 } = recordOf(value);
  const digest = typeof predicate === "string" ? hash("sha512", predicate, "hex") : undefined;
  return {
    format: "predicate-entry",
    lenient: true,
    document,
    schema,
    value,
    violations,
    sha512: stringOf(sha512),
    digest,
    results: resultsOf(value),
  };
}

export function readHeader(document: Document, path: string): HeaderRecord {
  const fields = recordOf(recordOf(document.value)[path]);
  const keys = Object.keys(fields);
  const afterList = keys.includes(listKey) ? keys.slice(keys.indexOf(listKey)) : [];
  return {
    ...validate(document, databaseSchema),
    format: "predicate-machine",
    lenient: true,
    path,
    sha512: stringOf(fields.sha512),
    formalism: stringOf(fields.formalism),
    lateKey: afterList.find((key) => key === "sha512" || key === "formalism"),
  };
}

export function resultsOf(entry: unknown): SolverResult[] {
  const byBackend = recordOf(recordOf(entry).results);
  const results: SolverResult[] = [];
  for (const backend in byBackend) {
    const result = recordOf(byBackend[backend]);
    results.push({
      backend,
      answer: stringOf(result.answer),
      timeNs: result["time-in-ns"] === null ? null : whole(result["time-in-ns"]),
      timeoutNs: whole(result["timeout-in-ns"]),
    });
  }
  return results;
}

/** NeuroB drops a result without a time, so that one contradicts nothing. */
export function contradictionIn(results: readonly SolverResult[]): { valid: string[]; invalid: string[] } | undefined {
  const says = (answer: string) => (result: SolverResult) =>
    result.answer === answer && typeof result.timeNs === "number";
  if (!results.some(says("INVALID")) || !results.some(says("VALID"))) return undefined;
  const saying = (answer: string): string[] => results.filter(says(answer)).map(({ backend }) => backend);
  return { valid: saying("VALID"), invalid: saying("INVALID") };
}

export function isSha512(text: string): boolean {
  return text.length === 128 && !/[^0-9a-f]/i.test(text);
}

function whole(value: unknown): number | undefined {
  return Number.isInteger(value) ? (value as number) : undefined;
}
