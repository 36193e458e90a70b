import assert from "node:assert/strict";
import { existsSync, readFileSync, renameSync } from "node:fs";
import * as vscode from "vscode";
import { baselineFile, reportFile, waiversFile } from "../../support/samples";
import { diagnosed, eventually, idle, open, quickFix, run, screenshot } from "../workbench";
import { showFindings, statusText, uriOf, window, write } from "../workbench";

const skill = "skills/deploy/SKILL.md";
const usual = /3 active, 1 waived, 2 baselined/;
const onDisk = (name: string) => readFileSync(uriOf(name).fsPath, "utf8");
const row = async (name: string | RegExp) =>
  (await window()).locator(".customview-tree .monaco-list-row", { hasText: name }).first();
/** A key or a click returns before the command that it starts has reached the extension. */
const status = async (text: string) => (await window()).locator(".statusbar-item", { hasText: text }).waitFor();

async function answer(title: string, reason: string) {
  const page = await window();
  await page.locator(".quick-input-title", { hasText: title }).waitFor();
  await page.keyboard.type(reason);
  await page.keyboard.press("Enter");
}

describe("triage", () => {
  beforeEach(showFindings);

  it("waives several rows with one reason, baselines the rest, and undoes each in one step", async () => {
    const page = await window();
    await run("plumbline.groupFindings", "rule");
    await idle();
    const rules = [await row(/OFFICIAL_AUTONOMY\w+$/), await row(/SKILL_SOCIAL\w+$/)];
    await rules[0].click();
    await rules[1].click({ modifiers: ["Control"] });
    await rules[1].getByRole("button", { name: "Waive" }).click();
    await answer("Waive 2 findings", "Agreed");
    await page.getByRole("option", { name: "No expiry" }).click();
    await status("1 active, 3 waived, 2 baselined");

    await idle();
    const active = await row(/^Failing the gate1$/);
    await active.hover();
    await active.getByRole("button", { name: "Add to Baseline" }).click();
    await answer("Add 1 finding to the baseline", "From before");
    await status("0 active, 3 waived, 3 baselined");
    await idle();
    await screenshot("triaged");
    for (const name of [baselineFile, waiversFile]) {
      await open(name);
      await run("undo");
    }
    assert.match(await statusText(), usual);
  });

  it("undoes a new baseline from the source file and redoes it, and leaves no empty file", async () => {
    const fresh = ".skill-veil/fresh.json";
    const isMade = async () => {
      await status("4 active, 1 waived, 1 baselined");
      await idle();
      assert.equal(JSON.parse(onDisk(fresh)).entries.length, 1);
    };
    const undo = async () => {
      await run("undo");
      await eventually(() => assert.ok(!existsSync(uriOf(fresh).fsPath)));
      assert.match(await statusText(), /5 active, 1 waived, 0 baselined/);
    };
    write("plumbline.json", JSON.stringify({ baseline: fresh }));
    assert.match(await statusText(), /5 active, 1 waived, 0 baselined/);
    await quickFix(await open(skill), "without asking", /to the baseline/);
    await answer("to the baseline", "From before");
    await isMade();
    assert.ok(vscode.workspace.textDocuments.every(({ isDirty }) => !isDirty));
    await undo();
    await run("redo");
    await isMade();
    await undo();
  });

  it("keeps a row's line and its click on a finding that an edit has moved", async () => {
    const editor = await open(skill);
    const [{ range }] = await diagnosed(skill, /^Waived: Our own/);
    await editor.edit((builder) => builder.insert(new vscode.Position(range.start.line, 0), "\n\n\n"));
    await idle();
    await (await row(`line ${range.start.line + 4} · Waived: Our own`)).click();
    await eventually(() => assert.deepEqual(editor.selection.start, range.start.translate(3)));
  });

  for (const isReloading of [false, true]) {
    it(`repairs the entries after a move that the editor did not see${isReloading ? ", while it reloads them" : ""}`, async () => {
      if (isReloading) await open(baselineFile);
      await idle();
      renameSync(uriOf("skills/deploy").fsPath, uriOf("skills/ship").fsPath);
      write(reportFile, onDisk(reportFile).replaceAll("skills/deploy", "skills/ship"));
      if (isReloading) write(baselineFile, `\n\n${onDisk(baselineFile).replace("our own index", "a mirror")}`);
      await run("plumbline.repair", uriOf(""));
      assert.match(await statusText(), usual);
      // Save All passes over an edited file until VS Code has given it a tab, which takes most of a second.
      for (const document of vscode.workspace.textDocuments.filter(({ isDirty }) => isDirty)) await document.save();
      assert.doesNotMatch(onDisk(baselineFile) + onDisk(waiversFile), /skills\/deploy/);
      assert.equal(onDisk(baselineFile).includes("a mirror"), isReloading);
    });
  }
});
