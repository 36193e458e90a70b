import assert from "node:assert/strict";
import { rmSync, writeFileSync } from "node:fs";
import * as vscode from "vscode";
import { database, entry } from "../../support/samples";
import {
  diagnosed,
  eventually,
  hover,
  notification,
  open,
  openAs,
  replace,
  run,
  screenshot,
  uriOf,
  screenshotInEachTheme,
  webview,
  window,
} from "../workbench";

const name = "solver-results/lift.json";

const openDatabase = (file = name) => openAs("neurob-predicates", file);

describe("predicate databases", () => {
  it("get their own language, with outline, folding, hints, links and hover", async () => {
    const editor = await openDatabase();
    const { uri } = editor.document;
    await eventually(async () =>
      assert.equal(
        (await run<vscode.DocumentSymbol[]>("vscode.executeDocumentSymbolProvider", uri))[0].children.length,
        6,
      ),
    );
    assert.ok((await run<vscode.FoldingRange[]>("vscode.executeFoldingRangeProvider", uri)).length > 6);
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
    writeFileSync(uriOf("line.json").fsPath, database(entry("x : NAT")));
    const editor = await openDatabase("line.json");
    await eventually(async () => {
      await run("editor.action.formatDocument");
      assert.ok(editor.document.lineCount > 10);
    });
    await vscode.languages.setTextDocumentLanguage(editor.document, "json");
    await replace(await open("line.json"), '"VALID",', '"valid"');
    await diagnosed("line.json", /Expected comma/);
    await (await window()).waitForTimeout(1000);
    assert.deepEqual(
      [editor.document.languageId, vscode.languages.getDiagnostics(editor.document.uri).length],
      ["json", 1],
    );
    await editor.document.save();
    rmSync(uriOf("line.json").fsPath);
  });

  it("are summed up in a view whose contradictions are links", async () => {
    const editor = await openDatabase();
    await run("plumbline.showStatistics");
    const view = await webview("svg.cactus-plot");
    assert.match(await view.locator('[data-total="predicates"]').innerText(), /6/);
    await run("workbench.action.toggleSidebarVisibility");
    await screenshotInEachTheme(view, "statistics");
    await view.locator(".contradiction").scrollIntoViewIfNeeded();
    await screenshot("statistics");
    await run("workbench.action.toggleSidebarVisibility");
    await view.locator(".contradiction").click();
    await eventually(() =>
      assert.match(editor.document.getText(editor.selection), /"predicate": "calls \\\\\/ \{level\}/),
    );
    editor.selection = new vscode.Selection(0, 0, 0, 0);
    await eventually(async () => {
      await view.locator(".contradiction").press("Enter");
      assert.match(editor.document.getText(editor.selection), /"predicate": "calls/);
    });
  });

  it("over 50 MB are checked and summed up from disk", async () => {
    const entries = Array.from({ length: 7000 }, (_, index) => entry(`x = ${index} ${"& y = 1 ".repeat(1250)}`));
    const uri = uriOf("huge.json");
    writeFileSync(uri.fsPath, database(...entries, entry("<img src=x>", { A: ["VALID", 1], B: ["INVALID", 1] })));
    await diagnosed("huge.json", /not-checked/);
    await run("plumbline.checkFromDisk", uri);
    await notification("Checked 7,001 predicates: 1 warning.");
    await run("notifications.hideList");
    await diagnosed("huge.json", /backends-contradict/);
    await run("plumbline.showStatistics", uri);
    const view = await webview(".contradiction");
    assert.match(await view.locator(".contradiction").innerText(), /<img src=x>/);
    await screenshot("huge");
    rmSync(uri.fsPath);
    await eventually(() => assert.deepEqual(vscode.languages.getDiagnostics(uri), []));
  });
});
