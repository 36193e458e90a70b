// Checks one file, or mends it if asked to.

import { diagnose, diagnoseSubject } from "../core/diagnostics";
import type { Unreadable } from "../core/format";
import { formatAt, subjectAt } from "../core/identify";
import { boundaryOf, rootOf } from "../core/projects";
import { interrupted, unload } from "../core/read";
import { safeEditOf } from "../core/actions";
import type { Snapshot } from "../core/snapshot";
import { awaited, type Steps } from "../base/steps";
import { staysWithin } from "../host/paths";
import { causeOf } from "../host/read";
import { writeEdits } from "../host/write";
import { rowsOf, type Row } from "./rows";
import { shown } from "./targets";

export interface CheckOptions {
  readonly fix: boolean;
  readonly excerpts: boolean;
}

export interface FileResult {
  readonly path: string;
  readonly rows: readonly Row[];
  /** The file was written, and has yet to be checked. */
  readonly fixed: boolean;
  readonly notFixed?: string;
}

export function* checkFile(snapshot: Snapshot, path: string, options: CheckOptions): Steps<FileResult> {
  const format = formatAt(snapshot, path);
  const boundary = boundaryOf(snapshot, rootOf(snapshot, path));
  const diagnostics = yield* awaited(() => diagnose(snapshot, path));
  const file = diagnostics.length > 0 ? (subjectAt(snapshot, path)?.file ?? snapshot.read(path)) : undefined;
  unload(snapshot, format, path);
  if (!file) return { path, rows: [], fixed: false };
  // A report's or a source's lines hold matched text, and a link can lead anywhere. Any can be a secret.
  const excerpts = options.excerpts && (format?.name ?? "report") !== "report" && staysWithin(boundary, path);
  const result = (notFixed?: string): FileResult => ({
    path,
    rows: rowsOf(file, diagnostics, excerpts),
    fixed: false,
    notFixed,
  });
  try {
    const edit = options.fix && safeEditOf(file, diagnostics);
    if (!edit) return result();
    try {
      writeEdits(snapshot, [edit]);
    } catch (error) {
      return result(`${shown(path)} was not fixed: ${causeOf(error)}.`);
    }
  } catch (error) {
    if (!format?.standsAlone) throw error;
    return resultOfUnreadable(snapshot, interrupted(file, error));
  }
  return { path, rows: [], fixed: true };
}

export function resultOfUnreadable(snapshot: Snapshot, subject: Unreadable): FileResult {
  return {
    path: subject.file.path,
    rows: rowsOf(subject.file, diagnoseSubject(snapshot, subject), false),
    fixed: false,
  };
}
