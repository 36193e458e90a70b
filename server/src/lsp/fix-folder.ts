// Applies the safe fixes of a whole folder as one edit, which the editor shows for approval first.

import type { AnnotatedTextEdit, TextDocumentEdit, WorkspaceEdit } from "vscode-languageserver";
import { filesToDiagnose } from "../analysis";
import { safeEditOf } from "../core/actions";
import { diagnose } from "../core/diagnostics";
import { formatAt, subjectAt } from "../core/identify";
import { nameOf } from "../core/paths";
import { boundaryOf, rootOf } from "../core/projects";
import { unload } from "../core/read";
import type { FileEdit } from "../core/results";
import type { Snapshot } from "../core/snapshot";
import { awaited, type Steps } from "../core/steps";
import { staysWithin } from "../host/paths";
import { count } from "../base/quote";
import { megabyte } from "../syntax/source";
import { withoutLinks, type FixFolderArguments } from "./messages";
import { largestUnasked } from "./publisher";
import type { Session } from "./session";
import { pathOf } from "./uris";
import { toWorkspaceEdit } from "./workspace-edit";

/** The editor holds every edited file in memory, and draws every edit in its preview. */
const mostTextAtOnce = 100 * megabyte;

interface FolderFixes {
  readonly edits: FileEdit[];
  /** Files past a limit. They may have fixes too. */
  readonly skipped: number;
}

export async function fixFolder(session: Session, { uri }: FixFolderArguments): Promise<void> {
  const { snapshot, connection, documents } = session;
  const folder = pathOf(uri);
  const progress = await connection.window.createWorkDoneProgress();
  progress.begin("Looking for safe fixes");
  const { edits, skipped } = await session.run(safeFixesUnder(snapshot, folder)).finally(() => progress.done());
  const tell = (message: string): void => void connection.window.showInformationMessage(withoutLinks(message));
  if (skipped > 0)
    tell(
      `${count(skipped, "file was", "files were")} left out, as too much for one edit. "plumbline check --fix" takes any size.`,
    );
  if (edits.length === 0) return tell(`Found nothing to fix safely in ${nameOf(folder)}.`);
  const total = edits.reduce((sum, each) => sum + each.edits.length, 0);
  const label = `${count(total, "safe fix", "safe fixes")} in ${count(edits.length, "file")}`;
  const { documentChanges, changeAnnotationSupport } = session.client.workspace?.workspaceEdit ?? {};
  const previews = documentChanges && changeAnnotationSupport;
  if (!previews && !(await connection.window.showInformationMessage(`Apply ${label}?`, { title: "Apply" }))) return;
  if (edits.some(({ file }) => documents.has(file.path) && documents.get(file.path)?.file.text !== file.text))
    return tell("A file has changed meanwhile, so nothing was fixed. Try again.");
  const edit = toWorkspaceEdit(session, edits);
  if (previews) askForPreview(edit, label, session.companion);
  // An editor saves the files of a refactoring.
  await connection.workspace.applyEdit({ label, edit, metadata: { isRefactoring: true } });
}

function* safeFixesUnder(snapshot: Snapshot, folder: string): Steps<FolderFixes> {
  const edits: FileEdit[] = [];
  let [skipped, length] = [0, 0];
  for (const path of yield* awaited(() => filesToDiagnose(snapshot, folder))) {
    const size = snapshot.hostAt(path).stat(path)?.size ?? 0;
    if (size > largestUnasked || length + size > mostTextAtOnce) skipped++;
    else if (staysWithin(boundaryOf(snapshot, rootOf(snapshot, path)), path)) {
      const edit = yield* awaited(() => {
        const file = subjectAt(snapshot, path)?.file;
        return file && safeEditOf(file, diagnose(snapshot, path));
      });
      unload(snapshot, formatAt(snapshot, path), path);
      if (edit) edits.push(edit);
      if (edit) length += size;
    }
    yield 0;
  }
  return { edits, skipped };
}

/**
 * VS Code leaves each edit that needs confirmation unticked, and has no way to tick them all.
 * So there, only an edit that changes nothing needs it, which is enough to open the preview.
 */
function askForPreview(edit: WorkspaceEdit, label: string, isVsCode: boolean): void {
  const changes = edit.documentChanges as TextDocumentEdit[];
  const annotationId = "safe-fixes";
  edit.changeAnnotations = { [annotationId]: { label, needsConfirmation: true } };
  const start = { line: 0, character: 0 };
  if (isVsCode) changes.at(-1)?.edits.push({ range: { start, end: start }, newText: "", annotationId });
  else
    for (const each of changes.flatMap(({ edits }) => edits)) (each as AnnotatedTextEdit).annotationId = annotationId;
}
