// A file of ours in the language JSON, or JSON with Comments, is also served by VS Code's own JSON support. That cannot
// be turned off for one file, and what it says depends on the file's "$schema". So we leave out what it has said.
import * as vscode from "vscode";
import type { DocumentInfo } from "../../server/src/lsp/messages";
import { sameItems } from "../../server/src/base/groups";
import { noComments } from "../../server/src/syntax/json-recovery";

type Publish = (uri: vscode.Uri, diagnostics: vscode.Diagnostic[]) => void;

const syntaxCodes = new Set<unknown>(["syntax-error", "duplicate-key"]);
const schemaCodes = new Set<unknown>(["schema-violation", "unknown-property"]);

export class SharedJson {
  /** For each file with a possible repeat, publishes its diagnostics again if other ones are now left out. */
  private readonly republish = new Map<string, () => void>();
  private readonly samples = new Set<string>();
  /** The questions that we have put to all providers, and that will come back to ours. */
  private readonly asking = new Set<string>();

  follow(onInfo: vscode.Event<DocumentInfo>): vscode.Disposable {
    return vscode.Disposable.from(
      onInfo(({ uri, format }) => (format === "ground-truth" ? this.samples.add(uri) : this.samples.delete(uri))),
      // A change of language closes and reopens a document, and the server need not send anything then.
      vscode.workspace.onDidOpenTextDocument(({ uri }) => this.republish.get(uri.toString())?.()),
      vscode.workspace.onDidCloseTextDocument(({ uri }) => this.republish.get(uri.toString())?.()),
      vscode.languages.onDidChangeDiagnostics(({ uris }) =>
        uris.forEach((uri) => this.republish.get(uri.toString())?.()),
      ),
    );
  }

  publish(uri: vscode.Uri, diagnostics: vscode.Diagnostic[], next: Publish): void {
    const key = uri.toString();
    this.republish.delete(key);
    if (!diagnostics.some(({ code }) => syntaxCodes.has(code) || schemaCodes.has(code))) return next(uri, diagnostics);
    let shown: vscode.Diagnostic[] | undefined;
    const update = (): void => {
      const document = vscode.workspace.textDocuments.find((open) => open.uri.toString() === key);
      const kept = document && isShared(document) ? withoutRepeats(document, diagnostics) : diagnostics;
      if (!shown || !sameItems(kept, shown)) next(uri, (shown = kept));
    };
    this.republish.set(key, update);
    update();
  }

  /** A sample that the user has switched to JSON has JSON's outline. */
  hasBuiltInOutline(document: vscode.TextDocument): boolean {
    return isShared(document) && this.samples.has(document.uri.toString());
  }

  completions(
    document: vscode.TextDocument,
    position: vscode.Position,
    ask: () => Promise<vscode.CompletionList | undefined>,
  ): Promise<vscode.CompletionList | undefined> {
    return this.beside(
      "vscode.executeCompletionItemProvider",
      document,
      position,
      ask,
      (ours, others: vscode.CompletionList) => {
        // Words from the file show only where no provider offers anything.
        const taken = new Set(others.items.filter(({ kind }) => kind !== vscode.CompletionItemKind.Text).map(labelOf));
        return new vscode.CompletionList(
          ours.items.filter((item) => !taken.has(labelOf(item))),
          ours.isIncomplete,
        );
      },
    );
  }

  hover(
    document: vscode.TextDocument,
    position: vscode.Position,
    ask: () => Promise<vscode.Hover | undefined>,
  ): Promise<vscode.Hover | undefined> {
    return this.beside("vscode.executeHoverProvider", document, position, ask, (ours, others: vscode.Hover[]) => {
      const said = lettersOf(others.flatMap(({ contents }) => contents.map(textOf)).join());
      const isNew = (paragraph: string): boolean =>
        !said.includes(lettersOf(paragraph.replace(/^\*\*[^*]*\*\*: /, "")));
      const kept = ours.contents.flatMap((part) => textOf(part).split("\n\n")).filter(isNew);
      return kept.length > 0 ? new vscode.Hover(new vscode.MarkdownString(kept.join("\n\n")), ours.range) : undefined;
    });
  }

  /** The `command` asks every provider, and ours answers nothing to it. */
  private async beside<Ours, Others>(
    command: string,
    document: vscode.TextDocument,
    position: vscode.Position,
    ask: () => Promise<Ours | undefined>,
    without: (ours: Ours, others: Others) => Ours | undefined,
  ): Promise<Ours | undefined> {
    const question = [command, document.uri.toString(), position.line, position.character].join(" ");
    if (this.asking.delete(question)) return undefined;
    const { version } = document;
    const ours = await ask();
    if (!ours || !isShared(document) || document.version !== version) return ours;
    this.asking.add(question);
    try {
      return without(ours, await vscode.commands.executeCommand<Others>(command, document.uri, position));
    } finally {
      this.asking.delete(question);
    }
  }
}

function isShared({ languageId }: vscode.TextDocument): boolean {
  return languageId === "json" || languageId === "jsonc";
}

function withoutRepeats(document: vscode.TextDocument, ours: vscode.Diagnostic[]): vscode.Diagnostic[] {
  // VS Code names no source for what a schema forbids.
  const bySchema = vscode.languages.getDiagnostics(document.uri).filter(({ source }) => !source);
  return ours.filter(({ code, range, message }) => {
    if (schemaCodes.has(code)) return !bySchema.some((other) => other.range.start.isEqual(range.start));
    // It takes an empty file for a good one, and in JSON with Comments, a comment too.
    const isMissed = range.isEmpty || (document.languageId === "jsonc" && message === noComments);
    return !syntaxCodes.has(code) || isMissed;
  });
}

function labelOf({ label }: vscode.CompletionItem): string {
  return typeof label === "string" ? label : label.label;
}

function textOf(part: vscode.Hover["contents"][number]): string {
  return typeof part === "string" ? part : part.value;
}

function lettersOf(markdown: string): string {
  return markdown.replace(/&\w+;|[^\p{L}\p{N}]/gu, "");
}
