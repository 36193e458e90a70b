// Edits of files, in the richest form that the client understands.
import type { ClientCapabilities, WorkspaceEdit } from "vscode-languageserver";
import type { FileEdit, Refusal } from "../analysis";
import { toTextEdits } from "./convert";
import type { Session } from "./session";

export function toWorkspaceEdit(
  session: Session,
  client: ClientCapabilities,
  fileEdits: readonly FileEdit[],
): WorkspaceEdit {
  const parts = fileEdits.map(({ file, edits, create }) => ({
    create,
    textDocument: {
      uri: session.uriOf(file.path),
      version: create ? null : (session.buffers.get(file.path)?.version ?? null),
    },
    edits: toTextEdits(file, edits),
  }));
  if (!client.workspace?.workspaceEdit?.documentChanges && !parts.some(({ create }) => create)) {
    return { changes: Object.fromEntries(parts.map(({ textDocument, edits }) => [textDocument.uri, edits])) };
  }
  return {
    documentChanges: parts.flatMap(({ create, textDocument, edits }) => [
      ...(create ? [{ kind: "create" as const, uri: textDocument.uri }] : []),
      { textDocument, edits },
    ]),
  };
}

export function isRefusal(result: FileEdit | Refusal): result is Refusal {
  return "refusal" in result;
}
