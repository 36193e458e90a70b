// Requests about one document. Each is passed to the document's format.

import {
  LSPErrorCodes,
  ResponseError,
  type CancellationToken,
  type DocumentFormattingParams,
  type Range,
  type TextDocumentIdentifier,
  type TextDocumentPositionParams,
} from "vscode-languageserver";
import { formatAt, subjectAt } from "../core/identify";
import type { Occurrence } from "../core/results";
import { linesOf } from "../syntax/lines";
import { covers } from "../syntax/text";
import { onCompanionRequest } from "./companion";
import { toCompletionItem, toDocumentSymbol, toHover, toLocation, toRange, toTextEdits } from "./convert";
import { commands, type ShowHiddenArguments } from "./messages";
import type { Focus, Session } from "./session";
import { pathOf } from "./uris";
import { toWorkspaceEdit } from "./workspace-edit";

export function serveLanguageFeatures(session: Session): void {
  const { connection, client } = session;
  /** Answers only for a file of ours. */
  const ours =
    <Params extends { textDocument: TextDocumentIdentifier }, Result>(
      answer: (focus: Required<Focus>, params: Params) => Result,
    ) =>
    (params: Params, token: CancellationToken): Promise<Awaited<Result> | null> =>
      session.askAbout(
        params.textDocument.uri,
        ({ subject, format, ...rest }) => (subject && format ? answer({ ...rest, subject, format }, params) : null),
        token,
      );
  const occurrences = (
    { format, subject, document }: Required<Focus>,
    { position }: TextDocumentPositionParams,
  ): Occurrence[] => format.occurrences?.(subject, document.offsetAt(position)) ?? [];

  connection.onHover(({ textDocument, position }) =>
    session.askAbout(textDocument.uri, ({ snapshot, document, file, subject, format }) => {
      const offset = document.offsetAt(position);
      const [ofDomain] = snapshot.domains.flatMap(
        (domain) => snapshot.ifReady(() => domain.hover?.(snapshot, file, offset)) ?? [],
      );
      const hover = ofDomain ?? (subject && format?.hover?.(subject, snapshot, offset));
      return hover ? toHover(client, file, hover) : null;
    }),
  );

  connection.onCompletion(async ({ textDocument, position }, token) =>
    // The question is no async function: that would turn a result which is not ready into a failed promise.
    session.ask((snapshot) => {
      const document = session.documents.get(pathOf(textDocument.uri));
      const format = document && formatAt(snapshot, document.path);
      if (!format) return null;
      const { file } = document;
      const offset = document.offsetAt(position);
      const early = file.text.length > format.sizeLimit ? undefined : format.completeUnread?.(file, snapshot, offset);
      const subject = early ? undefined : subjectAt(snapshot, file.path);
      const found = subject && subject.format !== "unreadable" ? format.complete?.(subject, snapshot, offset) : early;
      return Promise.resolve(found ?? []).then((completions) => ({
        isIncomplete: completions.some(({ isPartOfMore }) => isPartOfMore),
        items: completions.map((each) => toCompletionItem(client, file, each)),
      }));
    }, token),
  );

  connection.onDefinition(
    ours((focus, params) =>
      occurrences(focus, params).flatMap(({ span, declares }) =>
        declares ? toLocation(session, { file: focus.file, span }) : [],
      ),
    ),
  );

  connection.onReferences(
    ours((focus, params) => {
      const { snapshot, subject, format, document, file } = focus;
      const inFile = occurrences(focus, params).filter(
        ({ declares }) => params.context.includeDeclaration || !declares,
      );
      const elsewhere = format.references?.(subject, snapshot, document.offsetAt(params.position)) ?? [];
      return [...inFile.map(({ span }) => ({ file, span })), ...elsewhere].map((each) => toLocation(session, each));
    }),
  );

  connection.onPrepareRename(
    ours((focus, params) => {
      const here = occurrences(focus, params).find(({ span }) =>
        covers(span, focus.document.offsetAt(params.position)),
      );
      return here ? { range: toRange(focus.file, here.span), placeholder: here.id } : null;
    }),
  );

  connection.onRenameRequest(
    ours(({ subject, format, document }, { position, newName }) => {
      const edit = format.rename?.(subject, document.offsetAt(position), newName);
      if (edit && "refusal" in edit) throw new ResponseError(LSPErrorCodes.RequestFailed, edit.refusal);
      return edit ? toWorkspaceEdit(session, [edit]) : null;
    }),
  );

  connection.onDocumentSymbol(
    ours(({ subject, format, file }) => {
      const symbols = (format.outline?.(subject) ?? []).map((item) => toDocumentSymbol(file, item));
      if (client.textDocument?.documentSymbol?.hierarchicalDocumentSymbolSupport) return symbols;
      const uri = session.uriOf(file.path);
      const upper = symbols.flatMap((symbol) => [symbol, ...(symbol.children ?? [])]);
      return upper.map(({ name, kind, selectionRange: range }) => ({ name, kind, location: { uri, range } }));
    }),
  );

  const formatting = ours(
    ({ subject, format, file, document }, { options, range }: DocumentFormattingParams & { range?: Range }) => {
      const edits = format.format?.(subject, options, range && document.spanOf(range)) ?? [];
      if (!("refusal" in edits)) return toTextEdits(file, edits);
      session.warn(edits.refusal);
      return [];
    },
  );
  connection.onDocumentFormatting(formatting);
  connection.onDocumentRangeFormatting(formatting);

  onCompanionRequest(session, "plumbline/sort", ({ uri }) =>
    session.askAbout(uri, ({ subject, format, file }) => {
      const edits = (subject && format?.sort?.(subject)) ?? [];
      return "refusal" in edits ? edits : toTextEdits(file, edits);
    }),
  );

  connection.onDocumentLinks(
    ours(({ snapshot, subject, format, file }) =>
      (format.links?.(subject, snapshot) ?? []).map(({ span, target }) => ({
        range: toRange(file, span),
        target: session.uriOf(target),
      })),
    ),
  );

  connection.languages.inlayHint.on(
    ours(({ snapshot, subject, format, document, file }, { range }) =>
      (format.hints?.(subject, document.spanOf(range), snapshot) ?? []).map(({ offset, text }) => ({
        position: linesOf(file).positionAt(offset),
        label: text,
        paddingLeft: true,
      })),
    ),
  );

  connection.onCodeLens(
    ours(({ snapshot, subject, format, document, file }) =>
      (format.lenses?.(subject, snapshot) ?? []).map(({ span, title, hasReferences }) => {
        const range = toRange(file, span);
        const target: ShowHiddenArguments = { uri: document.uri, position: range.start };
        // Only our own client can show a list of places for a command. Others have References.
        const command = hasReferences && session.companion ? commands.showHidden : "";
        return { range, command: { title, command, arguments: [target] } };
      }),
    ),
  );
}
