// Lets findings and entries follow the files that the editor renames.

import { setTimeout } from "node:timers/promises";
import type { WorkspaceEdit } from "vscode-languageserver";
import type { Renaming } from "../core/paths";
import { onCompanionRequest } from "./companion";
import { withoutLinks } from "./messages";
import { mostRenamings, type RenamedFile } from "./messages/triage";
import type { Session } from "./session";
import { pathOf } from "./uris";
import { toWorkspaceEdit } from "./workspace-edit";

/** VS Code undoes the rename first, and then those of our edits that it still can. */
const undoMilliseconds = 700;
const mostAttempts = 3;

export function serveRenames(session: Session): void {
  const { snapshot, connection } = session;
  const record = (files: readonly RenamedFile[]): void =>
    snapshot.setRenamings([...snapshot.renamings, ...files.map(renamingOf)].slice(-mostRenamings));
  /** The renames for which the editor has asked for edits. The user may have declined those. */
  let announced = new Set<string>();
  let catchingUp = Promise.resolve();
  connection.workspace.onWillRenameFiles(async ({ files }) => {
    announced = new Set(files.map(keyOf));
    const edit = await editFor(session, files);
    // Record the move now, because the watcher may report it before the editor does. If it is cancelled, the record has
    // no effect.
    record(files);
    return edit;
  });
  connection.workspace.onDidRenameFiles(({ files }) => {
    record(files);
    session.disk.note(files.flatMap(({ oldUri, newUri }) => [oldUri, newUri]).map(pathOf));
    const unannounced = files.filter((file) => !announced.has(keyOf(file)));
    announced.clear();
    if (unannounced.length > 0 && session.client.workspace?.applyEdit)
      session.inBackground((catchingUp = catchingUp.then(() => catchUp(session, unannounced))));
  });
  onCompanionRequest(session, "plumbline/restoreRenamings", ({ files }) => {
    snapshot.setRenamings(files.map(renamingOf));
    return null;
  });
}

/**
 * An editor asks for no edits when it undoes or redoes a rename. It takes our old edit back, unless that file was closed
 * or edited since. So whatever still names the abandoned path is changed here.
 */
async function catchUp(session: Session, files: readonly RenamedFile[]): Promise<void> {
  for (let attempt = 0; attempt < mostAttempts; attempt++) {
    await setTimeout(undoMilliseconds);
    // A redo may have put the files back meanwhile.
    const isStillMoved = (file: RenamedFile): boolean => !session.snapshot.kind(pathOf(file.oldUri));
    const edit = await editFor(session, files.filter(isStillMoved));
    if (!edit || (await session.connection.workspace.applyEdit({ label: "Move entries", edit })).applied) return;
  }
}

async function editFor(session: Session, files: readonly RenamedFile[]): Promise<WorkspaceEdit | null> {
  const { edit, refusals } = await session.ask((snapshot) => {
    const all = snapshot.domains.flatMap((domain) => domain.editsForRenamings?.(snapshot, files.map(renamingOf)) ?? []);
    const edits = all.filter((each) => "edits" in each);
    return {
      edit: edits.length > 0 ? toWorkspaceEdit(session, edits) : null,
      refusals: all.filter((each) => "refusal" in each),
    };
  });
  for (const { refusal } of refusals)
    void session.connection.window.showWarningMessage(withoutLinks(`Some entries did not follow the move. ${refusal}`));
  return edit;
}

function keyOf({ oldUri, newUri }: RenamedFile): string {
  return `${oldUri} ${newUri}`;
}

function renamingOf({ oldUri, newUri }: RenamedFile): Renaming {
  return { from: pathOf(oldUri), to: pathOf(newUri) };
}
