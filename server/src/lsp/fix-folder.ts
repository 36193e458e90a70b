// Applies the safe fixes of a whole folder, after a preview.
// The server writes the files itself, because an editor that saves a file may also format it.

import type { TextDocumentIdentifier } from "vscode-languageserver";
import { isDeepStrictEqual } from "node:util";
import { filesToDiagnose } from "../analysis";
import { safeEditOf } from "../core/actions";
import { diagnose } from "../core/diagnostics";
import { formatAt, subjectAt } from "../core/identify";
import { boundaryOf, nameInWorkspace, rootOf } from "../core/projects";
import { unload } from "../core/read";
import type { FileEdit, Refusal } from "../core/results";
import { awaited, type Steps } from "../base/steps";
import { staysWithin } from "../host/paths";
import { WriteFailure } from "../host/replace";
import { writeEdits } from "../host/write";
import { count } from "../base/quote";
import { linesOf } from "../syntax/lines";
import { megabyte, type SourceFile } from "../syntax/source";
import { applyEdits } from "../syntax/text";
import { withoutLinks } from "./messages";
import { confirmFixes, type FilePreview } from "./messages/predicates";
import { largestUnasked } from "./publisher";
import type { Session } from "./session";
import { pathOf } from "./uris";
import { applyPlanned } from "./workspace-edit";

/** Every fixed file is held in memory, and every fix is drawn in the preview. */
const mostTextAtOnce = 100 * megabyte;
const contextLength = 60;

interface FileFix extends FileEdit {
  readonly original: SourceFile;
  readonly preview: FilePreview;
}

interface FolderFixes {
  /** For the editor to make, in files whose unsaved changes must stay unsaved. */
  readonly edits: FileFix[];
  readonly writes: FileFix[];
  /** Files past a limit. They may have fixes too. */
  readonly skipped: number;
}

export async function fixFolder(session: Session, { uri }: TextDocumentIdentifier): Promise<void> {
  const { snapshot, connection } = session;
  const folder = pathOf(uri);
  const inform = (message: string, ...titles: string[]): Promise<unknown> =>
    connection.window.showInformationMessage(withoutLinks(message), ...titles.map((title) => ({ title })));
  const progress = await connection.window.createWorkDoneProgress();
  progress.begin("Looking for safe fixes");
  const shown = await session.track(session.run(safeFixesUnder(session, folder))).finally(() => progress.done());
  const files = previewsOf(shown);
  if (shown.skipped > 0)
    void inform(
      `${count(shown.skipped, "file was", "files were")} left out, as too much for one edit. "plumbline check --fix" takes any size.`,
    );
  if (files.length === 0) return void inform(`Found nothing to fix safely in ${nameInWorkspace(snapshot, folder)}.`);
  const total = files.reduce((sum, { changes, dropsMark }) => sum + changes.length + Number(dropsMark), 0);
  const label = `${count(total, "safe fix", "safe fixes")} in ${count(files.length, "file")}`;
  const question = session.companion
    ? connection.sendRequest(confirmFixes, { label, files })
    : inform(`Apply ${label}?`, "Apply");
  if (!(await question)) return;
  const fixes = await applyPlanned(session, label, async (): Promise<FolderFixes | Refusal> => {
    const now = await session.run(safeFixesUnder(session, folder));
    return isDeepStrictEqual(previewsOf(now), files)
      ? now
      : { refusal: "A file has changed meanwhile, so nothing was fixed. Try again." };
  });
  if ("refusal" in fixes) return session.warn(fixes.refusal);
  if (!write(session, fixes.writes)) return;
  const unsaved =
    fixes.edits.length > 0 ? ` ${count(fixes.edits.length, "open file is", "open files are")} left unsaved.` : "";
  const undo = fixes.writes.length > 0 ? [unsaved ? "Undo in the Saved Files" : "Undo"] : [];
  void inform(`Applied ${label}.${unsaved}`, ...undo).then(
    (isChosen) => isChosen && write(session, fixes.writes.map(undoingOf)),
  );
}

function* safeFixesUnder(session: Session, folder: string): Steps<FolderFixes> {
  const { snapshot } = session;
  const found = { edits: [] as FileFix[], writes: [] as FileFix[], skipped: 0 };
  let length = 0;
  for (const path of yield* awaited(() => filesToDiagnose(snapshot, folder))) {
    const size = snapshot.hostAt(path).stat(path)?.size ?? 0;
    if (size > largestUnasked || length + size > mostTextAtOnce) found.skipped++;
    else if (staysWithin(boundaryOf(snapshot, rootOf(snapshot, path)), path)) {
      const fix = yield* awaited(() => fixOf(session, path));
      unload(snapshot, formatAt(snapshot, path), path);
      if (fix) found[fix.preview.staysUnsaved ? "edits" : "writes"].push(fix);
      if (fix) length += size;
    }
    yield 0;
  }
  return found;
}

function fixOf({ snapshot, companion }: Session, path: string): FileFix | undefined {
  const original = subjectAt(snapshot, path)?.file;
  const edit = original && safeEditOf(original, diagnose(snapshot, path));
  if (!edit) return undefined;
  const text = original.text.slice(0);
  // VS Code reloads an unchanged document when its file is written. Other editors may not.
  const staysUnsaved =
    snapshot.buffer(path) !== undefined &&
    (!companion || snapshot.hostAt(path).read(path, largestUnasked).text !== text);
  const dropsMark = !staysUnsaved && edit.file.encoding !== original.encoding;
  const changes = edit.edits.map(({ start, end, text: inserted }) => ({
    ...linesOf(original).positionAt(start),
    before: text.slice(Math.max(0, start - contextLength), start),
    removed: text.slice(start, end),
    inserted,
    after: text.slice(end, end + contextLength),
  }));
  const preview = { name: nameInWorkspace(snapshot, path), staysUnsaved, dropsMark, changes };
  return changes.length > 0 || dropsMark ? { ...edit, original, preview } : undefined;
}

function previewsOf({ edits, writes }: FolderFixes): FilePreview[] {
  return [...edits, ...writes].map(({ preview }) => preview);
}

function undoingOf({ original, edits }: FileFix): FileEdit {
  const text = applyEdits(original.text.slice(0), edits);
  return { file: { ...original, text }, edits: [{ start: 0, end: text.length, text: original.text.slice(0) }] };
}

/** Writes all of the files, or says why it wrote none. */
function write(session: Session, edits: readonly FileEdit[]): boolean {
  const { snapshot } = session;
  try {
    writeEdits(snapshot, edits);
    session.disk.note(edits.map(({ file }) => file.path));
    return true;
  } catch (error) {
    if (!(error instanceof WriteFailure)) throw error;
    session.warn(`Could not write ${nameInWorkspace(snapshot, error.path)}: ${error.message}.`);
    return false;
  }
}
