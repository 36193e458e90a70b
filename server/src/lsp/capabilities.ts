// What the server offers, and for which documents.
import * as lsp from "vscode-languageserver";
import { formats } from "../analysis";
import { fixAllKind } from "./code-actions";
import { commands } from "./messages";
import type { Session } from "./session";

const anyFile = { filters: [{ scheme: "file", pattern: { glob: "**/*" } }] };
const own = formats.flatMap(({ language }) => (language ? [{ language }] : []));
const ownJson = formats.flatMap((each) => (each.language && "format" in each ? [{ language: each.language }] : []));
const json = [...own, { language: "json" }, { language: "jsonc" }];

/**
 * Features that are registered for our own files only. The server sees documents of every language, because findings
 * can be in any. There these features would add menu items, or compete with the language's own server.
 */
const narrowFeatures = [
  ["documentFormattingProvider", lsp.DocumentFormattingRequest.method, ownJson, {}],
  ["documentRangeFormattingProvider", lsp.DocumentRangeFormattingRequest.method, ownJson, {}],
  ["documentSymbolProvider", lsp.DocumentSymbolRequest.method, json, {}],
  ["definitionProvider", lsp.DefinitionRequest.method, json, {}],
  ["inlayHintProvider", lsp.InlayHintRequest.method, json, {}],
  ["renameProvider", lsp.RenameRequest.method, json, { prepareProvider: true }],
  ["referencesProvider", lsp.ReferencesRequest.method, [...json, { language: "yaml" }], {}],
] as const;

export function serverCapabilities({ companion, client }: Session): lsp.ServerCapabilities {
  const renameProvider = client.textDocument?.rename?.prepareSupport ? { prepareProvider: true } : true;
  return {
    textDocumentSync: { openClose: true, change: lsp.TextDocumentSyncKind.Incremental, save: true },
    hoverProvider: true,
    completionProvider: { triggerCharacters: ['"', ":"] },
    codeActionProvider: client.textDocument?.codeAction?.codeActionLiteralSupport
      ? { codeActionKinds: [lsp.CodeActionKind.QuickFix, fixAllKind] }
      : true,
    codeLensProvider: {},
    documentLinkProvider: {},
    executeCommandProvider: { commands: Object.values(commands) },
    workspace: {
      workspaceFolders: { supported: true, changeNotifications: true },
      fileOperations: { willRename: anyFile, didRename: anyFile, didCreate: anyFile, didDelete: anyFile },
    },
    ...(companion ? {} : { ...Object.fromEntries(narrowFeatures.map(([name]) => [name, true])), renameProvider }),
  };
}

export function companionRegistrations(): lsp.Registration[] {
  return narrowFeatures.map(([id, method, documentSelector, options]) => ({
    id,
    method,
    registerOptions: { documentSelector, ...options },
  }));
}
