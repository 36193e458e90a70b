// Lets findings and entries follow the files that the editor renames.

import type { FileRename } from "vscode-languageserver";
import { setTimeout } from "node:timers/promises";
import { renamed, type Renaming } from "../core/paths";
import type { FileEdit, Refusal } from "../core/results";
import { onCompanionRequest } from "./companion";
import { mostRenamings } from "./messages/triage";
import type { Session } from "./session";
import { pathOf } from "./uris";
import { applyPlanned, toWorkspaceEdit, type EditPlan } from "./workspace-edit";

/** VS Code undoes the rename first, and then those of our edits that it still can. */
const undoMilliseconds = 700;

export function serveRenames(session: Session): void {
  const { snapshot, connection } = session;
  const record = (renamings: readonly Renaming[]): void =>
    snapshot.setRenamings([...snapshot.renamings, ...renamings].slice(-mostRenamings));
  const editsFor = (renamings: readonly Renaming[]): (FileEdit | Refusal)[] =>
    snapshot.domains.flatMap((domain) => domain.editsForRenamings?.(snapshot, renamings) ?? []);
  /** The paths for whose rename the editor has asked for edits. The user may have declined those. */
  let announced = new Map<string, string>();
  /** The other renames, each from the path that it left to where that file is now. */
  let missed: readonly Renaming[] = [];
  let isUntouched: (path: string) => boolean;

  /**
   * An editor asks for no edits when it undoes or redoes a rename. It takes our old edit back, unless that file was
   * closed or edited since. So once the renames have stopped, whatever still names an abandoned path is changed here.
   */
  const follow = async (renamings: readonly Renaming[]): Promise<void> => {
    const plan = (): EditPlan => {
      if (renamings !== missed) return { edits: [] };
      const vacated = renamings.filter(({ from }) => !snapshot.kind(from));
      // Where another file has taken a path, only an entry that the editor has not touched still means the former one.
      const ofUntouched = editsFor(renamings).filter((each) => "edits" in each && isUntouched(each.file.path));
      const ofOthers = editsFor(vacated).filter((each) => "refusal" in each || !isUntouched(each.file.path));
      return { edits: withoutRefusals(session, [...ofUntouched, ...ofOthers]) };
    };
    const outcome = await applyPlanned(session, "Move entries", () => session.ask(plan));
    if ("refusal" in outcome) session.warn(`The entries did not follow the move. ${outcome.refusal}`);
  };
  const catchUp = async (renamings: readonly Renaming[]): Promise<void> => {
    await setTimeout(undoMilliseconds);
    await follow(renamings);
    // A baseline entry follows its finding, which a scan that is under way may have yet to bring. Other editors have
    // no scans, and may be slow to tell of the edit that they have just applied.
    const again = session.workSoFar().then(() => (session.companion ? follow(renamings) : undefined));
    session.inBackground(again.finally(() => renamings === missed && (missed = [])));
  };

  connection.workspace.onWillRenameFiles(async ({ files }) => {
    const renamings = files.map(renamingOf);
    announced = new Map(renamings.map(({ from, to }) => [from, to]));
    await session.catchUp();
    const edits = withoutRefusals(session, await session.ask(() => editsFor(renamings)));
    // Record the move now, because the watcher may report it before the editor does. If it is cancelled, the record has
    // no effect.
    record(renamings);
    return edits.length > 0 ? toWorkspaceEdit(session, edits) : null;
  });
  connection.workspace.onDidRenameFiles(({ files }) => {
    const renamings = files.map(renamingOf);
    record(renamings);
    session.disk.note(renamings.flatMap(({ from, to }) => [from, to]));
    const unannounced = renamings.filter(({ from, to }) => announced.get(from) !== to);
    announced.clear();
    if (missed.length === 0) isUntouched = untouchedFromNow(session);
    const earlier = missed.map(({ from, to }) => ({ from, to: renamed(to, renamings) }));
    missed = [...earlier, ...unannounced].flatMap(({ from, to }) => (from === to ? [] : { from, to, isDone: true }));
    if (missed.length > 0 && session.client.workspace?.applyEdit) session.inBackground(catchUp(missed));
  });
  onCompanionRequest(session, "plumbline/restoreRenamings", ({ files }) => {
    snapshot.setRenamings(files.map(renamingOf));
    return null;
  });
}

function withoutRefusals(session: Session, all: readonly (FileEdit | Refusal)[]): FileEdit[] {
  for (const each of all) if ("refusal" in each) session.warn(`Some entries did not follow the move. ${each.refusal}`);
  return all.filter((each) => "edits" in each);
}

function untouchedFromNow({ documents, disk }: Session): (path: string) => boolean {
  const now = Date.now();
  const versions = new Map([...documents].map(([path, { version }]) => [path, version]));
  return (path) => documents.get(path)?.version === versions.get(path) && (disk.host.stat(path)?.changed ?? 0) < now;
}

function renamingOf({ oldUri, newUri }: FileRename): Renaming {
  return { from: pathOf(oldUri), to: pathOf(newUri) };
}
