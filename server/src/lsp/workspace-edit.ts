// Edits of files, in the richest form that the client understands.

import type { WorkspaceEdit } from "vscode-languageserver";
import { folderOf } from "../core/paths";
import { boundaryOf } from "../core/projects";
import type { FileEdit, Refusal } from "../core/results";
import { writeEdit } from "../host/write";
import { toTextEdits } from "./convert";
import { withoutLinks } from "./messages";
import type { Session } from "./session";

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

/** Says so where that fails. A new file is written by the server for a client that cannot make one. */
export async function applyEdit(session: Session, label: string, edit: FileEdit | Refusal): Promise<void> {
  const { window, workspace } = session.connection;
  if ("refusal" in edit) return void window.showWarningMessage(withoutLinks(edit.refusal));
  if (edit.create && !createsFiles(session)) {
    writeEdit(edit, boundaryOf(session.snapshot, folderOf(edit.file.path)));
    return session.diskChanged([edit.file.path], true);
  }
  const { applied } = await workspace.applyEdit({ label, edit: toWorkspaceEdit(session, [edit]) });
  if (!applied) void window.showWarningMessage("The editor did not apply the change.");
}
