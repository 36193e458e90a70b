// The analysis's results as protocol types.
import * as lsp from "vscode-languageserver";
import type { Diagnostic, Location, OutlineItem } from "../core/results";
import type { Completion, Hover } from "../schema/offers";
import { linesOf } from "../syntax/lines";
import { asPlainText } from "../syntax/markdown";
import type { SourceFile } from "../syntax/source";
import type { Span, TextEdit } from "../syntax/text";
import type { Session } from "./session";

const severities = { error: 1, warning: 2, info: 3, hint: 4 } as const;
const { CompletionItemKind: item, SymbolKind: symbol } = lsp;
const completionKinds = {
  key: item.Property,
  value: item.Value,
  snippet: item.Snippet,
  symbol: item.Reference,
  file: item.File,
};
// Only kinds from the protocol's first version, which every client knows.
const symbolKinds = {
  group: symbol.Array,
  object: symbol.Module,
  function: symbol.Function,
  event: symbol.Constant,
  file: symbol.File,
  value: symbol.String,
};

export function toRange(file: SourceFile, { start, end }: Span): lsp.Range {
  const lines = linesOf(file);
  return { start: lines.positionAt(start), end: lines.positionAt(end) };
}

export function toLocation(session: Session, { file, span }: Location): lsp.Location {
  return { uri: session.uriOf(file.path), range: toRange(file, span) };
}

export function toDiagnostic(session: Session, file: SourceFile, diagnostic: Diagnostic): lsp.Diagnostic {
  const { source, code, severity, message, unnecessary } = diagnostic;
  const { relatedInformation, tagSupport } = session.client.textDocument?.publishDiagnostics ?? {};
  const related = (relatedInformation ? diagnostic.related() : []).map((other) => ({
    location: toLocation(session, other),
    message: other.message,
  }));
  return {
    range: toRange(file, diagnostic.span()),
    source,
    code,
    severity: severities[severity],
    message,
    tags: unnecessary && tagSupport ? [lsp.DiagnosticTag.Unnecessary] : undefined,
    relatedInformation: related.length > 0 ? related : undefined,
  };
}

export function toTextEdits(file: SourceFile, edits: readonly TextEdit[]): lsp.TextEdit[] {
  // Editors take far longer over many neighbouring edits than over one.
  const merged: TextEdit[] = [];
  for (const edit of edits.toSorted((a, b) => a.start - b.start)) {
    const last = merged.at(-1);
    if (last?.end === edit.start)
      merged[merged.length - 1] = { start: last.start, end: edit.end, text: last.text + edit.text };
    else merged.push(edit);
  }
  return merged.map((edit) => ({ range: toRange(file, edit), newText: edit.text }));
}

export function toHover(client: lsp.ClientCapabilities, file: SourceFile, { markdown, span }: Hover): lsp.Hover {
  const kind = client.textDocument?.hover?.contentFormat?.includes("markdown") ? "markdown" : "plaintext";
  return {
    contents: { kind, value: kind === "markdown" ? markdown : asPlainText(markdown) },
    range: toRange(file, span),
  };
}

export function toCompletionItem(
  client: lsp.ClientCapabilities,
  file: SourceFile,
  completion: Completion,
): lsp.CompletionItem {
  const takesSnippets = client.textDocument?.completion?.completionItem?.snippetSupport;
  const { label, kind, span, text, isSnippet, filterText, detail, documentation } = completion;
  return {
    label,
    kind: completionKinds[kind],
    filterText,
    sortText: completion.sortText,
    additionalTextEdits: completion.otherEdits && toTextEdits(file, completion.otherEdits),
    detail,
    documentation,
    insertTextFormat: isSnippet && takesSnippets ? lsp.InsertTextFormat.Snippet : lsp.InsertTextFormat.PlainText,
    textEdit: { range: toRange(file, span), newText: isSnippet && !takesSnippets ? withoutTabStops(text) : text },
  };
}

export function toDocumentSymbol(
  file: SourceFile,
  { name, detail, kind, span, nameSpan, children }: OutlineItem,
): lsp.DocumentSymbol {
  return {
    name,
    detail,
    kind: symbolKinds[kind],
    range: toRange(file, span),
    selectionRange: toRange(file, nameSpan),
    children: children?.map((child) => toDocumentSymbol(file, child)),
  };
}

function withoutTabStops(snippet: string): string {
  return snippet
    .replace("${CURRENT_YEAR}-${CURRENT_MONTH}-${CURRENT_DATE}", new Date().toISOString().slice(0, 10))
    .replace(
      /\\([$}\\])|\$\d+|\$\{\d+[:|]([^,|}]*)[^}]*\}/g,
      (_, escaped?: string, first?: string) => escaped ?? first ?? "",
    );
}
