// Has the rules check each record while a database is read. After an edit, only the records that it touched.

import { hash } from "node:crypto";
import { problemsIn } from "../core/diagnostics";
import type { CheckedPart, RuleProblem } from "../core/rule";
import type { Snapshot } from "../core/snapshot";
import type { Steps } from "../base/steps";
import { unchangedBetween, type SourceFile } from "../syntax/source";
import type { Database, DatabaseFormatName } from "./database";
import { readers } from "./entries";
import type { Inspector } from "./read";
import { validateHeader } from "./records";
import { regionOf } from "./regions";

const none: readonly RuleProblem[] = [];

export interface CheckedDatabase<Name extends DatabaseFormatName = DatabaseFormatName> extends Database {
  readonly format: Name;
  /** An earlier reading that got further. Starting from one that a stray quote cut short would make mending it slow. */
  readonly furthest?: Database;
}

export function* checkDatabase<Name extends DatabaseFormatName>(
  format: Name,
  file: SourceFile,
  previous: CheckedDatabase | undefined,
  snapshot: Snapshot,
): Steps<CheckedDatabase<Name>> {
  const base = previous?.furthest ?? previous;
  const unchanged = base && unchangedBetween(base.file, file);
  const earlier = unchanged && { database: base, unchanged };
  const database = yield* readers[format](file, checker(snapshot, format), earlier);
  return { ...database, format, furthest: earlier && unread(earlier.database) < unread(database) ? base : undefined };
}

export function* recordsWithProblems({ file, machines, machineStarts }: Database): Generator<CheckedPart> {
  for (const [machineIndex, machine] of machines.entries()) {
    const placed = { machine, start: machineStarts[machineIndex] ?? 0 };
    const { header, entries } = machine;
    if (header.remarks.length > 0) yield { problems: header.remarks, region: regionOf(file, placed) };
    for (let index = 0, entry; (entry = entries[index]); index++)
      if (entry.remarks.length > 0) yield { problems: entry.remarks, region: regionOf(file, placed, index) };
  }
}

function checker(snapshot: Snapshot, format: DatabaseFormatName): Inspector {
  return {
    header: (facts, document) => problemsIn(snapshot, validateHeader(document, facts)),
    entry({ predicate, sha512, results }, length, doubt) {
      const digest = predicate === undefined ? undefined : hash("sha512", predicate, "hex");
      // A dump has no hashes, and does not write the answers and null times that its lines stand for.
      const own =
        format === "pdump" ? none : problemsIn(snapshot, { format: "predicate-entry", sha512, digest, results });
      // The copy drops the room that a growing array reserves.
      const remarks = doubt ? [...problemsIn(snapshot, doubt), ...own] : own.length > 0 ? own.slice() : own;
      return { length, textKey: digest ? keyOf(digest) : NaN, remarks };
    },
  };
}

/** In two parts, because `parseInt` is slow past 32 bits. */
function keyOf(digest: string): number {
  return parseInt(digest.slice(0, 6), 16) * 2 ** 28 + parseInt(digest.slice(6, 13), 16);
}

function unread({ fault, file }: Database): number {
  return fault ? file.text.length - fault.start : 0;
}
