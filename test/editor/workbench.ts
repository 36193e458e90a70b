// Drives VS Code from inside: through its API, and through its window as a user would.
import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { chromium, type Frame, type Page } from "playwright-core";
import * as vscode from "vscode";
import type { TestApi } from "../../client/src/extension";
import { eventually } from "../support/folder";

export { eventually };
export const run = vscode.commands.executeCommand;
export const uriOf = (name: string) => vscode.Uri.joinPath(vscode.workspace.workspaceFolders[0].uri, name);

/** Each test file is a bundle of its own, and they share one connection. */
export async function window(): Promise<Page> {
  globalThis.workbenchPage ??= chromium.connectOverCDP(`http://127.0.0.1:${process.env.DEBUG_PORT}`).then((browser) => {
    const page = browser
      .contexts()
      .flatMap((context) => context.pages())
      .find((each) => each.url() !== "about:blank");
    page.setDefaultTimeout(20_000);
    return page;
  });
  return globalThis.workbenchPage;
}

export const extension = () => vscode.extensions.getExtension<TestApi>("plumbline.plumbline").activate();

/**
 * Ends once the server has seen the disk as it is, no scan or edit is under way, and the trees, the status bar and the
 * webviews show the result. One thing leads to another, so it goes round until a whole round has started nothing.
 */
export async function idle() {
  const api = await extension();
  const page = await window();
  for (const deadline = Date.now() + 60_000; ;) {
    await eventually(() => assert.deepEqual(api.activity().underWay, []), deadline - Date.now());
    const before = api.activity();
    await api.whenServerIdle();
    // Commands reach the window in order, so it has now taken in all that the extension has sent.
    await run("noop");
    await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => setTimeout(done))));
    await run("noop");
    const after = api.activity();
    if (before.underWay.length === 0 && after.begun === before.begun) return;
    assert.ok(Date.now() < deadline, `Never idle. Under way: ${after.underWay.join(", ")}`);
  }
}

/** The files of examples/, by their names. */
export function examples(): Record<string, Buffer> {
  const folder = join(process.env.REPOSITORY, "examples");
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((each) => each.isFile());
  const paths = files.map(({ parentPath, name }) => join(parentPath, name));
  return Object.fromEntries(paths.map((path) => [relative(folder, path), readFileSync(path)]));
}

/** Puts a new folder in the place of the workspace's, and waits until idle. Each test starts in one with the examples. */
export async function freshFolder(files: Record<string, string | Buffer | undefined>) {
  const root = join(mkdtempSync(join(process.env.TEST_HOME, "test-")), "examples");
  mkdirSync(root);
  for (const [name, content] of Object.entries(files)) if (content !== undefined) writeTo(join(root, name), content);
  const changed = new Promise((done) => {
    const listener = vscode.workspace.onDidChangeWorkspaceFolders(() => done(listener.dispose()));
  });
  const { length } = vscode.workspace.workspaceFolders;
  assert.ok(vscode.workspace.updateWorkspaceFolders(0, length, { uri: vscode.Uri.file(root) }));
  await changed;
  await idle();
}

/** Writes a file behind the editor's back, as git or a terminal would. */
export const write = (name: string, content: string | Buffer) => writeTo(uriOf(name).fsPath, content);

function writeTo(path: string, content: string | Buffer) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
}

/** Changes a user setting until the end of the test. */
export async function configure(key: string, value: unknown) {
  const settings = vscode.workspace.getConfiguration();
  const changed: Map<string, unknown> = (globalThis.changedSettings ??= new Map());
  if (!changed.has(key)) changed.set(key, settings.inspect(key).globalValue);
  await settings.update(key, value, true);
}

/** Shows the tree of findings with all the room of the side bar. */
export async function showFindings() {
  await run("plumbline.findings.focus");
  const explorer = (await window()).getByRole("button", { name: /^Explorer Section/, expanded: true });
  if (await explorer.count()) await explorer.click();
  await idle();
}

/** The text of our status item. */
export async function statusText() {
  await idle();
  return (await (await window()).locator('[id="plumbline.plumbline.plumbline.status"]').innerText()).trim();
}

/** The window draws a moment after the state has changed, so whatever is read from it is read until it fits. */
export function shows(read: () => unknown, expected: unknown) {
  return eventually(async () => {
    const actual = await read();
    if (expected instanceof RegExp) assert.match(actual as string, expected);
    else assert.deepEqual(actual, expected);
  });
}

export async function open(name: string, viewColumn = vscode.ViewColumn.One) {
  return vscode.window.showTextDocument(uriOf(name), { viewColumn, preview: false });
}

