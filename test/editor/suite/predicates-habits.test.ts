import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import * as vscode from "vscode";
import { baseline, database, entry, finding, sample } from "../../support/samples";
import {
  configure,
  eventually,
  idle,
  open,
  openAs,
  rangeOf,
  replace,
  run,
  screenshot,
  uriOf,
  window,
  write,
} from "../workbench";

const settings = { "editor.formatOnSave": true, "editor.tabSize": 3, "files.insertFinalNewline": true };

/** A twin is the same text with its telling key misspelt, so that it is not recognised. */
const files = [
  {
    kind: "database",
    language: "neurob-predicates",
    text: database(entry("b"), entry("a")),
    tells: /gathered-predicates/g,
    sort: "plumbline.sortDocument",
  },
  {
    kind: "ground truth",
    language: "stellaops-ground-truth",
    text: JSON.stringify(sample()),
    tells: /ground-truth-v1|sampleId|targets|entryPoints/g,
    sort: "plumbline.sortDocument",
  },
  {
    kind: "baseline",
    language: "json",
    text: JSON.stringify(JSON.parse(baseline(finding("./a")))),
    tells: /skill-veil|entries|fingerprint/g,
    sort: "json.sort",
  },
];

describe("a recognised file beside a plain twin", () => {
  beforeEach(() => configure("[json]", settings));

  for (const { kind, language, text, tells, sort } of files) {
    // The same length keeps the offsets, and "z" sorts last, as a database's list must.
    const disguised = (written: string) =>
      written.replace(tells, (word) => (kind === "database" ? `z${word.slice(1)}` : `${word.slice(0, -1)}_`));

    /** Does the same to both, and holds the results equal. */
    async function both(act: (editor: vscode.TextEditor, isOurs: boolean) => Promise<unknown>) {
      write("ours.json", text);
      write("twin.json", disguised(text));
      const results: string[] = [];
      for (const [name, id, start] of [
        ["ours.json", language, text],
        ["twin.json", "json", disguised(text)],
      ]) {
        const editor = await openAs(id, name);
        // VS Code's own JSON server starts late, and tells nobody. Asking it for edits changes nothing.
        await eventually(async () =>
          assert.ok(
            (await run<unknown[]>("vscode.executeFormatDocumentProvider", editor.document.uri, editor.options)).length,
          ),
        );
        await idle();
        await act(await open(name), name === "ours.json");
        await eventually(() => assert.notEqual(editor.document.getText(), start));
        results.push(editor.document.getText());
      }
      assert.equal(disguised(results[0]).trimEnd(), results[1].trimEnd());
      return results[0];
    }

    it(`is formatted on save with the user's [json] settings: ${kind}`, async () => {
      const saved = await both(async (editor) => {
        await replace(editor, ":", ": ");
        await idle();
        await run("workbench.action.files.save");
      });
      assert.match(saved, /^\{\n {3}"[^]*\n\}\n$/);
      assert.equal(readFileSync(uriOf("ours.json").fsPath, "utf8"), saved);
    });

    it(`is sorted: ${kind}`, () =>
      both(async (_, isOurs) => {
        await run("editor.action.formatDocument");
        await idle();
        await run(isOurs ? sort : "json.sort");
      }));

    it(`has only its selection formatted: ${kind}`, async () => {
      const result = await both(async (editor) => {
        await run("editor.action.formatDocument");
        await idle();
        const all = editor.document.getText();
        await replace(editor, all, all.replaceAll('": ', '":   '));
        const { line } = rangeOf(editor, '":   "').start;
        editor.selection = new vscode.Selection(line, 0, line, editor.document.lineAt(line).text.length);
        await idle();
        await run("editor.action.formatSelection");
      });
      assert.equal(result.match(/": [^ ]/g).length, 1);
    });
  }

  it("has an icon, though it is a database", async () => {
    write("ours.json", files[0].text);
    await openAs("neurob-predicates", "ours.json");
    const icon = (await window()).locator(".tab.active .monaco-icon-label");
    await eventually(async () => {
      assert.match(
        await icon.evaluate((label) => globalThis.getComputedStyle(label, "::before").backgroundImage),
        /database-dark/,
      );
    });
    await screenshot("database-icon");
  });
});
