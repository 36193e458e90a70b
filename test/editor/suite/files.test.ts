import assert from "node:assert/strict";
import * as vscode from "vscode";
import { diagnosed, eventually, goTo, hover, open, openAs, quickFix, replace } from "../workbench";
import { run, screenshot, uriOf, window } from "../workbench";

const [notes, waivers] = ["skills/notes/SKILL.md", ".skill-veil/waivers.yaml"];

describe("slips and evidence", () => {
  it("offers our fix where VS Code reports the syntax error", async () => {
    const name = "artifacts/current.json";
    const editor = await open(name);
    const sound = editor.document.getText();
    await replace(editor, '"extension_kind": "skill",', '"extension_kind": "skill"');
    await diagnosed(name, /^Expected comma/);
    await quickFix(editor, '"classification"', "Add the missing comma");
    await eventually(() => assert.equal(editor.document.getText(), sound));
  });

  it("reports and fixes a sample's syntax errors itself", async () => {
    const name = "reachability/checkout/ground-truth.json";
    const editor = await openAs("stellaops-ground-truth", name);
    const sound = editor.document.getText();
    const slips = [
      ['"confidence": 0.9 }', '"confidence": 0.9, }', "9, }", "Remove the comma"],
      ['"unreachable", "reachable"', '"unreachable" "reachable"', '"reachable": false', "Add the missing comma"],
    ];
    for (const [right, wrong, at, title] of slips) {
      await replace(editor, right, wrong);
      await diagnosed(name, /\(syntax-error\)$/);
      await quickFix(editor, at, title);
      await eventually(() => assert.equal(editor.document.getText(), sound));
    }
  });

  it("completes a whole waiver right after a dash", async () => {
    const page = await window();
    const editor = await open(waivers);
    await replace(editor, "\n\n  # Too short", "\n  -\n\n  # Too short");
    const end = goTo(editor, "-\n\n");
    await run("editor.action.triggerSuggest");
    await page.locator(".suggest-widget .monaco-list-row", { hasText: "Waiver" }).click();
    for (const value of ["R", "a/b/c", "Why"]) {
      await page.keyboard.type(value);
      await run("jumpToNextSnippetPlaceholder");
    }
    await eventually(() =>
      assert.equal(
        editor.document.getText(new vscode.Range(end.line, 0, end.line + 3, 0)),
        "  - rule_id: R\n    artifact_path: a/b/c\n    reason: Why\n",
      ),
    );
  });

  it("puts a composed value on its address, and links a near miss to its waiver", async () => {
    const page = await window();
    const address = "https://wiki.example.com/api";
    const report = await open("artifacts/current.json");
    const targets = JSON.parse(report.document.getText());
    const [found] = targets.find(({ skill_path }) => skill_path.endsWith(notes)).findings;
    Object.assign(found, { match_value: `family=exfil source=secret_access sink=${address}.`, line_number: null });
    await replace(report, report.document.getText(), JSON.stringify(targets));

    const editor = await open(notes);
    await eventually(async () =>
      assert.equal(editor.document.getText((await diagnosed(notes, /./))[0].range), address),
    );
    await hover(editor, address, "Evidence: family=exfil");
    await screenshot("evidence");
    await page.locator(".monaco-hover a", { hasText: `${waivers}:8` }).click();
    await eventually(() => {
      const { document, selection } = vscode.window.activeTextEditor;
      assert.deepEqual([document.uri.path, selection.start.line], [uriOf(waivers).path, 7]);
    });
  });
});
