// Checks one file, after mending it if asked to.
import { ruleDiagnostics, safeEdits, type Subject } from "../analysis";
import { changedUnderUs, readDatabaseAt } from "../host/databases";
import { staysWithin } from "../host/paths";
import { causeOf } from "../host/read";
import { atOnce } from "../host/slices";
import type { FileStore } from "../host/store";
import { rewrite } from "../host/write";
import { rowsOf, type Row } from "./rows";
import { shown } from "./targets";

export interface CheckOptions {
  readonly fix: boolean;
  readonly excerpts: boolean;
}

export interface FileResult {
  readonly path: string;
  readonly rows: readonly Row[];
  readonly fixed: boolean;
  readonly notFixed?: string;
}

/** One fix can uncover another. */
const mostRounds = 5;

export function checkFile(
  store: FileStore,
  path: string,
  options: CheckOptions,
  onProgress?: (fraction: number) => void,
): FileResult {
  for (let round = 0; ; round++) {
    const subject: Subject = store.files.get(path) ?? atOnce(readDatabaseAt(path), onProgress);
    const snapshot = store.snapshot();
    const diagnostics = ruleDiagnostics(snapshot, subject);
    const boundary = snapshot.boundaryOf(snapshot.projectOf(path).root);
    // A report's lines hold matched text, and a link can lead anywhere. Either can be a secret.
    const excerpts =
      options.excerpts && diagnostics.length > 0 && subject.format !== "report" && staysWithin(boundary, path);
    const result = (notFixed?: string): FileResult => ({
      path,
      rows: rowsOf(subject.file, diagnostics, excerpts),
      fixed: round > 0,
      notFixed,
    });
    try {
      const edits = options.fix && round < mostRounds ? safeEdits(diagnostics) : [];
      if (edits.length === 0) return result();
      try {
        rewrite(subject.file, edits, boundary);
      } catch (error) {
        return result(`${shown(path)} was not fixed: ${causeOf(error)}.`);
      }
    } catch (error) {
      if (subject.format !== "predicates") throw error;
      const unreadable = changedUnderUs(path, error);
      return { path, rows: rowsOf(unreadable.file, ruleDiagnostics(snapshot, unreadable), false), fixed: round > 0 };
    }
    store.load(path);
  }
}