/** Waits for the change of language, which reopens the document. */
export async function openAs(languageId: string, name: string) {
  const { document } = await open(name);
  await eventually(() => assert.equal(document.languageId, languageId));
  return open(name);
}

export function rangeOf({ document }: vscode.TextEditor, text: string) {
  const start = document.getText().indexOf(text);
  assert.ok(start >= 0, `no ${text} in ${document.fileName}`);
  return new vscode.Range(document.positionAt(start), document.positionAt(start + text.length));
}

export function goTo(editor: vscode.TextEditor, text: string) {
  const position = rangeOf(editor, text).start.translate(0, 1);
  editor.selection = new vscode.Selection(position, position);
  editor.revealRange(editor.selection, vscode.TextEditorRevealType.InCenterIfOutsideViewport);
  return position;
}

export async function replace(editor: vscode.TextEditor, old: string, text: string) {
  assert.ok(await editor.edit((builder) => builder.replace(rangeOf(editor, old), text)));
}

/** Waits until some diagnostic of the file matches, and returns all that do. */
export function diagnosed(name: string, pattern: RegExp) {
  return eventually(() => {
    const all = vscode.languages.getDiagnostics(uriOf(name));
    const found = all.filter(({ code, message }) => pattern.test(`${message} (${code})`));
    assert.ok(found.length > 0, `${pattern} is not among: ${all.map(({ message }) => message).join(" | ")}`);
    return found;
  });
}

export async function quickFix(editor: vscode.TextEditor, text: string, title: string | RegExp) {
  const page = await window();
  await vscode.window.showTextDocument(editor.document, editor.viewColumn);
  goTo(editor, text);
  const row = page.locator(".action-widget .monaco-list-row", { hasText: title });
  await eventually(async () => {
    await run("editor.action.quickFix");
    await row.waitFor({ timeout: 3000 });
  });
  // The menu ignores the pointer until it has moved.
  await row.hover({ force: true, position: { x: 40, y: 8 } });
  await row.click({ force: true });
}

export async function hover(editor: vscode.TextEditor, text: string, expected: string) {
  goTo(editor, text);
  await run("editor.action.showHover");
  await (await window()).locator(".monaco-hover", { hasText: expected }).first().waitFor();
}

/** Looks in the list, because VS Code drops toasts that come in quick succession. */
export async function notification(text: string, button?: string) {
  const item = (await window()).locator(".notifications-center .notification-list-item", { hasText: text }).first();
  // The list closes whenever it runs empty.
  await eventually(async () => {
    await run("notifications.showList");
    await (button
      ? item.getByRole("button", { name: button }).click({ timeout: 2000 })
      : item.waitFor({ timeout: 2000 }));
  });
}

export async function webview(selector: string): Promise<Frame> {
  const page = await window();
  return eventually(async () => {
    for (const frame of page.frames()) if ((await frame.locator(`#view ${selector}`).count()) > 0) return frame;
    assert.fail(`no view shows ${selector}`);
  });
}

export async function screenshot(name: string) {
  const page = await window();
  await page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`), animations: "disabled" });
}

export async function screenshotInEachTheme(view: Frame, name: string) {
  const themes = {
    light: "Default Light Modern",
    "high-contrast": "Default High Contrast",
    dark: "Default Dark Modern",
  };
  for (const [kind, theme] of Object.entries(themes)) {
    await vscode.workspace.getConfiguration("workbench").update("colorTheme", theme, true);
    await view.locator(`body.vscode-${kind}`).waitFor();
    await screenshot(`${name}-${kind}`);
  }
}

/** Undoes what a test can leave outside its folder. */
export async function tidyUp() {
  await (await window()).keyboard.press("Escape");
  for (const document of vscode.workspace.textDocuments.filter(({ isDirty }) => isDirty)) {
    await vscode.window.showTextDocument(document);
    await run("workbench.action.revertAndCloseActiveEditor");
  }
  for (const command of ["workbench.action.closeAllEditors", "workbench.action.closePanel", "notifications.clearAll"])
    await run(command);
  for (const [key, value] of globalThis.changedSettings ?? [])
    await vscode.workspace.getConfiguration().update(key, value, true);
  globalThis.changedSettings = undefined;
  rmSync(join(process.env.TEST_HOME, "scanner-plan.json"), { force: true });
  if ((await extension()).serverStarted())
    for (const command of ["plumbline.stopScan", "plumbline.closeReview"]) await run(command);
  await run("plumbline.groupFindings", "skill");
}
