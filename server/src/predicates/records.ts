// The typed view of one record, which exists only while it is looked at.
import { validate, type Validated } from "../schema/validate";
import { recordOf, stringOf, type Document } from "../syntax/tree";
import { databaseSchema, entrySchema, listKey, type HeaderFacts } from "./database";

export interface SolverResult {
  readonly backend: string;
  readonly answer?: string;
  /** Null where the file says so, as a migrated one does for a timeout. */
  readonly timeNs?: number | null;
  readonly timeoutNs?: number;
}

/** What an entry says, whether it is JSON or a line of a dump. */
export interface EntryFacts {
  readonly predicate?: string;
  /** The predicate exactly as `JSON.stringify` would write it. Only some readers give it. */
  readonly predicateJson?: string;
  readonly sha512?: string;
  /** The build of probcli. */
  readonly version?: string;
  readonly results: readonly SolverResult[];
}

export interface EntryRecord extends Pick<EntryFacts, "sha512" | "results"> {
  readonly format: "predicate-entry";
  /** The SHA-512 that the predicate really has. */
  readonly digest?: string;
}

/** An entry that is not as NeuroB writes it, and so is held against the schema. */
export interface UnusualEntry extends Validated {
  readonly format: "unusual-entry";
}

export interface HeaderRecord extends Validated, HeaderFacts {
  readonly format: "predicate-machine";
}

export function validateEntry(document: Document): UnusualEntry {
  const { schema, value, violations } = validate(document, entrySchema);
  return { format: "unusual-entry", lenient: true, document, schema, value, violations };
}

export function factsOf(entry: unknown): EntryFacts {
  const { predicate, sha512, probcli, results } = recordOf(entry);
  const { version, revision } = recordOf(probcli);
  return {
    predicate: stringOf(predicate),
    sha512: stringOf(sha512),
    version: buildName(stringOf(version), stringOf(revision)),
    results: Object.entries(recordOf(results)).map(([backend, value]) => {
      const { answer, "time-in-ns": time, "timeout-in-ns": timeout } = recordOf(value);
      return {
        backend,
        answer: stringOf(answer),
        timeNs: time === null ? null : whole(time),
        timeoutNs: whole(timeout),
      };
    }),
  };
}

/** Nightly builds share their version, so the revision is part of the name. */
export function buildName(version: string | undefined, revision: string | undefined): string | undefined {
  return revision ? `${version ?? "unknown"} (${revision.slice(0, 10)})` : version;
}

export function validateHeader(document: Document, facts: HeaderFacts): HeaderRecord {
  return { ...validate(document, databaseSchema), ...facts, format: "predicate-machine", lenient: true };
}

export function headerFactsOf(document: Document, path: string): HeaderFacts {
  const fields = recordOf(recordOf(document.value)[path]);
  const keys = Object.keys(fields);
  const afterList = keys.includes(listKey) ? keys.slice(keys.indexOf(listKey)) : [];
  return {
    path,
    sha512: stringOf(fields.sha512),
    formalism: stringOf(fields.formalism),
    lateKey: afterList.find((key) => key === "sha512" || key === "formalism"),
  };
}

export function isSha512(text: string): boolean {
  return text.length === 128 && !/[^0-9a-f]/i.test(text);
}

/** NeuroB reads a time into a Java `long`. */
function whole(value: unknown): number | undefined {
  return typeof value === "number" && Number.isInteger(value) && value >= 0 && value <= 2 ** 63 ? value : undefined;
}
