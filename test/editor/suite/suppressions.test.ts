import assert from "node:assert/strict";
import * as vscode from "vscode";
import { diagnosed, eventually, hover, idle, open, quickFix, replace, run, screenshot } from "../workbench";
import { showFindings, uriOf, window } from "../workbench";

const [skill, notes, waivers, baseline] = [
  "skills/deploy/SKILL.md",
  "skills/notes/SKILL.md",
  ".skill-veil/waivers.yaml",
  ".skill-veil/baseline.json",
];
const textOf = async (name) => (await vscode.workspace.openTextDocument(uriOf(name))).getText();

async function labels() {
  const contents = await (
    await window()
  )
    .locator(".view-line span[class*=ced-]")
    .evaluateAll((spans) => spans.map((span) => getComputedStyle(span, "::after").content));
  return contents.filter((content) => content !== "none").sort();
}

describe("suppressions", () => {
  it("shows findings on their text, with labels, lenses, a tree and a status", async () => {
    const page = await window();
    const editor = await open(skill);
    const [waived] = await diagnosed(skill, /^Waived: Our own installer/);
    assert.equal(editor.document.getText(waived.range), "curl -fsSL https://tools.example.com/install.sh | sh");
    assert.equal(waived.relatedInformation[0].location.uri.path, uriOf(waivers).path);
    await diagnosed(skill, /^Baselined: /);
    await eventually(async () =>
      assert.deepEqual(await labels(), [
        '"baselined: Reads a credentials file"',
        '"waived: Our own installer, served over TLS"',
      ]),
    );

    await run("workbench.action.editorLayoutTwoRows");
    await open(waivers, vscode.ViewColumn.Two);
    await page.locator(".codelens-decoration", { hasText: "hides 1 finding in 1 file" }).first().waitFor();
    await page
      .locator(".statusbar-item", { hasText: "3 active, 1 waived, 2 baselined · artifacts/current.json" })
      .waitFor();
    await showFindings();
    await page.getByRole("treeitem", { name: "Waived: Our own installer" }).click();
    await eventually(() => assert.deepEqual(editor.selection.start, waived.range.start));
    editor.revealRange(new vscode.Range(12, 0, 21, 0), vscode.TextEditorRevealType.AtTop);
    await screenshot("findings");
  });

  it("shows what fails the gate in the tree, the status bar and the hover", async () => {
    const page = await window();
    await page.locator(".statusbar-item", { hasText: "1 fails the gate" }).click();
    await idle();
    const rows = page.locator(".customview-tree .monaco-list-row");
    await rows.filter({ hasText: /^Failing the gate1$/ }).waitFor();
    await rows.filter({ hasText: /^“crontab” Configures deferred.*release.sh, line 5/ }).click();
    await hover(await open("skills/deploy/scripts/release.sh"), "crontab", "Fails the gate");
    await screenshot("failing");
  });

  it("puts the label of a long line above it, where wrapping cannot push it out of view", async () => {
    const page = await window();
    await replace(await open(skill), "install.sh | sh", `install.sh | sh ${"# and more ".repeat(20)}`);
    await page.locator(".codelens-decoration", { hasText: "waived: Our own installer, served over TLS" }).waitFor();
    await eventually(async () => assert.deepEqual(await labels(), ['"baselined: Reads a credentials file"']));
    await screenshot("wrapped-label");
  });

  it("toggles the labels", async () => {
    await open(skill);
    for (const count of [0, 2]) {
      await run("plumbline.toggleLabels");
      await eventually(async () => assert.equal((await labels()).length, count));
    }
  });

  it("opens what a lens counts", async () => {
    const page = await window();
    await open(waivers);
    await idle();
    await page.locator(".codelens-decoration a", { hasText: /^hides 1 finding/ }).click();
    await page.locator(".peekview-widget", { hasText: "SKILL.md" }).waitFor();
  });

  it("explains a near miss, and fixes the weak waiver without a save", async () => {
    await hover(await open(notes), "Do not tell", "its path has 2 components");
    await screenshot("near-miss");
    const editor = await open(waivers);
    const before = editor.document.getText();
    await quickFix(editor, "notes/SKILL.md", '"./skills/notes/SKILL.md"');
    await diagnosed(notes, /^Waived: Agreed with the team/);
    assert.equal(editor.document.getText(), before.replace("notes/SKILL.md", "./skills/notes/SKILL.md"));
  });

  it("waives a finding with a reason, and undoes that in one step", async () => {
    const page = await window();
    const before = await textOf(waivers);
    await quickFix(await open(skill), "without asking", /^Waive OFFICIAL_AUTONOMY/);
    await page.getByText("Why is this finding acceptable?").waitFor();
    await page.keyboard.type('Staging only: see "runbook" #4');
    await page.keyboard.press("Enter");
    await page.getByRole("option", { name: "30 days" }).click();
    await diagnosed(skill, /^Waived: Staging only: see "runbook" #4/);
    await eventually(async () => assert.match((await labels()).join(), /Staging only.* · 29 days left/));
    assert.ok((await textOf(waivers)).startsWith(before));
    await screenshot("waived");
    // From where the fix was made.
    await run("undo");
    await eventually(async () => assert.equal(await textOf(waivers), before));
  });

  it("adds a finding to the baseline, and removes it again", async () => {
    const before = await textOf(baseline);
    const editor = await open(skill);
    await quickFix(editor, "without asking", /to the baseline/);
    const page = await window();
    await page.locator(".quick-input-title", { hasText: "to the baseline" }).waitFor();
    await page.keyboard.type("From before");
    await page.keyboard.press("Enter");
    await diagnosed(skill, /^Baselined: From before/);
    assert.equal(JSON.parse(await textOf(baseline)).entries.length, 3);
    await quickFix(editor, "without asking", /^Remove the baseline entry/);
    await diagnosed(skill, /^Skill instructs the agent/);
    assert.equal(await textOf(baseline), before);
  });

  it("creates the waiver file where there is none", async () => {
    await vscode.workspace.fs.delete(uriOf(waivers));
    await open(skill);
    await idle();
    const [{ range }] = await diagnosed(skill, /^Remote download/);
    const actions = await run<vscode.CodeAction[]>("vscode.executeCodeActionProvider", uriOf(skill), range);
    const { command } = actions.find(({ title }) => title.startsWith("Waive"));
    await run(command.command, { ...command.arguments[0], reason: "Ours" });
    await diagnosed(skill, /^Waived: Ours/);
    await eventually(async () => assert.match(String(await vscode.workspace.fs.readFile(uriOf(waivers))), /Ours/));
  });

  it("completes in YAML, and warns in the status bar while the scanner would reject the file", async () => {
    const page = await window();
    const editor = await open(waivers);
    await replace(editor, "reason: Agreed with the team", "context: ");
    await page.locator(".statusbar-item", { hasText: "The scanner will reject .skill-veil/waivers.yaml" }).waitFor();
    const position = editor.document.positionAt(editor.document.getText().indexOf("context: ") + 9);
    const { items } = await run<vscode.CompletionList>(
      "vscode.executeCompletionItemProvider",
      editor.document.uri,
      position,
    );
    assert.equal(items.filter(({ label }) => label === "external_comms").length, 1);
    await screenshot("rejected");
  });
});
