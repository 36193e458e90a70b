// Shows one entry as a read-only document. NeuroB writes one line, and VS Code draws only the start of a line.

import * as vscode from "vscode";
import type { ReadableEntry } from "../../server/src/lsp/messages/predicates";
import type { EntryKey } from "../../server/src/predicates/view-data";
import { during, Pause } from "./activity";
import type { Server } from "./server";

const languages = ["neurob-predicates", "neurob-pdump"];
const address = vscode.Uri.from({ scheme: "plumbline-entry", path: "/Entry" });
const formatCommand = { title: "Format Document", command: "editor.action.formatDocument" };
const outdatedMark = "// Outdated, as its file does not parse: ";
const invitation = "// Put the cursor in an entry of a database to read it here.\n";
/** In milliseconds. */
const typingPause = 150;

export class EntryViewer implements vscode.Disposable {
  private text = invitation;
  private readonly changes = new vscode.EventEmitter<vscode.Uri>();
  private readonly offeredFormat = new Set<string>();
  /** One at a time, so that two quick jumps do not open two editors. */
  private showing = Promise.resolve();
  private readonly followed = new WeakSet<vscode.TextEditor>();
  private shown: ReadableEntry | undefined;
  private readonly fileChanges: vscode.Disposable;
  private readonly pause = new Pause("the shown entry");
  private readonly listeners = vscode.Disposable.from(
    vscode.workspace.registerTextDocumentContentProvider(address.scheme, {
      onDidChange: this.changes.event,
      provideTextDocumentContent: () => this.text,
    }),
    vscode.languages.registerCodeLensProvider({ language: "neurob-predicates" }, { provideCodeLenses: offerToFormat }),
    vscode.window.onDidChangeTextEditorSelection(({ textEditor, kind }) =>
      this.followCursor(textEditor, !isByHand(kind)),
    ),
    // A jump into a closed file moves no cursor: the editor opens with it in place, and gets its language only later.
    vscode.window.onDidChangeActiveTextEditor((editor) => this.followOpening(editor)),
    vscode.workspace.onDidOpenTextDocument(({ uri }) =>
      new Pause("an opened file").start(0, () => this.followOpening(editorOf(uri))),
    ),
    vscode.commands.registerCommand("plumbline.showEntry", async () => {
      const editor = vscode.window.activeTextEditor;
      const entry = editor && (await this.entryAtCursor(editor));
      if (entry) await this.show(entry);
      else void vscode.window.showInformationMessage("Put the cursor in an entry of a predicate database.");
    }),
  );

  constructor(private readonly server: Server) {
    this.fileChanges = server.on("plumbline/entryChanged", () => this.pause.start(typingPause, () => this.refresh()));
  }

  /** Selects the entry in its file. */
  async reveal(key: EntryKey): Promise<void> {
    const entry = await this.server.ask("plumbline/entry", { key });
    if (!entry || entry === "unknown")
      return void vscode.window.showWarningMessage(
        "That predicate is no longer in its file, or the file does not parse.",
      );
    const { uri, range } = this.server.client.protocol2CodeConverter.asLocation(entry.location);
    const viewColumn = (groupShowing(uri) ?? groupOfFiles())?.viewColumn ?? vscode.ViewColumn.Beside;
    // Unlike showTextDocument, this command also opens a file over 50 MB.
    await vscode.commands.executeCommand("vscode.open", uri, { selection: range, viewColumn });
    if (range.end.character > lastColumnDrawn(uri) || groupShowing(address)) await this.show(entry);
  }

  dispose(): void {
    this.pause.cancel();
    this.listeners.dispose();
    this.fileChanges.dispose();
  }

  /** Only once, or the entry could not be closed: that makes its file's editor active again. */
  private async followOpening(editor: vscode.TextEditor | undefined): Promise<void> {
    if (editor && !this.followed.has(editor)) await this.followCursor(editor, true);
  }

  /** The entry at the cursor comes first, because typing in a predicate changes the text by which it is found. */
  private async refresh(): Promise<void> {
    const { shown } = this;
    if (!shown || !isOpen(address)) return;
    const editor = editorOf(vscode.Uri.parse(shown.location.uri));
    const byKey = (): Promise<ReadableEntry | "unknown" | null> =>
      this.server.ask("plumbline/entry", { key: shown.key });
    const entry = (editor && (await this.entryAtCursor(editor))) ?? (await byKey());
    if (this.shown !== shown) return;
    // On the first line, so that the predicate does not move.
    if (entry === "unknown") this.setText(shown.text.replace("// ", outdatedMark));
    else if (entry) await this.put(entry);
    else
      this.setText(`// This entry is gone: ${shown.text.slice("// ".length, shown.text.indexOf("\n"))}\n${invitation}`);
  }

