// Requests about one document.
import {
  DocumentHighlightKind,
  LSPErrorCodes,
  MarkupKind,
  ResponseError,
  type Location,
  type TextDocumentIdentifier,
  type TextDocumentPositionParams,
} from "vscode-languageserver";
import * as analysis from "../analysis";
import type { Context } from "./context";
import { symbolKinds, toCompletionItem, toDocumentSymbol, toLocation, toRange, toTextEdits } from "./convert";
import { commands, type ShowHiddenArguments } from "./messages";
import type { Focus } from "./session";
import { pathOf } from "./uris";
import { isRefusal, toWorkspaceEdit } from "./workspace-edit";

type Ours = Required<Focus> & { readonly file: analysis.SourceFile };

const mostWorkspaceSymbols = 500;

export function handleLanguageFeatures(context: Context): void {
  const { connection, session, client } = context;
  /** Answers only for a file of ours. */
  const ours =
    <Params extends { textDocument: TextDocumentIdentifier }, Result>(
      answer: (focus: Ours, params: Params) => Result,
    ) =>
    async (params: Params): Promise<Awaited<Result> | null> => {
      const focus = await session.focus(params.textDocument.uri);
      return focus?.subject
        ? await answer({ ...focus, subject: focus.subject, file: focus.buffer.file }, params)
        : null;
    };
  const occurrences = (
    { subject, buffer }: Ours,
    { position }: TextDocumentPositionParams,
  ): ReturnType<typeof analysis.occurrencesAt> =>
    subject.format === "ground-truth" ? analysis.occurrencesAt(subject, buffer.offsetAt(position)) : [];
  const located = ({ file }: Ours, found: readonly { span: analysis.Span }[]): Location[] =>
    found.map(({ span }) => toLocation(session, { file, span }));

  connection.onHover(async ({ textDocument, position }) => {
    const focus = await session.focus(textDocument.uri);
    if (!focus) return null;
    const { snapshot, buffer, subject } = focus;
    const offset = buffer.offsetAt(position);
    const hover =
      analysis.findingHover(snapshot, buffer.file, offset) ?? (subject && analysis.fieldHover(subject, offset));
    return hover
      ? { contents: { kind: MarkupKind.Markdown, value: hover.markdown }, range: toRange(buffer.file, hover.span) }
      : null;
  });
  connection.onCompletion(
    ours(async ({ snapshot, subject, buffer, file }, { position }) => {
      const takesSnippets = client.textDocument?.completion?.completionItem?.snippetSupport ?? false;
      const completions = await analysis.complete(snapshot, subject, buffer.offsetAt(position));
      return {
        isIncomplete: completions.some(({ kind }) => kind === "file"),
        items: completions.map((each) => toCompletionItem(file, each, takesSnippets)),
      };
    }),
  );
  connection.onDefinition(
    ours((focus, params) =>
      located(
        focus,
        occurrences(focus, params).filter(({ declares }) => declares),
      ),
    ),
  );
  connection.onReferences(
    ours((focus, params) => {
      const { snapshot, subject, buffer } = focus;
      if (analysis.isSuppressionFile(subject))
        return analysis
          .findingsHiddenAt(snapshot, subject, buffer.offsetAt(params.position))
          .map((each) => toLocation(session, each));
      return located(
        focus,
        occurrences(focus, params).filter(({ declares }) => params.context.includeDeclaration || !declares),
      );
    }),
  );
  connection.onDocumentHighlight(
    ours((focus, params) =>
      occurrences(focus, params).map(({ span, declares }) => ({
        range: toRange(focus.file, span),
        kind: declares ? DocumentHighlightKind.Write : DocumentHighlightKind.Read,
      })),
    ),
  );
  connection.onPrepareRename(
    ours((focus, params) => {
      const offset = focus.buffer.offsetAt(params.position);
      const here = occurrences(focus, params).find(({ span }) => analysis.covers(span, offset));
      return here ? { range: toRange(focus.file, here.span), placeholder: here.id } : null;
    }),
  );
  connection.onRenameRequest(
    ours(({ subject, buffer }, { position, newName }) => {
      if (subject.format !== "ground-truth") return null;
      const edit = analysis.renameSymbol(subject, buffer.offsetAt(position), newName);
      if (isRefusal(edit)) throw new ResponseError(LSPErrorCodes.RequestFailed, edit.refusal);
      return toWorkspaceEdit(session, client, [edit]);
    }),
  );
  connection.onDocumentSymbol(
    ours(({ subject, file }) => analysis.outlineOf(subject).map((item) => toDocumentSymbol(file, item))),
  );
  connection.onFoldingRanges(ours(({ subject }) => analysis.foldsOf(subject)));
  connection.onDocumentFormatting(
    ours(({ subject, file }, { options }) => toTextEdits(file, analysis.formatted(subject, options))),
  );
  connection.onDocumentLinks(
    ours(({ snapshot, subject, file }) =>
      analysis
        .linksOf(snapshot, subject)
        .map(({ span, target }) => ({ range: toRange(file, span), target: session.uriOf(target) })),
    ),
  );
  connection.languages.inlayHint.on(
    ours(({ subject, buffer, file }, { range }) =>
      (subject.format === "predicates" ? analysis.timeHints(subject, buffer.spanOf(range)) : []).map(
        ({ offset, text }) => ({ position: analysis.linesOf(file).positionAt(offset), label: text, paddingLeft: true }),
      ),
    ),
  );
  connection.onCodeLens(
    ours(({ snapshot, subject, buffer, file }) =>
      (analysis.isSuppressionFile(subject) ? analysis.lensesOf(snapshot, subject) : []).map(
        ({ span, title, hasFindings }) => {
          const range = toRange(file, span);
          const target: ShowHiddenArguments = { uri: buffer.uri, position: range.start };
          return {
            range,
            command: hasFindings
              ? { title, command: commands.showHidden, arguments: [target] }
              : { title, command: "" },
          };
        },
      ),
    ),
  );
  connection.onWorkspaceSymbol(({ query }) => {
    const samples = [...session.snapshot().files.values()].filter((file) => file.format === "ground-truth");
    const matches = samples.flatMap((sample) =>
      analysis
        .outlineOf(sample)
        .flatMap(({ children = [] }) => children)
        .filter(({ name, detail }) => `${name} ${detail}`.toLowerCase().includes(query.toLowerCase()))
        .map((item) => ({ item, sample })),
    );
    return matches.slice(0, mostWorkspaceSymbols).map(({ item, sample: { file, sampleId } }) => ({
      name: item.name,
      kind: symbolKinds[item.kind],
      containerName: sampleId,
      location: toLocation(session, { file, span: item.nameSpan }),
    }));
  });
  connection.workspace.onWillRenameFiles(({ files }) => {
    const edits = analysis.editsForRenamings(
      session.snapshot(),
      files.map(({ oldUri, newUri }) => ({ from: pathOf(oldUri), to: pathOf(newUri) })),
    );
    return edits.length > 0 ? toWorkspaceEdit(session, client, edits) : null;
  });
}
