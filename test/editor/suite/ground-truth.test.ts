import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import * as vscode from "vscode";
import { claimed, richGraph, sampleOf, wideSample } from "../../support/call-graphs";
import { json } from "../../support/samples";
import {
  diagnosed,
  eventually,
  goTo,
  hover,
  idle,
  openAs,
  quickFix,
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

const name = "reachability/checkout/ground-truth.json";

async function openSample(file = name) {
  const editor = await openAs("stellaops-ground-truth", file);
  await idle();
  return editor;
}

async function openWith(folder: string, graph: string, text: string) {
  write(`more/${folder}/richgraph-v1.json`, graph);
  write(`more/${folder}/ground-truth.json`, text);
  await idle();
  return openSample(`more/${folder}/ground-truth.json`);
}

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
    const hovers = await run<vscode.Hover[]>("vscode.executeHoverProvider", editor.document.uri, position);
    assert.equal(
      hovers.flatMap(({ contents }) => contents as vscode.MarkdownString[]).filter(({ value }) => value).length,
      1,
    );
    await replace(editor, '"CV"', '""');
    goTo(editor, '""');
    await run("editor.action.triggerSuggest");
    await (await window()).locator(".suggest-widget", { hasText: "RO" }).waitFor();
    await screenshot("completion");
    await replace(editor, '"",', '"CU"');
    await diagnosed(name, /comma/);
    await eventually(() => assert.equal(vscode.languages.getDiagnostics(editor.document.uri).length, 1));
    await quickFix(editor, '"bucket": "unreachable"', /comma/);
    await eventually(() => assert.ok(editor.document.getText().includes('"CU", "bucket"')));
  });

  it("is written from a snippet", async () => {
    const page = await window();
    write("new.ground-truth.json", "");
    const editor = await openSample("new.ground-truth.json");
    await run("editor.action.triggerSuggest");
    await page.locator(".suggest-widget", { hasText: "Ground truth file" }).waitFor();
    await run("acceptSelectedSuggestion");
    await eventually(() =>
      assert.deepEqual(
        [JSON.parse(editor.document.getText()).schema, vscode.languages.getDiagnostics(editor.document.uri)],
        ["ground-truth-v1", []],
      ),
    );
  });

  it("keeps the template's indentation in a snippet", async () => {
    const editor = await openWith("fresh", json(richGraph("main")), "");
    await diagnosed("more/fresh/ground-truth.json", /is empty/);
    await quickFix(editor, "", "Write the template");
    const inside = (await eventually(() => goTo(editor, '"targets": []'))).translate(0, 11);
    editor.selection = new vscode.Selection(inside, inside);
    await run("editor.action.triggerSuggest");
    await (await window()).locator(".suggest-widget", { hasText: "Target" }).waitFor();
    await run("acceptSelectedSuggestion");
    await eventually(() => assert.match(editor.document.getText(), /\n {4}\{\n {6}"symbolId": "",\n {6}"reasoning"/));
    await screenshot("template-target");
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
    await idle();
    await run("editor.action.fixAll");
    await eventually(() =>
      assert.deepEqual(
        vscode.languages.getDiagnostics(editor.document.uri).map(({ code }) => code),
        ["gate-too-lenient", "symbol-not-in-graph"],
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
  });

  it("is drawn while typing, with markup as text, and a click or key jumps to the source", async () => {
    const editor = await openSample();
    await run("plumbline.showCallPaths");
    const view = await webview('[data-group="unreachable"]');
    await idle();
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

  it("takes a click during which it is drawn again", async () => {
    const editor = await openSample();
    await run("plumbline.showCallPaths");
    const view = await webview('[data-group="unreachable"]');
    await idle();
    const { mouse } = await window();
    await screenshot("call-paths");
    await view.locator('[data-symbol="sym:java:Yaml.load"]').hover();
    // The view is not idle while the button is down, so this waits for its new data.
    const data = await view.evaluateHandle(() => ({
      arrived: new Promise<void>((done) => globalThis.addEventListener("message", () => done())),
    }));
    await mouse.down();
    goTo(editor, "sym:java:Yaml.load");
    await data.evaluate(({ arrived }) => arrived);
    await mouse.up();
    await shows(() => editor.document.getText(editor.selection), '"sym:java:Yaml.load"');
  });

  it("is drawn one target at a time when it has sixty, following the cursor and the active sample", async () => {
    const { graph, text } = wideSample();
    const editor = await openWith("wide", json(graph), text);
    const current = (symbol: string) => webview(`[aria-current][data-symbol="sym:java:${symbol}"]`);
    goTo(editor, "sym:java:Library41");
    await run("plumbline.showCallPaths");
    const view = await current("Library41");
    await idle();
    await shows(() => Promise.all(["[data-symbol]", "[data-dot]"].map((each) => view.locator(each).count())), [5, 46]);
    const fits = (pane) => pane.scrollWidth <= pane.clientWidth && pane.scrollHeight <= pane.clientHeight;
    await shows(() => view.locator(".viewport").evaluate(fits), true);
    await screenshotInEachTheme(view, "call-paths-60");
    await view.locator('[data-symbol="sym:java:Router1"]').click();
    await view.getByRole("button", { name: "Next target" }).click();
    await current("Library42");
    await view.getByRole("button", { name: "All" }).click();
    await view.locator('[data-symbol="sym:java:Library0"]').waitFor();
    await screenshot("call-paths-all");
    for (const query of ["Library58", "Library1"]) {
      await view.locator(".filter").fill(query);
      await eventually(async () => {
        const [pane, match] = await Promise.all(
          [".viewport", `.viewport [data-symbol="sym:java:${query}"]`].map((each) => view.locator(each).boundingBox()),
        );
        const isWithin = (start: "x" | "y", size: "width" | "height") =>
          match[start] >= pane[start] - 1 && match[start] + match[size] <= pane[start] + pane[size] + 1;
        assert.ok(isWithin("x", "width") && isWithin("y", "height"), query);
      });
    }
    await screenshot("call-paths-filter");
    await view.getByRole("button", { name: "All" }).click();
    await view.getByRole("button", { name: "All" }).click();
    goTo(editor, "sym:java:Unused7");
    await view.getByText("This target has no path.").waitFor();
    await view.locator("summary").click();
    await shows(() => view.locator(".group [data-symbol]").count(), 15);
    await screenshot("call-paths-unreachable");
    await openSample();
    await view.getByRole("heading", { name: "sample:java:checkout:001" }).waitFor();
  });

  it("is drawn with labels that tell namesakes apart", async () => {
    const entryPoints = [0, 1, 2, 3].map((index) => ({
      symbolId: `sym:java:entry${index}`,
      display: `com.acme.shop.web.Controller${index}.handleRequest(HttpServletRequest)`,
      phase: "runtime",
      source: "servlet",
    }));
    const text = sampleOf([claimed("entry0>parse>lookup")], { entryPoints, sampleId: "sample:java:namesakes:001" });
    await openWith("namesakes", "", text);
    await diagnosed("more/namesakes/ground-truth.json", /call graph .* cannot be read: it is empty/);
    await run("plumbline.showCallPaths");
    const view = await webview('[data-symbol="sym:java:entry3"]');
    await idle();
    const labels = await view.locator(".viewport .entry .label").allTextContents();
    assert.deepEqual(labels.map((label) => /Controller(\d)/.exec(label)?.[1]).sort(), ["0", "1", "2", "3"]);
    await screenshot("call-paths-namesakes");
  });

  it("is scored, with a link to each miss, and again after an edit", async () => {
    const targets = ["main>parse>lookup", "log", "main>parse", "absent"].map((chain) => claimed(chain));
    const editor = await openWith(
      "scored",
      json(richGraph("main>parse>log lookup")),
      sampleOf(targets, { sampleId: "sample:go:more:001" }),
    );
    await run("plumbline.showScore");
    const view = await webview('[data-language="go"]');
    await idle();
    const row = () => view.locator('[data-language="go"] td').allTextContents();
    await shows(row, ["1", "1", "1", "0", "1", "50.0%", "50.0%"]);
    assert.equal(await view.locator('[data-covered="X"]').textContent(), "X never");
    await screenshotInEachTheme(view, "score");
    await view.locator(".falsePositive a").click();
    await eventually(() => assert.equal(editor.document.getText(editor.selection), '"sym:java:log"'));
    await quickFix(editor, '"SU"', "Fill this target");
    await eventually(async () => assert.deepEqual((await row()).slice(0, 2), ["2", "0"]));
  });

  async function scoreOfSet() {
    for (const language of ["go", "rust"])
      write(
        `set/${language}/ground-truth.json`,
        sampleOf([claimed("main>a")], { sampleId: `sample:${language}:moved:001` }),
      );
    await run("plumbline.showScore", uriOf("set"));
    const view = await webview('[data-language="rust"]');
    await idle();
    return view;
  }

  async function move(from: string, to: string) {
    renameSync(uriOf(from).fsPath, uriOf(to).fsPath);
    await idle();
  }

  it("is scored again when a folder moves, and says when its own is gone", async () => {
    const view = await scoreOfSet();
    await move("set/rust", "rust");
    await view.getByText("1 sample,").waitFor();
    await move("set", "renamed");
    await view.getByText("set: It has been renamed, moved or deleted.").waitFor();
    await move("renamed", "set");
    await view.getByText("1 sample,").waitFor();
  });

  it("follows an analyser's folder outside the workspace", async () => {
    const view = await scoreOfSet();
    const outside = mkdtempSync(join(process.env.TEST_HOME, "analyser-"));
    const analyse = (calls: string) => writeFileSync(join(outside, "go/callgraph.txt"), calls);
    mkdirSync(join(outside, "go"));
    analyse("main a\n");
    await view.getByRole("button", { name: "Score an analyser" }).click();
    const dialog = (await window()).locator(".quick-input-widget");
    await dialog.locator(".monaco-list-row").first().waitFor();
    await dialog.locator(".quick-input-box input").fill(`${outside}/`);
    await dialog.locator(".monaco-list-row", { hasText: /^go$/ }).waitFor();
    await dialog.getByRole("button", { name: "Score" }).click();
    const row = () => view.locator('[data-language="go"] td').allTextContents();
    await shows(row, ["1", "0", "0", "0", "0", "100.0%", "100.0%"]);
    analyse("main b\n");
    await view.getByText("but the graph lacks the symbol").waitFor();
    await screenshot("score-outside");
  });

  it("is scored against a folder of graphs that is chosen in the Explorer, and says when that is gone", async () => {
    await run("plumbline.showScore", uriOf("analysers/class-hierarchy"));
    const view = await webview('[data-language="java"]');
    await view.getByText("1 with a graph in analysers/class-hierarchy").waitFor();
    await shows(
      () => view.locator('[data-language="java"] td').allTextContents(),
      ["2", "1", "0", "0", "0", "66.6%", "100.0%"],
    );
    await move("analysers/class-hierarchy", "old");
    await view.getByText("class-hierarchy: It has been renamed, moved or deleted.").waitFor();
    await screenshot("score-gone");
  });

  it("offers the update of all paths first when everything is selected", async () => {
    const names = ["a", "b", "c", "d"];
    const text = sampleOf(names.map((each) => claimed(`main>old>${each}`)));
    const editor = await openWith("new", json(richGraph("main>a main>b main>c old>d")), text);
    await run("editor.action.selectAll");
    await idle();
    const rows = (await window()).locator(".action-widget .monaco-list-row.action");
    await eventually(async () => {
      await run("editor.action.quickFix");
      await rows.first().waitFor({ timeout: 3000 });
    });
    await screenshot("follow-graph");
    assert.match(await rows.first().innerText(), /^Update 3 paths/);
    await run("acceptSelectedCodeAction");
    await shows(() => vscode.languages.getDiagnostics(editor.document.uri).length, 1);
  });
});
