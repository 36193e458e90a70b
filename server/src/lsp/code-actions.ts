// Quick fixes, and the fix of all that is safe.
import {
  CodeActionKind,
  LSPErrorCodes,
  ResponseError,
  type CodeAction,
  type CodeActionParams,
  type Diagnostic,
} from "vscode-languageserver";
import { findingActions, mostImportant, safeEdits, touches, type Action, type Snapshot } from "../analysis";
import type { Context } from "./context";
import { toDiagnostic } from "./convert";
import { commands, type WaiveArguments } from "./messages";
import { mostShown } from "./outbox";
import { diagnosticsOfRules } from "./publisher";
import type { Focus } from "./session";
import { isRefusal, toWorkspaceEdit } from "./workspace-edit";

export const fixAllKind = `${CodeActionKind.SourceFixAll}.plumbline`;

/** Editors ask at every move of the cursor, so a larger edit is made only when it is chosen. */
const largestEager = 50;
const mostFixed = 20;

export class CodeActions {
  private deferred: { snapshot?: Snapshot; actions: Action[] } = { actions: [] };

  constructor(private readonly context: Context) {
    const { connection, session, client } = context;
    connection.onCodeAction(async (params) => {
      const focus = await session.focus(params.textDocument.uri);
      if (!focus) return null;
      const { only } = params.context;
      const wants = (kind: string): boolean =>
        only?.some((asked) => `${kind}.`.startsWith(`${asked}.`)) ?? kind === "quickfix";
      const actions = [
        ...(wants(CodeActionKind.QuickFix) ? this.quickFixes(focus, params) : []),
        ...(wants(fixAllKind) ? this.fixAll(focus) : []),
      ];
      return actions.filter(({ disabled }) => !disabled || client.textDocument?.codeAction?.disabledSupport);
    });
    connection.onCodeActionResolve((offered) => {
      if (typeof offered.data !== "number") return offered;
      const action = this.deferred.snapshot === session.snapshot() ? this.deferred.actions[offered.data] : undefined;
      if (action?.title !== offered.title)
        throw new ResponseError(LSPErrorCodes.ContentModified, "The file has changed since this fix was offered.");
      return { ...offered, ...this.editOf(action) };
    });
  }

  private quickFixes({ snapshot, buffer, subject }: Focus, { range, context }: CodeActionParams): CodeAction[] {
    const { file } = buffer;
    const span = buffer.spanOf(range);
    if (this.deferred.snapshot !== snapshot) this.deferred = { snapshot, actions: [] };
    const shown = mostImportant(diagnosticsOfRules(snapshot, file, subject), mostShown);
    const ofRules = shown
      .filter((diagnostic) => touches(diagnostic.span(), span))
      .slice(0, mostFixed)
      .flatMap((diagnostic) =>
        diagnostic.fixes().map((fix) => this.offer(fix, [toDiagnostic(this.context.session, file, diagnostic)])),
      );
    const ofFindings = findingActions(snapshot, file, span).flatMap(
      ({ ruleId, fingerprint, waive, actions }): CodeAction[] => {
        const diagnostics = context.diagnostics.filter(
          ({ source, code }) => source === "skill-veil" && code === ruleId,
        );
        const others = actions.map((action) => this.offer(action, diagnostics));
        if (!waive) return others;
        const target: WaiveArguments = { uri: buffer.uri, fingerprint, ruleId };
        const how = waive.refusal
          ? { disabled: { reason: waive.refusal } }
          : { command: { title: waive.title, command: commands.waive, arguments: [target] } };
        return [{ title: waive.title, kind: CodeActionKind.QuickFix, diagnostics, ...how }, ...others];
      },
    );
    // Two diagnostics can share a cure.
    return [
      ...new Map(
        [...ofRules, ...ofFindings].map((action) => [
          JSON.stringify([action.title, action.edit, action.command]),
          action,
        ]),
      ).values(),
    ];
  }

  private fixAll({ snapshot, buffer: { file }, subject }: Focus): CodeAction[] {
    const edits = safeEdits(diagnosticsOfRules(snapshot, file, subject));
    const { session, client } = this.context;
    return edits.length > 0
      ? [
          {
            title: "Apply all safe Plumbline fixes",
            kind: fixAllKind,
            edit: toWorkspaceEdit(session, client, [{ file, edits }]),
          },
        ]
      : [];
  }

  private offer(action: Action, diagnostics: Diagnostic[]): CodeAction {
    const resolves = this.context.client.textDocument?.codeAction?.resolveSupport?.properties.includes("edit");
    const how = resolves && action.size > largestEager ? { data: this.defer(action) } : this.editOf(action);
    return {
      title: action.title,
      kind: CodeActionKind.QuickFix,
      diagnostics,
      isPreferred: action.safe || undefined,
      ...how,
    };
  }

  /** A bulk fix is the same for every diagnostic that offers it, so one of each title is kept. */
  private defer(action: Action): number {
    const { actions } = this.deferred;
    const known = actions.findIndex(({ title }) => title === action.title);
    const index = known < 0 ? actions.length : known;
    actions[index] = action;
    return index;
  }

  private editOf(action: Action): Pick<CodeAction, "edit" | "disabled"> {
    const edit = action.edit();
    return isRefusal(edit)
      ? { disabled: { reason: edit.refusal } }
      : { edit: toWorkspaceEdit(this.context.session, this.context.client, [edit]) };
  }
}
