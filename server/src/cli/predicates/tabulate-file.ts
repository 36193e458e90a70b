// Reads one file for stats and predicates. It goes past the snapshot, because a command needs no cache of the file.

import { isFailure, type Failure } from "../../core/host";
import { dataFileName, recognitionLength, recognize } from "../../core/recognize";
import type { Snapshot } from "../../core/snapshot";
import type { Steps } from "../../base/steps";
import { nodeHost } from "../../host/node";
import { readInto } from "../../host/paged-text";
import { databaseFormat, dumpFormat, tableOf, type ResultTable } from "../../predicates";

export interface Tabulated {
  readonly path: string;
  /** Undefined for a file that is no database. */
  readonly table?: ResultTable;
  /** For a data file that could not be opened, so that nobody knows what it holds. */
  readonly unopened?: Failure;
}

/** A thread tabulates one file at a time. */
let room: Buffer | undefined;

export function* tabulateFile(_: Snapshot, path: string): Steps<Tabulated> {
  // Most of a small data file is needed to recognise it or to tabulate it, so it is read just once.
  const isData = dataFileName.test(path);
  const whole = isData ? readInto((room ??= Buffer.allocUnsafe(recognitionLength)), path) : undefined;
  const text = whole?.text ?? nodeHost.peek(path);
  if (!recognize([dumpFormat, databaseFormat], path, isFailure(text) ? "" : text))
    return { path, unopened: isData && isFailure(text) ? text : undefined };
  const file = whole ?? nodeHost.read(path, databaseFormat.sizeLimit, databaseFormat.pagedAbove);
  return { path, table: yield* tableOf(file) };
}
