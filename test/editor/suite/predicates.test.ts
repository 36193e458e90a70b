import assert from "node:assert/strict";
import { readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Frame } from "playwright-core";
import * as vscode from "vscode";
import { database, entry } from "../../support/samples";
import {
  diagnosed,
  eventually,
  hover,
  idle,
  notification,
  open,
  openAs,
  replace,
  run,
  screenshot,
  shows,
  uriOf,
  screenshotInEachTheme,
  webview,
  window,
  write,
} from "../workbench";

const name = "solver-results/lift.json";

async function openDatabase(file = name) {
  const editor = await openAs("neurob-predicates", file);
  await idle();
  return editor;
}

async function showStatistics(path?: string) {
  await run("plumbline.showStatistics", ...(path ? [uriOf(path)] : []));
  const view = await webview("svg.cactus-plot");
  await idle();
  return view;
}

/** Ends once the plots have been drawn for the pane's new width. */
async function toggleSideBar(view: Frame) {
  const width = () => view.locator("svg.cactus-plot").getAttribute("width");
  const before = await width();
  await run("workbench.action.toggleSidebarVisibility");
  await eventually(async () => assert.notEqual(await width(), before));
}

async function savedPlot(view: Frame, plot: string) {
  const file = uriOf(`${plot}.svg`).fsPath;
  const page = await window();
  await view.locator(`.${plot} button`).click();
  await shows(() => page.locator(".quick-input-box input").inputValue(), file);
  await page.locator(".quick-input-list .monaco-list-row", { hasText: ".." }).waitFor();
  await page.locator(".quick-input-widget").getByRole("button", { name: "OK" }).click();
  const text = await eventually(() => /^[^]*<\/svg>\s*$/.exec(readFileSync(file, "utf8"))[0]);
  rmSync(file);
  await idle();
  writeFileSync(join(process.env.SCREENSHOTS, `${plot}.svg`), text);
  assert.deepEqual([text.match(/font-family/g).length, text.includes("var(")], [1, false]);
  return text;
}

async function compareWith(view: Frame, file: string) {
  const page = await window();
  const row = (text: string) => page.locator(".quick-input-list .monaco-list-row", { hasText: text });
  await view.getByRole("button", { name: "Compare with…" }).click();
  await row("Files").click();
  await row("..").waitFor();
  await page.locator(".quick-input-box input").fill(uriOf(file).fsPath);
  await row(file).waitFor();
  await page.keyboard.press("Enter");
  await view.locator(".shared").waitFor();
  await idle();
}

async function rename(from: string, to: string) {
  const edit = new vscode.WorkspaceEdit();
  edit.renameFile(uriOf(from), uriOf(to));
  assert.ok(await vscode.workspace.applyEdit(edit));
}

