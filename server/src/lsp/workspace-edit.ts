// Edits of files, in the richest form that the client understands.

import type { WorkspaceEdit } from "vscode-languageserver";
import { folderOf } from "../core/paths";
import { boundaryOf } from "../core/projects";
import type { FileEdit, Refusal } from "../core/results";
import { writeEdit } from "../host/write";
import { notify } from "./companion";
import { toTextEdits } from "./convert";
import { withoutLinks } from "./messages";
import type { Session } from "./session";
import { pathOf } from "./uris";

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

/** Says so where that fails. `origin` is the document in which the fix was chosen. */
export async function applyEdit(
  session: Session,
  label: string,
  edit: FileEdit | Refusal,
  origin: string,
): Promise<void> {
  const refusal = "refusal" in edit ? edit.refusal : await applyEdits(session, label, [edit], origin);
  if (refusal) void session.connection.window.showWarningMessage(withoutLinks(refusal));
}

/** Returns why that failed. A new file is written by the server for a client that cannot make one. */
export async function applyEdits(
  session: Session,
  label: string,
  edits: readonly FileEdit[],
  origin?: string,
): Promise<string | undefined> {
  const [first] = edits;
  if (first?.create && !createsFiles(session)) {
    writeEdit(first, boundaryOf(session.snapshot, folderOf(first.file.path)));
    return void session.diskChanged([first.file.path], true);
  }
  // VS Code undoes a change from any file that took part in it, even by an edit of nothing.
  const bystander = session.companion && origin ? session.documents.get(pathOf(origin))?.file : undefined;
  const partaking =
    bystander && edits.every(({ file }) => file.path !== bystander.path)
      ? [{ file: bystander, edits: [{ start: 0, end: 0, text: "" }] }]
      : [];
  const edit = toWorkspaceEdit(session, [...edits, ...partaking]);
  const { applied } = await session.connection.workspace.applyEdit({ label, edit });
  if (!applied) return "The editor did not apply the change.";
  for (const { file, create } of edits)
    if (create) notify(session, "plumbline/created", { uri: session.uriOf(file.path) });
  return undefined;
}