  private async followCursor(textEditor: vscode.TextEditor, isJump: boolean): Promise<void> {
    const { document, selection } = textEditor;
    if (!languages.includes(document.languageId)) return;
    this.followed.add(textEditor);
    const isOutOfSight = isJump && selection.start.character > lastColumnDrawn(document);
    const entry = (isOutOfSight || groupShowing(address)) && (await this.entryAtCursor(textEditor));
    if (!entry) return;
    await this.show(entry);
    const name = document.uri.toString();
    if (!isOutOfSight || document.languageId !== languages[0] || this.offeredFormat.has(name)) return;
    this.offeredFormat.add(name);
    const message = "VS Code does not draw this far along a line, so the entry is shown below.";
    void vscode.window.showInformationMessage(message, formatCommand.title).then(async (chosen) => {
      if (!chosen) return;
      await vscode.window.showTextDocument(document, textEditor.viewColumn);
      await vscode.commands.executeCommand(formatCommand.command);
    });
  }

  private async entryAtCursor({ document, selection }: vscode.TextEditor): Promise<ReadableEntry | undefined> {
    const { line, character } = selection.start;
    const place = { uri: document.uri.toString(), position: { line, character } };
    const entry = await this.server.ask("plumbline/entry", place);
    return entry && entry !== "unknown" ? entry : undefined;
  }

  private setText(text: string): void {
    this.text = text;
    this.changes.fire(address);
  }

  private async put(entry: ReadableEntry): Promise<void> {
    this.shown = entry;
    this.setText(entry.text);
    const document = await vscode.workspace.openTextDocument(address);
    if (document.languageId !== entry.language)
      await vscode.languages.setTextDocumentLanguage(document, entry.language);
  }

  private show(entry: ReadableEntry): Promise<void> {
    const show = async (): Promise<void> => {
      await this.put(entry);
      if (groupShowing(address)) return;
      // A reload of the window drops the entry's tab, but keeps its group.
      const viewColumn = vscode.window.tabGroups.all.findLast(({ tabs }) => tabs.length === 0)?.viewColumn;
      if (viewColumn) return void (await vscode.window.showTextDocument(address, { viewColumn, preserveFocus: true }));
      // Below, because the statistics view is beside.
      await vscode.commands.executeCommand("workbench.action.newGroupBelow");
      await vscode.window.showTextDocument(address, { viewColumn: vscode.ViewColumn.Active });
      await vscode.commands.executeCommand("workbench.action.focusAboveGroup");
    };
    return during("the shown entry", () => (this.showing = this.showing.then(show, show)));
  }
}

function isByHand(kind: vscode.TextEditorSelectionChangeKind | undefined): boolean {
  return kind === vscode.TextEditorSelectionChangeKind.Keyboard || kind === vscode.TextEditorSelectionChangeKind.Mouse;
}

function editorOf(uri: vscode.Uri): vscode.TextEditor | undefined {
  const { activeTextEditor, visibleTextEditors } = vscode.window;
  return [activeTextEditor, ...visibleTextEditors].find((editor) => editor?.document.uri.toString() === uri.toString());
}

function isOpen(uri: vscode.Uri): boolean {
  return vscode.window.tabGroups.all.some(({ tabs }) => tabs.some((tab) => isTabOf(uri, tab)));
}

function isTabOf(uri: vscode.Uri, tab: vscode.Tab | undefined): boolean {
  return tab?.input instanceof vscode.TabInputText && tab.input.uri.toString() === uri.toString();
}

/** A tab, because a change of language takes a document's editor away for a moment. */
function groupShowing(uri: vscode.Uri): vscode.TabGroup | undefined {
  return vscode.window.tabGroups.all.find(({ activeTab }) => isTabOf(uri, activeTab));
}

/** One that shows neither the view nor the entry, so that both stay in sight. */
function groupOfFiles(): vscode.TabGroup | undefined {
  return vscode.window.tabGroups.all.find(
    (group) => !(group.activeTab?.input instanceof vscode.TabInputWebview) && group !== groupShowing(address),
  );
}

function lastColumnDrawn(scope: vscode.ConfigurationScope): number {
  const limit = vscode.workspace.getConfiguration("editor", scope).get("stopRenderingLineAfter", 10_000);
  return limit < 0 ? Infinity : limit;
}

function offerToFormat(document: vscode.TextDocument): vscode.CodeLens[] {
  if (document.lineAt(0).range.end.character <= lastColumnDrawn(document)) return [];
  const title = "This line is too long to be drawn whole. Format Document";
  return [new vscode.CodeLens(new vscode.Range(0, 0, 0, 0), { ...formatCommand, title })];
}
