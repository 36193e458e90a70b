import assert from "node:assert/strict";
import * as vscode from "vscode";
import { json, sample, sampleTarget } from "../../support/samples";
import {
  diagnosed,
  eventually,
  goTo,
  hover,
  openAs,
  replace,
  run,
  screenshot,
  uriOf,
  screenshotInEachTheme,
  webview,
  window,
} from "../workbench";

const name = "reachability/checkout/ground-truth.json";

const openSample = (file = name) => openAs("json", file);

describe("ground truth", () => {
  it("is checked while typing, and each thing is said once", async () => {
    const editor = await openSample();
    await replace(editor, '"CU"', '"CV"');
    const [violation, ...repeats] = await diagnosed(name, /one of U, SR/);
    assert.deepEqual([editor.document.getText(violation.range), repeats], ['"CV"', []]);
    const position = goTo(editor, '"CV"');
    const { items } = await run<vscode.CompletionList>(
      "vscode.executeCompletionItemProvider",
      editor.document.uri,
      position,
    );
    assert.equal(items.length, 8);
    assert.equal((await run<vscode.Hover[]>("vscode.executeHoverProvider", editor.document.uri, position)).length, 1);
    await replace(editor, '"CV"', '""');
    goTo(editor, '""');
    await run("editor.action.triggerSuggest");
    await (await window()).locator(".suggest-widget", { hasText: "RO" }).waitFor();
    await screenshot("completion");
    await replace(editor, '"",', '"CU"');
    await diagnosed(name, /syntax-error/);
    assert.equal(vscode.languages.getDiagnostics(editor.document.uri).length, 1);
  });

  it("is written from a snippet", async () => {
    const page = await window();
    await vscode.workspace.fs.writeFile(uriOf("new.ground-truth.json"), new Uint8Array());
    const editor = await openSample("new.ground-truth.json");
    await eventually(async () => {
      await run("editor.action.triggerSuggest");
      await page.locator(".suggest-widget", { hasText: "Ground truth file" }).waitFor({ timeout: 2000 });
    });
    await run("acceptSelectedSuggestion");
    await eventually(() =>
      assert.deepEqual(
        [JSON.parse(editor.document.getText()).schema, vscode.languages.getDiagnostics(editor.document.uri)],
        ["ground-truth-v1", []],
      ),
    );
    await editor.document.save();
    await vscode.workspace.fs.delete(editor.document.uri);
  });

  it("explains a gate decision, renames a symbol and fixes what is safe", async () => {
    const editor = await openSample();
    await hover(editor, '"warn"', "the tables give block");
    await screenshot("gate-hover");
    await vscode.workspace.applyEdit(
      await run(
        "vscode.executeDocumentRenameProvider",
        editor.document.uri,
        goTo(editor, "sym:java:JndiLookup"),
        "sym:java:Jndi",
      ),
    );
    assert.equal(editor.document.getText().match(/"sym:java:Jndi"/g).length, 3);
    await run("editor.action.fixAll");
    await eventually(() =>
      assert.deepEqual(
        vscode.languages.getDiagnostics(editor.document.uri).map(({ code }) => code),
        ["gate-too-lenient"],
      ),
    );
  });

  it("leads from a symbol to its declaration and its uses", async () => {
    const editor = await openSample();
    const place = [editor.document.uri, goTo(editor, 'JndiLookup.lookup"]')];
    const lines = async (provider) =>
      (await run<{ range: vscode.Range }[]>(provider, ...place)).map(({ range }) => range.start.line + 1);
    await eventually(async () => assert.deepEqual(await lines("vscode.executeDefinitionProvider"), [12]));
    assert.deepEqual(await lines("vscode.executeReferenceProvider"), [12, 20, 45]);
    assert.deepEqual(await lines("vscode.executeDocumentHighlights"), [12, 20, 45]);
  });

  it("is drawn while typing, with markup as text, and a click or key jumps to the source", async () => {
    const editor = await openSample();
    await run("plumbline.showCallPaths");
    const view = await webview('[data-group="unreachable"]');
    await view.locator('[data-symbol="sym:java:Yaml.load"]').click();
    const selected = () => vscode.window.activeTextEditor.document.getText(vscode.window.activeTextEditor.selection);
    await eventually(() => assert.equal(selected(), '"sym:java:Yaml.load"'));
    await screenshot("call-paths");
    await view.locator('[data-symbol="sym:java:App.main"]').press("Enter");
    await eventually(() => assert.equal(selected(), '"sym:java:App.main"'));
    await replace(editor, "sym:java:Logger.info", "<img src=x>");
    await view.locator('[data-symbol="<img src=x>"]').waitFor();
    assert.equal(await view.locator("img").count(), 0);
  });

  it("is drawn with 100 targets, in the light and high-contrast themes", async () => {
    const unreachable = { latticeState: "SU", bucket: "unreachable", reachable: false, path: null, pathLength: null };
    const via = (index) => ({
      bucket: "unknown",
      pathLength: 3,
      path: ["sym:java:main", `sym:java:Service${index % 9}.run`, `sym:java:call${index}`],
    });
    const targets = Array.from({ length: 100 }, (_, index) =>
      sampleTarget(`call${index}`, index % 5 === 0 ? unreachable : via(index)),
    );
    await vscode.workspace.fs.writeFile(
      uriOf("wide.json"),
      Buffer.from(json(sample({ targets, expectedGateDecisions: [] }))),
    );
    await openSample("wide.json");
    await run("plumbline.showCallPaths");
    const view = await webview('[data-symbol="sym:java:call99"]');
    assert.equal(await view.locator("[data-symbol][data-state]").count(), 100);
    await screenshotInEachTheme(view, "call-paths-100");
    await vscode.workspace.fs.delete(uriOf("wide.json"));
  });
});
