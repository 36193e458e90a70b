import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import * as vscode from "vscode";
import { claimed, richGraph, sampleOf } from "../../support/call-graphs";
import { asRichGraph, goSymbol, type Call } from "../../support/go-call-graph";
import { json, sample } from "../../support/samples";
import {
  configure,
  eventually,
  goTo,
  idle,
  openAs,
  quickFix,
  replace,
  run,
  screenshot,
  shows,
  uriOf,
  window,
  write,
} from "../workbench";

const language = "stellaops-ground-truth";

async function openSample(text: string, beside: Record<string, string> = {}) {
  for (const [name, content] of Object.entries({ ...beside, "ground-truth.json": text }))
    write(`go/tool/${name}`, content);
  await idle();
  return openAs(language, "go/tool/ground-truth.json");
}

/** The keyboard of a user who looks at the list before accepting from it. */
async function keyboard() {
  const page = await window();
  const list = page.locator(".suggest-widget.visible");
  const press = async (...keys: string[]) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  const type = async (text: string) => {
    await page.keyboard.type(text);
    await idle();
  };
  return {
    press,
    type,
    async complete(typed: string, label: string, key = "Tab") {
      await type(typed);
      await list.locator(".monaco-list-row.focused .label-name").getByText(label, { exact: true }).waitFor();
      await screenshot(`typed-${typed.replace(/\W/g, "")}`);
      await press(key);
      await idle();
    },
    async freeText(text: string) {
      await type(text);
      assert.equal(await list.count(), 0, `a list is open after "${text}"`);
    },
  };
}

