// Quick fixes, and the fix of all that is safe, in the richest form that the client understands.

import { CodeActionKind, type CodeAction, type CodeActionParams, type Command } from "vscode-languageserver";
import { diagnose, mostImportant } from "../core/diagnostics";
import { isInside, nameOf } from "../core/paths";
import { rootOf } from "../core/projects";
import type { Action, Diagnostic, FileEdit, Refusal } from "../core/results";
import { safeEditOf } from "../core/actions";
import { oneLine } from "../base/quote";
import { touches } from "../syntax/text";
import { toDiagnostic } from "./convert";
import { fixFolder } from "./fix-folder";
import { commands } from "./messages";
import { mostShown } from "./publisher";
import type { Focus, Session } from "./session";
import { suppressOne } from "./skill-veil/triage";
import { applyEdit, createsFiles, toWorkspaceEdit } from "./workspace-edit";

export const fixAllKind = `${CodeActionKind.SourceFixAll}.plumbline`;

/** Editors ask at every move of the cursor, so a larger edit, or one of a longer file, is made only when it is chosen. */
const largestEager = 50;
const longestEager = 10_000;
const mostFixed = 20;

/** A fix before it is put into the protocol's form. */
type Offer = Pick<CodeAction, "title" | "kind" | "diagnostics" | "command" | "disabled"> & {
  readonly action?: Action;
  /** The length of the file that it edits, where that is another. */
  readonly elsewhere?: number;
};

/** Sent along with an action whose edit is not made yet. When the action is chosen, this finds the same offer again. */
interface Ticket {
  readonly params: CodeActionParams;
  readonly version: number;
  readonly title: string;
}

export function serveCodeActions(session: Session): void {
  const { connection, client } = session;
  const handlers = new Map<string, (argument: never) => Promise<void>>([
    [commands.applyFix, (ticket) => applyFix(session, ticket)],
    [commands.fixFolder, (folder) => fixFolder(session, folder)],
    [commands.waive, (given) => suppressOne(session, given, "waivers")],
    [commands.addToBaseline, (given) => suppressOne(session, given, "baseline")],
  ]);
  connection.onExecuteCommand(async ({ command, arguments: [first] = [] }) => {
    if (first) await handlers.get(command)?.(first as never);
    return null;
  });
  connection.onCodeAction((params) =>
    session.askAbout(params.textDocument.uri, (focus) => {
      const { version } = focus.document;
      const asked = { ...params, context: { ...params.context, diagnostics: [] } };
      const actions = offersAt(session, focus, params).map((offer) =>
        toCodeAction(session, focus, offer, { params: asked, version, title: offer.title }),
      );
      // Two diagnostics can offer the same fix, which is listed once.
      const distinct = [
        ...new Map(actions.map((each) => [JSON.stringify([each.title, each.edit, each.command]), each])).values(),
      ];
      const { codeActionLiteralSupport, disabledSupport } = client.textDocument?.codeAction ?? {};
      if (codeActionLiteralSupport) return distinct.filter(({ disabled }) => !disabled || disabledSupport);
      return distinct.flatMap(({ command }): Command[] => (command && client.workspace?.applyEdit ? [command] : []));
    }),
  );
}

/** For a fix whose edit was too costly to make beforehand, or that the client cannot take along with it. */
async function applyFix(session: Session, { params, version, title }: Ticket): Promise<void> {
  const { uri } = params.textDocument;
  const plan = (focus: Focus): FileEdit | Refusal => {
    const offers = focus.document.version === version ? offersAt(session, focus, params) : [];
    const edit = offers.find((offer) => offer.title === title)?.action?.edit();
    return edit ?? { refusal: "The file has changed since this fix was offered." };
  };
  await applyEdit(session, title, () => session.askAbout(uri, plan), uri);
}

function offersAt(session: Session, focus: Focus, params: CodeActionParams): Offer[] {
  const wants = (kind: string): boolean =>
    params.context.only?.some((asked) => `${kind}.`.startsWith(`${asked}.`)) ?? kind === "quickfix";
  return [
    ...(wants(CodeActionKind.QuickFix) ? quickFixes(session, focus, params) : []),
    ...(wants(fixAllKind) ? fixAll(focus) : []),
  ];
}

function quickFixes(session: Session, focus: Focus, params: CodeActionParams): Offer[] {
  const own = ruleFixes(session, focus, params);
  const all = [...own, ...formatActions(focus, params), ...findingFixes(focus, params)];
  const bulk = all.filter(({ action }) => action?.isBulk);
  if (bulk.length === 0) return all;
  // VS Code lists an action that has diagnostics first. Rows that read alike cannot be told apart, so they go.
  const diagnostics = own[0]?.diagnostics;
  const distinct = all.filter(
    (offer) => !bulk.includes(offer) && !all.some((other) => other !== offer && other.title === offer.title),
  );
  return [...bulk.map((offer) => ({ ...offer, diagnostics })), ...distinct];
}