describe("predicate databases", () => {
  it("get their own language, with outline, hints, links and hover", async () => {
    const editor = await openDatabase();
    const { uri } = editor.document;
    const [machine] = await run<vscode.DocumentSymbol[]>("vscode.executeDocumentSymbolProvider", uri);
    assert.equal(machine.children.length, 6);
    assert.equal(
      (await run<vscode.DocumentLink[]>("vscode.executeLinkProvider", uri))[0].target.path,
      uriOf("solver-results/Lift.mch").path,
    );
    await (await window()).locator(".view-line", { hasText: /21\.1\sms/ }).waitFor();
    await hover(editor, "calls <: 0..9", "Kodkod");
    await screenshot("predicates");
    await replace(editor, "level < 9", "level < 8");
    await diagnosed(name, /predicate-hash-mismatch/);
  });

  it("are formatted, and stay JSON once the user switches back", async () => {
    write("line.json", database(entry("x : NAT")));
    const editor = await openDatabase("line.json");
    await run("editor.action.formatDocument");
    await shows(() => editor.document.lineCount > 10, true);
    await vscode.languages.setTextDocumentLanguage(editor.document, "json");
    await replace(await open("line.json"), '"VALID",', '"valid"');
    await diagnosed("line.json", /Expected comma/);
    await idle();
    await shows(
      () => [editor.document.languageId, vscode.languages.getDiagnostics(editor.document.uri).length],
      ["json", 1],
    );
  });

  it("are summed up in a view whose counts lead to entries, also after formatting", async () => {
    const editor = await openDatabase();
    const view = await showStatistics();
    await shows(() => view.locator("h1").innerText(), name);
    await shows(() => view.locator('[data-total="predicates"]').innerText(), "6");
    await shows(() => view.locator('[data-column="outvoted"]').allInnerTexts(), ["0", "0", "1"]);
    await screenshotInEachTheme(view, "statistics");
    await view.locator('[data-total="contradictions"] a').click();
    await view.locator(".predicate").click();
    const selectsTheContradiction = () =>
      assert.match(editor.document.getText(editor.selection), /^\{\s*"predicate": "calls \\\\\/ \{level\}/);
    await eventually(selectsTheContradiction);
    editor.options = { tabSize: 8 };
    await idle();
    await run("editor.action.formatDocument");
    await idle();
    editor.selection = new vscode.Selection(0, 0, 0, 0);
    await idle();
    await view.locator(".predicate").press("Enter");
    await eventually(selectsTheContradiction);
    await replace(
      await open(name),
      editor.document.getText(editor.selection).replace(/^[^]*?("answer": "INVALID"[^]*)/, "$1"),
      '"answer": "ERROR", "time-in-ns": 1 } } }',
    );
    await shows(() => view.locator('[data-total="contradictions"]').innerText(), "0");
    await run("workbench.action.files.revert", editor.document.uri);
    await shows(() => view.locator('[data-total="contradictions"]').innerText(), "1");
  });

  it("have plots whose points lead to a list with a filter, and that save as SVG", async () => {
    await openDatabase();
    const view = await showStatistics("solver-results");
    for (const plot of ["cactus", "scatter"]) {
      const point = view.locator(`.${plot}-plot .points > *`).last();
      const count = /^\d+/m.exec(await point.textContent())[0];
      await point.click();
      await shows(() => view.locator('[role="status"]').innerText(), count);
      await view.locator(".list input").press("Escape");
      await view.locator(".list").waitFor({ state: "hidden" });
    }
    await view.locator('[data-total="predicates"] a').click();
    await view.locator(".predicate").first().waitFor();
    await toggleSideBar(view);
    await view.evaluate("scrollTo(0, 0)");
    await screenshot("statistics");
    await toggleSideBar(view);
    await view.locator(".list input").pressSequentially("LEVEL < 9");
    await shows(() => view.locator(".predicate").count(), 1);
    await view.getByRole("button", { name: "Close" }).click();
    await view.locator(".list").waitFor({ state: "hidden" });
    assert.match(await savedPlot(view, "scatter"), /Time of \w+ \(s, log scale\)[^]*>1 predicate<[^]*ran on all 6/);
    const narrow = await savedPlot(view, "cactus");
    assert.match(narrow, /^<svg xmlns[^]*\(s, log scale\)[^]*Virtual best \(6 solved of 6 run\)/);
    await toggleSideBar(view);
    assert.equal(await savedPlot(view, "cactus"), narrow);
    await toggleSideBar(view);
  });

  it("say what was not run, in a comparison and in each saved plot", async () => {
    const ranOn = (text: string, ...backends: string[]) =>
      entry(text, Object.fromEntries(backends.map((backend) => [backend, ["SOLVABLE", 5e7]])));
    write("whole.json", database(ranOn("a", "A", "B"), ranOn("b", "A", "B"), ranOn("c", "A", "B")));
    write("part.json", database(ranOn("a", "A", "B"), ranOn("b", "A"), ranOn("c", "A")));
    await idle();
    const view = await showStatistics("part.json");
    await shows(() => view.locator('[data-total="contradictions"]').innerText(), /^None could be found/);
    const words = async (plot: string) => (await savedPlot(view, plot)).replace(/<[^>]*>/g, " ").replace(/ +/g, " ");
    assert.match(await words("cactus"), /timeout.*B \(1 solved of 1 run\).*B ran on only 1\..*timeout of 2.5 s/);
    const scatter = await words("scatter");
    assert.match(scatter, /A ran on 3 and B ran on 1\. The plot leaves out the 2 .*timeout of 2.5 s/);
    assert.doesNotMatch(scatter, /unsolved by/);
    await compareWith(view, "whole.json");
    await shows(
      () => view.locator('.changes [data-row="B"] td').allInnerTexts(),
      ["1", "2", "0", "0", "0", "unknown", "0", "0"],
    );
    await view.locator('[data-column="notRunHere"] a').click();
    await shows(
      () => view.locator(".sides").first().innerText(),
      /^B not run\s+This set: part.json, entry 2\s+B\s+50 ms/,
    );
  });

  it("are compared with another set", async () => {
    const text = readFileSync(uriOf(name).fsPath, "utf8");
    write("earlier.json", text.replace('"TIMEOUT"', '"VALID"').replace("level < 9", "level < 8"));
    await idle();
    const view = await showStatistics(name);
    await compareWith(view, "earlier.json");
    await shows(() => view.locator(".shared").innerText(), /^5 of these predicates \(83.3%\)/);
    await view.locator('[data-column="lost"] a').click();
    await view.getByRole("heading", { name: /^Lost for ProB: solved in the other set/ }).waitFor();
    await shows(
      () => view.locator(".sides").innerText(),
      /^ProB\s+TIMEOUT.*\s+This set: lift.json, entry 5\s+ProB\s+VALID.*\s+Other set: earlier.json, entry 5$/,
    );
    await view.getByRole("link", { name: /^Other set/ }).click();
    await eventually(() => {
      const { document, selection } = vscode.window.activeTextEditor;
      assert.match(document.fileName + document.getText(selection), /earlier.json\{\s*"predicate": "calls : POW1/);
    });
    await screenshot("comparison");
    await rename("earlier.json", "train set.json");
    await view.getByText("Against train set.json").waitFor();
    await shows(() => view.locator(".shared").innerText(), /^5 of/);
    rmSync(uriOf("train set.json").fsPath);
    await view.getByText("train set.json is gone.").waitFor();
    await shows(() => view.locator(".shared").innerText(), "There is nothing to compare with.");
    await view.locator(".list").waitFor({ state: "hidden" });
    await screenshot("comparison-gone");
  });

  it("are followed by the view through a renaming, and give no figures once gone", async () => {
    await vscode.workspace.fs.copy(uriOf(name), uriOf("run/a.json"));
    await idle();
    const view = await showStatistics("run/a.json");
    await rename("run", "run #2");
    await view.getByRole("heading", { name: "run #2/a.json" }).waitFor();
    await shows(() => view.locator('[data-total="predicates"]').innerText(), "6");
    rmSync(uriOf("run #2").fsPath, { recursive: true });
    await view.getByText("run #2/a.json is gone.").waitFor();
    await shows(() => view.locator("[data-total]").count(), 0);
    await screenshot("statistics-gone");
  });

  it("on one long line show a far entry below, and offer to format", async () => {
    const entries = Array.from({ length: 40 }, (_, index) => entry(`x = ${index} & s = t \\/ u => floor : NAT`));
    const text = database(...entries, { ...entry("far & away"), sha512: "0".repeat(128) });
    write("long.json", text);
    const { document } = await openDatabase("long.json");
    await diagnosed("long.json", /predicate-hash-mismatch/);
    await idle();
    await run("editor.action.marker.next");
    await eventually(() => {
      const shown = vscode.window.visibleTextEditors.find((each) => each.document.uri.scheme === "plumbline-entry");
      assert.match(shown.document.getText(), /VALID[^]* far\n& away/);
      assert.equal(shown.document.languageId, "neurob-classical-b");
    });
    await screenshot("far-entry");
    assert.equal(document.getText(), text);
    await notification("does not draw this far", "Format Document");
    await eventually(() => assert.ok(document.lineCount > 40));
    await replace(await open("long.json"), '"VALID",', '"VALID"');
    await idle();
    await run("editor.action.formatDocument");
    await notification("cannot be formatted until its fault at line");
  });

  it("as dumps are highlighted, explained and checked", async () => {
    write("a.pdump", "#source:a.mch\n4.0E8,-1.0,2.5E7,9.1E8:s = t \\/ u & card(s) > 1\n1,2:x\n");
    const editor = await openAs("neurob-pdump", "a.pdump");
    await diagnosed("a.pdump", /malformed-dump-line/);
    await idle();
    await hover(editor, "card", "Kodkod");
    const colours = (within: string) =>
      window().then((page) =>
        page
          .locator(`${within} [class^="mtk"]`)
          .evaluateAll((all) => new Set(all.map(({ className }) => className)).size),
      );
    await eventually(async () => assert.ok((await colours(".monaco-hover")) > 2 && (await colours(".view-line")) > 4));
    await screenshot("pdump");
  });

  it("over 50 MB are checked and summed up from disk", async () => {
    const entries = Array.from({ length: 7000 }, (_, index) => entry(`x = ${index} ${"& y = 1 ".repeat(1250)}`));
    const uri = uriOf("huge.json");
    // A file that comes whole is reported once. A second report would take the results of the check away again.
    const staged = join(process.env.TEST_HOME, "huge.json");
    writeFileSync(staged, database(...entries, entry("<img src=x>", { A: ["VALID", 1], B: ["INVALID", 1] })));
    renameSync(staged, uri.fsPath);
    await diagnosed("huge.json", /not-checked/);
    await idle();
    await run("plumbline.checkFromDisk", uri);
    await notification("Checked 7,001 predicates: 1 warning.");
    await run("notifications.hideList");
    await diagnosed("huge.json", /backends-contradict/);
    await run("plumbline.showStatistics", uri);
    const view = await webview(".alarming");
    await idle();
    await view.locator(".alarming a").click();
    await shows(() => view.locator(".predicate").innerText(), /<img src=x>/);
    await screenshot("huge");
    rmSync(uri.fsPath);
    await eventually(() => assert.deepEqual(vscode.languages.getDiagnostics(uri), []));
  });
});
