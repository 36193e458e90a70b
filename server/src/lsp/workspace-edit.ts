// Applies edits of files, in the richest form that the client understands.

import { setTimeout } from "node:timers/promises";
import type { WorkspaceEdit } from "vscode-languageserver";
import type { FileEdit, Refusal } from "../core/results";
import { writeEdits } from "../host/write";
import { toTextEdits } from "./convert";
import type { Session } from "./session";
import { pathOf } from "./uris";

const mostAttempts = 4;
/** An editor may tell of the change that made it reject an edit only after it has done so. */
const pauseMilliseconds = 100;

export interface EditPlan {
  readonly edits: readonly FileEdit[];
}

export function toWorkspaceEdit(session: Session, fileEdits: readonly FileEdit[]): WorkspaceEdit {
  const parts = fileEdits.map(({ file, edits, create }) => ({
    create,
    textDocument: {
      uri: session.uriOf(file.path),
      version: create ? null : (session.documents.get(file.path)?.version ?? null),
    },
    edits: toTextEdits(file, edits),
  }));
  if (!session.client.workspace?.workspaceEdit?.documentChanges)
    return { changes: Object.fromEntries(parts.map(({ textDocument, edits }) => [textDocument.uri, edits])) };
  return {
    documentChanges: parts.flatMap(({ create, textDocument, edits }) => [
      ...(create ? [{ kind: "create" as const, uri: textDocument.uri }] : []),
      { textDocument, edits },
    ]),
  };
}

export function createsFiles({ client }: Session): boolean {
  const { documentChanges, resourceOperations } = client.workspace?.workspaceEdit ?? {};
  return documentChanges === true && resourceOperations?.includes("create") === true;
}

/**
 * Every command edits through this. An editor rejects an edit of a file that has changed since, or that it is just
 * reloading, and then `plan` is asked again. Gives the plan that was applied, or why none was.
 * `origin` is the document in which the command was chosen. Undo there takes the edit back.
 */
export function applyPlanned<Plan extends EditPlan>(
  session: Session,
  label: string,
  plan: () => Promise<Plan | Refusal>,
  origin?: string,
): Promise<Plan | Refusal> {
  const attempts = async (): Promise<Plan | Refusal> => {
    for (let attempt = 0; attempt < mostAttempts; attempt++) {
      if (attempt > 0) await setTimeout(attempt * pauseMilliseconds);
      await session.catchUp();
      const planned = await plan();
      if ("refusal" in planned) return planned;
      const [first] = planned.edits;
      if (!first) return planned;
      if (first.create && !createsFiles(session)) {
        writeEdits(session.snapshot, [first]);
        session.disk.note([first.file.path]);
        return planned;
      }
      const edit = toWorkspaceEdit(session, planned.edits);
      if (session.companion && origin && pathOf(origin) !== first.file.path)
        edit.documentChanges?.push(...undoableFrom(origin, session.uriOf(first.file.path)));
      if ((await session.connection.workspace.applyEdit({ label, edit })).applied) {
        session.disk.note(planned.edits.flatMap(({ file, create }) => (create ? file.path : [])));
        return planned;
      }
    }
    return { refusal: "The editor did not apply the change." };
  };
  return session.track(attempts());
}

/** Applies the edit of a fix that was chosen in the document `origin`, and tells the user if that fails. */
export async function applyEdit(
  session: Session,
  label: string,
  plan: () => Promise<FileEdit | Refusal | null>,
  origin: string,
): Promise<void> {
  const planEdits = async (): Promise<EditPlan | Refusal> => {
    const edit = await plan();
    return edit && "refusal" in edit ? edit : { edits: edit ? [edit] : [] };
  };
  const outcome = await applyPlanned(session, label, planEdits, origin);
  if ("refusal" in outcome) session.warn(outcome.refusal);
}

/**
 * Steps that change nothing. VS Code undoes a change from any file that took part in it, and it does not ask first
 * where the edit of several files is one of a series. The creation of a file that exists divides the series.
 */
function undoableFrom(origin: string, edited: string): NonNullable<WorkspaceEdit["documentChanges"]> {
  const start = { line: 0, character: 0 };
  const nothing = [{ range: { start, end: start }, newText: "" }];
  return [
    { kind: "create", uri: edited, options: { ignoreIfExists: true } },
    ...[edited, origin].map((uri) => ({ textDocument: { uri, version: null }, edits: nothing })),
  ];
}
