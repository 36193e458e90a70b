// Lets entries follow the files that the editor renames.

import { editsForRenamings } from "../skill-veil";
import type { Session } from "./session";
import { pathOf } from "./uris";
import { toWorkspaceEdit } from "./workspace-edit";

export function serveRenames(session: Session): void {
  session.connection.workspace.onWillRenameFiles(({ files }) =>
    session.ask((snapshot) => {
      const edits = editsForRenamings(
        snapshot,
        files.map(({ oldUri, newUri }) => ({ from: pathOf(oldUri), to: pathOf(newUri) })),
      );
      return edits.length > 0 ? toWorkspaceEdit(session, edits) : null;
    }),
  );
}