describe("typing ground truth", () => {
  it("gives the expected file, key by key from an empty one, beside hashed ids", async () => {
    const [main, open, discard, unused] = ["tool.main", "os.OpenFile", "(*bufio.Reader).Discard", "testing.Short"];
    const calls: Call[] = [
      [main, "os.Open"],
      ["os.Open", open],
      [open, "os.openFileNolog"],
      [main, discard],
      [main, "io.Discard"],
      ["tool.TestMain", unused],
    ];
    const editor = await openSample("", { "richgraph-v1.json": json(asRichGraph("tool", calls)) });
    const { press, complete, freeText } = await keyboard();
    const next = async (snippet: string) => {
      await press(",", "Enter");
      await complete(snippet.slice(0, 3), snippet);
    };

    await complete("Gro", "Ground truth file");
    await press("Tab", "Tab", "Tab", "Tab");

    await press("ArrowUp", "ArrowUp", "End", "ArrowLeft", "ArrowLeft");
    await complete("Tar", "Target");
    await complete(open, open, "Enter");
    await press("Tab");
    await shows(() => editor.document.getText(editor.selection), "As the call graph has it.");
    await press("Tab");

    await next("Target");
    await complete("Reader.Discard", discard);
    await press("Tab");
    await freeText("Skips the mark in tool");
    await press("Tab");

    await next("Target");
    await complete("tShort", unused);
    await press("Tab");
    await freeText("Only used in tests");
    await press("Tab");

    await press("Control+End", "ArrowUp", "End", ",", "Enter");
    await complete('"expectedG', "expectedGateDecisions");
    await complete("Gat", "Gate decision");
    await freeText("CVE-2023-45283");
    await press("Tab");
    await complete(open, open);
    await press("Tab", "Tab", "Tab");
    await idle();
    await screenshot("typed");

    const target = (name: string, expected: object, reasoning: string) => ({
      symbolId: goSymbol(name),
      display: name,
      purl: "pkg:golang/go.dev/stdlib",
      expected,
      reasoning,
    });
    const reached = (bucket: string, ...path: string[]) => ({
      ...{ latticeState: "SR", bucket, reachable: true, confidence: 0.75 },
      ...{ pathLength: path.length, path: path.map(goSymbol) },
    });
    const written = JSON.parse(editor.document.getText());
    assert.equal(editor.document.getText(), json(written), "the layout is that of a formatted file");
    assert.deepEqual(written, {
      schema: "ground-truth-v1",
      sampleId: "sample:go:tool:001",
      generatedAt: /^\d{4}-\d\d-\d\dT00:00:00Z$/.exec(written.generatedAt)?.[0],
      generator: { name: "manual-annotation", version: "1.0.0" },
      targets: [
        target(open, reached("unknown", main, "os.Open", open), "As the call graph has it."),
        target(discard, reached("direct", main, discard), "Skips the mark in tool"),
        target(
          unused,
          { latticeState: "SU", bucket: "unreachable", reachable: false, confidence: 0.25 },
          "Only used in tests",
        ),
      ],
      entryPoints: [{ symbolId: goSymbol(main), display: main, phase: "main", source: "main" }],
      expectedGateDecisions: [
        {
          vulnId: "CVE-2023-45283",
          targetSymbol: goSymbol(open),
          requestedStatus: "not_affected",
          expectedDecision: "block",
        },
      ],
    });
    await shows(() => vscode.languages.getDiagnostics(editor.document.uri), []);
  });

  it("takes an entry point and a target from an analyser's DOT", async () => {
    const empty = sampleOf([], { sampleId: "sample:go:tool:001", entryPoints: [] });
    const editor = await openSample(empty, { "calls.dot": 'digraph { "tool.main" -> "os.Open" -> "os.open" }' });
    const { press, type, complete } = await keyboard();
    goTo(editor, '"entryPoints"');
    await idle();
    await press("End", "ArrowLeft", "ArrowLeft");
    await complete("Ent", "Entry point");
    await complete("o", "tool.main");
    await press("Tab");
    goTo(editor, '"targets"');
    await idle();
    await press("End", "ArrowLeft", "ArrowLeft");
    await complete("Tar", "Target");
    // The first key after a dot must bring a new list too.
    for (const keys of ["os", "."]) await type(keys);
    await complete("o", "os.open");
    const { targets } = JSON.parse(editor.document.getText());
    assert.deepEqual(targets[0].expected.path, ["sym:go:tool.main", "sym:go:os.Open", "sym:go:os.open"]);
    await shows(() => vscode.languages.getDiagnostics(editor.document.uri), []);
  });

  it("has a stop at every field of a target where there is no graph", async () => {
    const editor = await openSample(sampleOf([]));
    const { press, type, complete } = await keyboard();
    goTo(editor, '"targets"');
    await idle();
    await press("End", "ArrowLeft", "ArrowLeft");
    await complete("Tar", "Target");
    await press("Tab");
    await complete("CU", '"CU"');
    await press("Tab");
    await complete("unr", '"unreachable"');
    await press("Tab", "Tab");
    await type("0.9");
    const [{ expected }] = JSON.parse(editor.document.getText()).targets;
    assert.deepEqual(expected, { latticeState: "CU", bucket: "unreachable", reachable: false, confidence: 0.9 });
  });

  it("selects the reason when the author says that the sample is right", async () => {
    const editor = await openSample(sampleOf([claimed("main>a")]), { "richgraph-v1.json": json(richGraph("main a")) });
    await quickFix(editor, '"sym:java:a"\n', "Say that the sample is right");
    await shows(() => editor.document.getText(editor.selection), /^The sample is right.*\.$/);
    await idle();
    await (await keyboard()).freeText("Reflection");
    assert.equal(JSON.parse(editor.document.getText()).targets[0].differsFromGraph, "Reflection");
    await shows(() => vscode.languages.getDiagnostics(editor.document.uri), []);
  });

  const sorting = { "source.sort.json": "explicit" };
  for (const [key, value] of Object.entries({
    "editor.codeActionsOnSave": sorting,
    "[json]": { "editor.codeActionsOnSave": sorting, "editor.formatOnSave": true },
  }))
    it(`is sorted on saving, where ${key} says so`, async () => {
      await configure(key, value);
      const editor = await openSample(`${json(sample())}\n`);
      await replace(editor, "Called by main", "Called");
      await idle();
      await run("workbench.action.files.save");
      const saved = () => JSON.parse(readFileSync(editor.document.fileName, "utf8"));
      await shows(() => Object.keys(saved()), Object.keys(sample()).sort());
      assert.deepEqual([saved().targets[0].reasoning, editor.document.isDirty], ["Called", false]);
      assert.ok(editor.document.getText().endsWith("}\n"), "the last line break stays");
    });

  const plain = json(sample()).replace('"SR"', '"SS"');
  const withSchema = plain.replace("{", '{\n  "$schema": "./schema.json",');
  const ways: [string, string | undefined, string, string][] = [
    ["under another name", "other.json", plain, language],
    ["with a $schema", "a/ground-truth.json", withSchema, language],
    ["untitled", undefined, plain, language],
    ["in a .jsonc file", "sample.jsonc", plain, language],
    ["switched to JSON with Comments", "b/ground-truth.json", plain, "jsonc"],
    ["switched to JSON, with a $schema", "c/ground-truth.json", withSchema, "json"],
  ];
  for (const [index, [way, name, content, languageId]] of ways.entries()) {
    it(`has each key, value, hover, error and outline once: ${way}`, async () => {
      const text = content.replace("shop:001", `once:${index}`);
      if (name) {
        write(`typed/${name}`, text);
        const schema = readFileSync(join(process.env.REPOSITORY, "schemas/ground-truth.schema.json"));
        write(join("typed", name, "../schema.json"), schema);
      }
      const document = await (name
        ? vscode.workspace.openTextDocument(uriOf(`typed/${name}`))
        : vscode.workspace.openTextDocument({ content: text, language: "json" }));
      await vscode.window.showTextDocument(document);
      await eventually(() => assert.equal(document.languageId, language));
      await vscode.languages.setTextDocumentLanguage(document, languageId);
      const editor = await vscode.window.showTextDocument(document);
      const ask = <T>(provider: string, piece: string) =>
        run<T>(`vscode.execute${provider}Provider`, document.uri, goTo(editor, piece));
      const labels = async (piece: string) =>
        (await ask<vscode.CompletionList>("CompletionItem", piece)).items.map(({ label }) =>
          typeof label === "string" ? label : label.label,
        );
      const marked = () => vscode.languages.getDiagnostics(document.uri).map(({ range }) => document.getText(range));
      const settled = async (check: () => unknown) => {
        await eventually(check);
        await idle();
        await check();
      };

      await settled(() => assert.deepEqual(marked(), ['"SS"']));
      assert.deepEqual(
        (await labels('"SS"')).sort(),
        "CR CU RO RU SR SU U X".split(" ").map((each) => `"${each}"`),
      );
      assert.deepEqual((await labels('"purl"')).sort(), ["differsFromGraph", "purl"]);
      const hovers = await ask<vscode.Hover[]>("Hover", '"bucket"');
      const said = hovers.flatMap(({ contents }) => contents as vscode.MarkdownString[]).map(({ value }) => value);
      assert.equal(said.join().match(/sets/g).length, 1);
      const outline = await run<vscode.DocumentSymbol[]>("vscode.executeDocumentSymbolProvider", document.uri);
      assert.equal(outline.filter((each) => each.name === "targets").length, 1);

      goTo(editor, 'Called by main"');
      await run("cursorEnd");
      await run("cursorLeft");
      await (await keyboard()).freeText(" in sample");
      await replace(editor, '"SS",', '"SR"');
      await settled(() => assert.deepEqual(marked(), ['"bucket"']));
    });
  }

  it("shows the syntax error of a file that was broken when it was opened, once, in either language", async () => {
    const { document } = await openSample(json(sample()).replace('"SR",', '"SR",,'));
    const sources = () => [...new Set(vscode.languages.getDiagnostics(document.uri).map((each) => each.source))];
    await shows(sources, ["plumbline"]);
    await vscode.languages.setTextDocumentLanguage(document, "json");
    await shows(() => sources().includes("plumbline"), false);
    // VS Code's JSON support can miss a change of language that comes soon after another, but never an edit.
    await replace(await vscode.window.showTextDocument(document), "shop:001", "shop:002");
    await shows(sources, ["json"]);
    await vscode.languages.setTextDocumentLanguage(document, language);
    await shows(sources, ["plumbline"]);
  });

  it("folds, and expands a selection", async () => {
    const editor = await openSample(json(sample()));
    goTo(editor, "Called by");
    await eventually(async () => {
      await run("editor.action.smartSelect.expand");
      assert.match(editor.document.getText(editor.selection), /"reasoning": "Called by main"/);
    });
    const { line } = goTo(editor, '"entryPoints"');
    await run("editor.fold");
    await shows(() => editor.visibleRanges[0].end.line, line);
  });
});
