// Lets findings and entries follow the files that the editor renames.

import type { Renaming } from "../core/snapshot";
import { editsForRenamings } from "../skill-veil";
import { onCompanionRequest } from "./companion";
import { withoutLinks } from "./messages";
import { mostRenamings, type RenamedFile } from "./messages/triage";
import type { Session } from "./session";
import { pathOf } from "./uris";
import { toWorkspaceEdit } from "./workspace-edit";

export function serveRenames(session: Session): void {
  const { snapshot, connection } = session;
  connection.workspace.onWillRenameFiles(async ({ files }) => {
    const { edit, refusals } = await session.ask(() => {
      const all = editsForRenamings(snapshot, files.map(renamingOf));
      const edits = all.filter((each) => "edits" in each);
      return {
        edit: edits.length > 0 ? toWorkspaceEdit(session, edits) : null,
        refusals: all.filter((each) => "refusal" in each),
      };
    });
    for (const { refusal } of refusals)
      void connection.window.showWarningMessage(withoutLinks(`Some entries did not follow the move. ${refusal}`));
    return edit;
  });
  connection.workspace.onDidRenameFiles(({ files }) => {
    const renamings = files.map(renamingOf);
    snapshot.setRenamings([...snapshot.renamings, ...renamings].slice(-mostRenamings));
    // Watchers miss folders that appear in quick succession.
    session.diskChanged(
      renamings.flatMap(({ from, to }) => [from, to]),
      true,
    );
  });
  onCompanionRequest(session, "plumbline/restoreRenamings", ({ files }) => {
    snapshot.setRenamings(files.map(renamingOf));
    return null;
  });
}

function renamingOf({ oldUri, newUri }: RenamedFile): Renaming {
  return { from: pathOf(oldUri), to: pathOf(newUri) };
}
