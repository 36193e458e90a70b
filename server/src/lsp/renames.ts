// Lets findings and entries follow the files that the editor renames.

import { setTimeout } from "node:timers/promises";
import { renamed, type Renaming } from "../core/paths";
import type { FileEdit } from "../core/results";
import { onCompanionRequest } from "./companion";
import { mostRenamings, type RenamedFile } from "./messages/triage";
import type { Session } from "./session";
import { pathOf } from "./uris";
import { applyPlanned, toWorkspaceEdit } from "./workspace-edit";

/** VS Code undoes the rename first, and then those of our edits that it still can. */
const undoMilliseconds = 700;

export function serveRenames(session: Session): void {
  const { snapshot, connection } = session;
  const record = (renamings: readonly Renaming[]): void =>
    snapshot.setRenamings([...snapshot.renamings, ...renamings].slice(-mostRenamings));
  /** The paths for whose rename the editor has asked for edits. The user may have declined those. */
  let announced = new Map<string, string>();
  /** The other renames, each from the path that it left to where that file is now. */
  let missed: readonly Renaming[] = [];

  /**
   * An editor asks for no edits when it undoes or redoes a rename. It takes our old edit back, unless that file was
   * closed or edited since. So once the renames have stopped, whatever still names an abandoned path is changed here.
   */
  const catchUp = async (): Promise<void> => {
    for (let settled; settled !== missed;) {
      settled = missed;
      await setTimeout(undoMilliseconds);
      // A baseline entry follows its finding, which a scan that is under way may have yet to bring.
      await session.whenIdle({ ownWork: 1 });
      if (settled !== missed) continue;
      const outcome = await applyPlanned(session, "Move entries", async () => {
        const vacated = await session.ask(() => missed.filter(({ from }) => !snapshot.kind(from)));
        return { edits: await editsFor(session, vacated) };
      });
      if ("refusal" in outcome) session.warn(`The entries did not follow the move. ${outcome.refusal}`);
    }
  };

  connection.workspace.onWillRenameFiles(async ({ files }) => {
    const renamings = files.map(renamingOf);
    announced = new Map(renamings.map(({ from, to }) => [from, to]));
    await session.disk.catchUp();
    const edits = await editsFor(session, renamings);
    // Record the move now, because the watcher may report it before the editor does. If it is cancelled, the record has
    // no effect.
    record(renamings);
    return edits.length > 0 ? toWorkspaceEdit(session, edits) : null;
  });
  connection.workspace.onDidRenameFiles(({ files }) => {
    const renamings = files.map(renamingOf);
    record(renamings);
    session.disk.note(renamings.flatMap(({ from, to }) => [from, to]));
    const wasCatchingUp = missed.length > 0;
    missed = [
      ...missed.map(({ from, to }) => ({ from, to: renamed(to, renamings) })),
      ...renamings.filter(({ from, to }) => announced.get(from) !== to && session.client.workspace?.applyEdit),
    ];
    announced.clear();
    if (missed.length > 0 && !wasCatchingUp) session.inBackground(catchUp().finally(() => (missed = [])));
  });
  onCompanionRequest(session, "plumbline/restoreRenamings", ({ files }) => {
    snapshot.setRenamings(files.map(renamingOf));
    return null;
  });
}

async function editsFor(session: Session, renamings: readonly Renaming[]): Promise<FileEdit[]> {
  const all = await session.ask((snapshot) =>
    snapshot.domains.flatMap((domain) => domain.editsForRenamings?.(snapshot, renamings) ?? []),
  );
  for (const each of all) if ("refusal" in each) session.warn(`Some entries did not follow the move. ${each.refusal}`);
  return all.filter((each) => "edits" in each);
}

function renamingOf({ oldUri, newUri }: RenamedFile): Renaming {
  return { from: pathOf(oldUri), to: pathOf(newUri) };
}