function formatActions({ snapshot, document, subject, format }: Focus, { range }: CodeActionParams): Offer[] {
  const actions = subject && snapshot.ifReady(() => format?.actions?.(subject, snapshot, document.spanOf(range)));
  return actions?.map((action) => ({ title: action.title, action })) ?? [];
}

function ruleFixes(session: Session, { snapshot, document, file }: Focus, { range }: CodeActionParams): Offer[] {
  const span = document.spanOf(range);
  return mostImportant(diagnose(snapshot, file.path), mostShown)
    .filter((diagnostic) => touches(diagnostic.span(), span))
    .slice(0, mostFixed)
    .flatMap((diagnostic) => {
      const actions = diagnostic.fixes();
      const own = actions.map((action) => ({ title: action.title, action }));
      return [...own, ...projectFixes(session, file.path, diagnostic, actions)].map((offer) => ({
        ...offer,
        diagnostics: [toDiagnostic(session, file, diagnostic)],
      }));
    });
}

/** A fault of the program that wrote the files is in every one of them, so one action fixes them all. */
function projectFixes(session: Session, path: string, diagnostic: Diagnostic, own: readonly Action[]): Offer[] {
  const { code } = diagnostic;
  const { snapshot, client } = session;
  const root = rootOf(snapshot, path);
  const isInWorkspace = snapshot.roots.some((folder) => isInside(folder, root));
  if (!isInWorkspace || !snapshot.rules.find((rule) => rule.code === code)?.isHabit) return [];
  // A fix that no edit of the text can make has no action of its own.
  const isFixable = own.length > 0 ? own.some(({ safe }) => safe) : diagnostic.safeFixes?.().length;
  if (!isFixable || !client.workspace?.applyEdit) return [];
  const title = `Apply the safe fixes to all of ${oneLine(nameOf(root))}…`;
  return [{ title, command: { title, command: commands.fixFolder, arguments: [{ uri: session.uriOf(root) }] } }];
}

function findingFixes({ snapshot, document, file }: Focus, { range, context }: CodeActionParams): Offer[] {
  const span = document.spanOf(range);
  const fixes = snapshot.domains.flatMap(
    (domain) => snapshot.ifReady(() => domain.actions?.(snapshot, file, span)) ?? [],
  );
  return fixes.map((fix): Offer => {
    const diagnostics = context.diagnostics.filter(({ source, code }) => source === fix.source && code === fix.code);
    if ("action" in fix)
      return { title: fix.action.title, diagnostics, action: fix.action, elsewhere: fix.editedLength };
    const { title, command, argument, refusal } = fix;
    if (refusal) return { title, diagnostics, disabled: { reason: refusal } };
    return { title, diagnostics, command: { title, command, arguments: [{ uri: document.uri, ...argument }] } };
  });
}

function fixAll({ snapshot, file }: Focus): Offer[] {
  const edits = safeEditOf(file, diagnose(snapshot, file.path))?.edits ?? [];
  const title = "Apply all safe Plumbline fixes";
  return edits.length > 0 ? [{ title, kind: fixAllKind, action: { title, edit: () => ({ file, edits }) } }] : [];
}

function toCodeAction(
  session: Session,
  focus: Focus,
  { action, elsewhere, ...offer }: Offer,
  ticket: Ticket,
): CodeAction {
  const base = { kind: CodeActionKind.QuickFix, isPreferred: action?.safe || undefined, ...offer };
  if (!action) return base;
  const byCommand = { ...base, command: { title: offer.title, command: commands.applyFix, arguments: [ticket] } };
  // An edit of another file goes through our command. Only then can Undo in this file revert it, and a new file get
  // saved.
  if (session.companion && elsewhere !== undefined) return byCommand;
  const { codeActionLiteralSupport } = session.client.textDocument?.codeAction ?? {};
  // An edit of YAML is verified by parsing the result, so its cost grows with the file.
  const isYaml = focus.subject && "document" in focus.subject && focus.subject.document.syntax === "yaml";
  const isCostly =
    (action.size ?? 1) > largestEager || (elsewhere ?? (isYaml ? focus.file.text.length : 0)) > longestEager;
  if (isCostly && session.client.workspace?.applyEdit && offer.kind !== fixAllKind) return byCommand;
  const edit = action.edit();
  if ("refusal" in edit) return { ...base, disabled: { reason: edit.refusal } };
  const fitsInAction = codeActionLiteralSupport && (!edit.create || createsFiles(session));
  return fitsInAction ? { ...base, edit: toWorkspaceEdit(session, [edit]) } : byCommand;
}
