import assert from "node:assert/strict";
import { readFileSync, rmSync } from "node:fs";
import * as vscode from "vscode";
import { database, entry, json } from "../../support/samples";
import {
  configure,
  diagnosed,
  freshFolder,
  goTo,
  idle,
  notification,
  openAs,
  quickFix,
  rangeOf,
  replace,
  run,
  screenshot,
  shows,
  uriOf,
  webview,
  window,
  write,
} from "../workbench";

async function openDatabase(name: string, text: string) {
  write(name, text);
  const editor = await openAs("neurob-predicates", name);
  await idle();
  return editor;
}
const read = (name: string) => readFileSync(uriOf(name).fsPath, "utf8");
const entries = (length: number) => Array.from({ length }, (_, index) => entry(`x = ${index} & y : NAT`));
const editorOf = (scheme: string) =>
  vscode.window.visibleTextEditors.find(({ document }) => document.uri.scheme === scheme);
const shownEntry = () => editorOf("plumbline-entry")?.document.getText();

async function showEntryAt(editor: vscode.TextEditor, text: string) {
  goTo(editor, text);
  await idle();
  await run("plumbline.showEntry");
  await idle();
}

describe("editing predicate databases", () => {
  for (const length of [60, 1500])
    it(`keeps the cursor through Format Document, among ${length} entries`, async () => {
      const editor = await openDatabase("line.json", database(...entries(length)));
      const wanted = `= ${length - 10} & y`;
      goTo(editor, wanted);
      await shows(shownEntry, new RegExp(`x = ${length - 10}\n`));
      await idle();
      await run("editor.action.formatDocument");
      await shows(() => editor.document.lineCount > length, true);
      await shows(() => editor.selection.active, rangeOf(editor, wanted).start.translate(0, 1));
      await shows(() => editor.visibleRanges.some((range) => range.contains(editor.selection.active)), true);
      await shows(shownEntry, new RegExp(`x = ${length - 10}\n`));
    });

  it("keeps the cursor on its value, and in sight, through Sort Document", async () => {
    const machines = { ...JSON.parse(database(...entries(30))), "a.mch": JSON.parse(database(...entries(9)))["m.mch"] };
    const editor = await openDatabase("unsorted.json", json(machines));
    const before = goTo(editor, "x = 20");
    await idle();
    await run("plumbline.sortDocument");
    const after = rangeOf(editor, "x = 20").start.translate(0, 1);
    assert.ok(after.line > before.line + 100);
    await idle();
    assert.deepEqual(editor.selection.active, after);
    await shows(() => editor.visibleRanges.some((range) => range.contains(after)), true);
  });

  it("shows the entry of a problem far along the line of a closed file", async () => {
    write("closed.json", database(...entries(60), { ...entry("far & away"), sha512: "0".repeat(128) }));
    await diagnosed("closed.json", /predicate-hash-mismatch/);
    await run("workbench.actions.view.problems");
    const page = await window();
    const filter = page.getByPlaceholder(/^Filter \(e\.g\. text, \*\*/);
    await filter.fill("closed.json");
    const rows = page.locator(".markers-panel .monaco-list-row");
    await shows(() => rows.first().innerText(), /^closed\.json/);
    await idle();
    await rows.filter({ hasText: "not the hash" }).click();
    await shows(shownEntry, /^\/\/ closed.json, entry 61\n[^]*far\n& away/);
    await idle();
    await screenshot("far-problem");
    await filter.fill("");
    const { document, viewColumn } = editorOf("plumbline-entry");
    await vscode.window.showTextDocument(document, viewColumn);
    await run("workbench.action.closeActiveEditor");
    await idle();
    assert.equal(shownEntry(), undefined);
  });

  it("keeps the shown entry current, and marks it during a syntax error", async () => {
    const editor = await openDatabase("edited.json", database(entry("a", { Z3: ["VALID", 1_234_567] })));
    await showEntryAt(editor, "1234567");
    await shows(shownEntry, /^\/\/ edited.json, entry 1\n\/\/ VALID +1\.23 ms +Z3/);
    await (await window()).keyboard.press("Delete");
    await shows(shownEntry, /135 µs/);
    await replace(editor, '"VALID",', '"VALID"');
    await shows(shownEntry, /^\/\/ Outdated.*edited.json[^]*135 µs/);
    await replace(editor, '"VALID"', '"ERROR",');
    await shows(shownEntry, /^\/\/ edited.json[^]*ERROR/);
  });

  it("names the shown entry's file beside another database, and clears it once its folder is gone", async () => {
    await showEntryAt(await openDatabase("run/a.json", database(entry("first"), entry("second"))), "second");
    await openDatabase("b.json", database(entry("other")));
    await shows(shownEntry, /^\/\/ run\/a.json, entry 2\n[^]*second/);
    rmSync(uriOf("run").fsPath, { recursive: true });
    await idle();
    await shows(shownEntry, /^\/\/ This entry is gone: run\/a.json, entry 2\n.*\n$/);
  });

  it("shows an entry's answers and times beside the statistics", async () => {
    const results = { "SMT_SUPPORTED_INTERPRETER[TIME_OUT=2500]": ["SOLVABLE", 123e6] as [string, number] };
    const editor = await openDatabase("a.json", database(entry("x : NAT", results)));
    await run("plumbline.showStatistics");
    await webview("svg.cactus-plot");
    await showEntryAt(editor, "NAT");
    const pane = (await window()).locator('.monaco-editor[data-uri^="plumbline-entry"]');
    const line = pane.locator(".view-line", { hasText: /SOLVABLE\s+123\sms/ });
    await line.waitFor();
    await screenshot("entry-beside-statistics");
    const timeEndsAt = await line.evaluate((element) => {
      const parts = [...element.querySelectorAll("span > span")];
      const { left, width } = parts[0].parentElement.getBoundingClientRect();
      return left + (width * (element.textContent.indexOf("ms") + 2)) / element.textContent.length;
    });
    const { x, width } = await pane.boundingBox();
    assert.ok(timeEndsAt < x + width, `${timeEndsAt} is past ${x + width}`);
  });

  it("keeps the statistics, their list and their scroll position through a syntax error", async () => {
    const editor = await openDatabase("viewed.json", database(...entries(70)));
    await run("plumbline.showStatistics");
    const view = await webview("svg.cactus-plot");
    await idle();
    await view.locator('[data-total="predicates"] a').click();
    await view.getByRole("button", { name: "Next" }).click();
    await view.getByText("51–70 of 70").waitFor();
    await idle();
    await view.evaluate("scrollTo(0, 300)");
    const place = async () => [await view.evaluate("scrollY"), await view.locator('[role="status"]').innerText()];
    await replace(editor, '"VALID",', '"VALID"');
    await view.getByText("viewed.json cannot be read at the moment").waitFor();
    await shows(place, [300, "51–70 of 70"]);
    await screenshot("statistics-outdated");
    await replace(editor, '"VALID"', '"ERROR",');
    await shows(() => view.locator('[data-total="unsolved"]').innerText(), "1");
    await shows(
      async () => [await place(), await view.locator(".outdated").isVisible()],
      [[300, "51–70 of 70"], false],
    );
  });

  it("completes a backend's name from another entry, key by key", async () => {
    const other = entry("b", { "Kodkod[TIME_OUT=2500]": ["SOLVABLE", 1] });
    const editor = await openDatabase("typed.json", database(entry("a"), other));
    const { end } = rangeOf(editor, '"results":{');
    editor.selection = new vscode.Selection(end, end);
    await idle();
    const page = await window();
    for (const key of '"Kodkod[') {
      await page.keyboard.type(key);
      await idle();
    }
    await page.locator(".suggest-widget .monaco-list-row.focused", { hasText: "Kodkod[TIME_OUT=2500]" }).waitFor();
    await screenshot("backend-completion");
    await page.keyboard.press("Enter");
    await shows(
      () => Object.keys(JSON.parse(editor.document.getText())["m.mch"]["gathered-predicates"][0].results),
      ["Kodkod[TIME_OUT=2500]", "ProB"],
    );
  });
});

describe("the safe fixes of a folder", () => {
  const migrated = (time: number | null) => database(entry("a", { Z3: ["TIMEOUT", time] }));
  const preview = () => editorOf("plumbline-fixes")?.document.getText();
  const choice = async (text: string) =>
    (await window()).locator(".quick-input-list .monaco-list-row", { hasText: text });

  it("write exactly their preview, with format on save, and save no edit of the user's", async () => {
    await configure("editor.formatOnSave", true);
    await configure("files.insertFinalNewline", true);
    write("run/closed.json", migrated(null));
    const clean = await openDatabase("run/open.json", migrated(null));
    const edited = await openDatabase("run/edited.json", migrated(null));
    await replace(edited, "m.mch", "mine.mch");
    await idle();
    const done = run("plumbline.applySafeFixes", uriOf("run"));
    const apply = await choice("Apply 3 safe fixes in 3 files");
    await apply.waitFor();
    await shows(
      preview,
      /^--- run\/edited.json \(has unsaved[^]*^-….*:null,.*\n\+….*:2500000000,[^]*--- run\/open.json/m,
    );
    await screenshot("folder-fix");
    const onDisk = () => ["closed", "open", "edited"].map((name) => read(`run/${name}.json`));
    assert.deepEqual(onDisk(), Array(3).fill(migrated(null)));
    await apply.click();
    await done;
    await idle();
    assert.deepEqual(onDisk(), [migrated(2.5e9), migrated(2.5e9), migrated(null)]);
    assert.deepEqual(
      [edited.document.getText(), edited.document.isDirty, clean.document.isDirty, preview()],
      [migrated(2.5e9).replace("m.mch", "mine.mch"), true, false, undefined],
    );
    await notification("Applied 3 safe fixes in 3 files. 1 open file is left unsaved.", "Undo");
    await shows(onDisk, Array(3).fill(migrated(null)));
  });

  it("take the byte-order mark out of an open dump, from its quick fix", async () => {
    const dump = "#source:a.mch\n1,2,3,4:x\n";
    await freshFolder({ "a.pdump": `\ufeff${dump}` });
    const editor = await openAs("neurob-pdump", "a.pdump");
    await diagnosed("a.pdump", /byte-order mark/);
    await idle();
    await quickFix(editor, "#source", "Apply the safe fixes");
    await (await choice("Apply 1 safe fix in 1 file")).click();
    await shows(() => [read("a.pdump"), vscode.languages.getDiagnostics(uriOf("a.pdump"))], [dump, []]);
    await shows(() => editor.document.encoding, "utf8");
  });
});
