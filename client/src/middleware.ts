// Where VS Code can do better than the protocol, or would say a thing twice.
import * as vscode from "vscode";
import type { Middleware } from "vscode-languageclient";
import { commands, usualReasons, type ShowHiddenArguments, type WaiveArguments } from "../../server/src/lsp/messages";

const reportedByBuiltInJson = new Set<unknown>(["syntax-error", "duplicate-key"]);

export const middleware: Middleware = {
  handleDiagnostics(uri, diagnostics, next) {
    const isJson = vscode.workspace.textDocuments.some(
      (document) => document.languageId === "json" && document.uri.toString() === uri.toString(),
    );
    // The built-in server takes an empty file for a good one.
    const isDoubled = ({ code, range }: vscode.Diagnostic): boolean =>
      reportedByBuiltInJson.has(code) && !range.isEmpty;
    next(uri, isJson ? diagnostics.filter((diagnostic) => !isDoubled(diagnostic)) : diagnostics);
  },

  async executeCommand(command, args, next): Promise<unknown> {
    if (command === commands.showHidden) return showHidden(args[0] as ShowHiddenArguments);
    if (command !== commands.waive) return next(command, args);
    const completed = await askAboutWaiver(args[0] as WaiveArguments);
    return completed && next(command, [completed]);
  },
};

async function showHidden({ uri, position: { line, character } }: ShowHiddenArguments): Promise<void> {
  const place = [vscode.Uri.parse(uri), new vscode.Position(line, character)];
  const locations = await vscode.commands.executeCommand("vscode.executeReferenceProvider", ...place);
  await vscode.commands.executeCommand("editor.action.showReferences", ...place, locations);
}

async function askAboutWaiver(target: WaiveArguments): Promise<WaiveArguments | undefined> {
  if (target.reason !== undefined) return target;
  const title = `Waive ${target.ruleId}`;
  const reason = await vscode.window.showInputBox({
    title,
    prompt: "Why is this finding acceptable? The reason is stored with the waiver.",
    placeHolder: usualReasons.join("; "),
    ignoreFocusOut: true,
    validateInput: (text) => (text.trim() === "" ? "The scanner rejects a waiver without a reason." : undefined),
  });
  if (reason === undefined) return undefined;
  const terms = [...[90, 30, 365].map((days) => ({ label: `${days} days`, days })), { label: "No expiry", days: null }];
  const term = await vscode.window.showQuickPick(terms, {
    title,
    placeHolder: "How long should the waiver last?",
    ignoreFocusOut: true,
  });
  return term && { ...target, reason, days: term.days };
}
