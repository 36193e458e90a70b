import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import * as vscode from "vscode";
import { commitAll, git } from "../../support/review";
import { baselineFile, reportFile, waiversFile } from "../../support/samples";
import { goTo, idle, notification, open, quickFix, replace, run, screenshot } from "../workbench";
import { showFindings, statusText, uriOf, window, write } from "../workbench";

const skill = "skills/deploy/SKILL.md";
const onDisk = (name: string) => readFileSync(uriOf(name).fsPath, "utf8");
const rows = async () => (await window()).locator(".customview-tree .monaco-list-row");
const row = async (text: string | RegExp) => (await rows()).filter({ hasText: text });

/** The rows whose text VS Code draws anew while `change` runs. */
async function redrawnBy(change: () => Promise<unknown>) {
  await idle();
  const tree = (await window()).locator(".customview-tree .monaco-list-rows:visible");
  const touched = await tree.evaluateHandle((list) => {
    const items = new Set<Element>();
    new MutationObserver((records) => {
      for (const { target } of records) items.add(target.parentElement?.closest(".monaco-list-row"));
    }).observe(list, { subtree: true, childList: true, attributes: true });
    return items;
  });
  await change();
  await idle();
  return touched.evaluate((items) => [...items].filter(Boolean).map((item) => item.textContent));
}

describe("the views", () => {
  beforeEach(showFindings);

  it("refuse to baseline a group in which a scan has replaced a finding", async () => {
    const page = await window();
    const before = onDisk(baselineFile);
    const failing = await row(/^Failing the gate1$/);
    await failing.hover();
    await failing.getByRole("button", { name: "Add to Baseline" }).click();
    await page.locator(".quick-input-title", { hasText: "Add 1 finding to the baseline" }).waitFor();
    write(reportFile, onDisk(reportFile).replace('"match_value": "crontab"', '"match_value": "echo"'));
    await idle();
    await page.keyboard.type("Read");
    await page.keyboard.press("Enter");
    await notification("have changed since you chose them");
    assert.match(await statusText(), /^1 fails the gate/);
    assert.equal((await vscode.workspace.openTextDocument(uriOf(baselineFile))).getText(), before);
  });

  it("redraw nothing for keys in a comment, and one row for a new reason", async () => {
    const page = await window();
    const editor = await open(waiversFile);
    goTo(editor, "Too short");
    assert.deepEqual(await redrawnBy(() => page.keyboard.type("0123456789")), []);
    assert.match(editor.document.getText(), /0123456789/);
    const redrawn = await redrawnBy(() => replace(editor, "Our own installer", "Our installer"));
    assert.deepEqual([redrawn.length, await (await row("Waived: Our installer")).count()], [1, 1]);
  });

  it("say in the status bar that entries are unsaved, until they are saved or undone", async () => {
    const page = await window();
    await quickFix(await open("skills/deploy/scripts/release.sh"), "crontab", /to the baseline/);
    await page.locator(".quick-input-title", { hasText: "to the baseline" }).waitFor();
    await page.keyboard.type("Read");
    await page.keyboard.press("Enter");
    await page.locator(".statusbar-item", { hasText: "Unsaved entries · 0 fail the gate" }).click();
    await screenshot("unsaved-entries");
    await idle();
    assert.equal(vscode.window.activeTextEditor.document.uri.path, uriOf(baselineFile).path);
    await run("workbench.action.files.save");
    assert.match(await statusText(), /^0 fail the gate/);
    await replace(await open(waiversFile), "Our own", "Our");
    assert.match(await statusText(), /^Unsaved entries/);
    await run("undo");
    assert.match(await statusText(), /^0 fail the gate/);
  });

  it("point to Repair after git has moved a skill with entries", async () => {
    await run("plumbline.scan", uriOf(skill));
    commitAll(uriOf("").fsPath);
    git(uriOf("").fsPath, "mv", "skills/deploy", "skills/ship");
    await idle();
    await screenshot("repair-row");
    const repair = await row(/^Repair \d+ entries/);
    await repair.click();
    await repair.waitFor({ state: "detached" });
    assert.match(await statusText(), /^Unsaved entries · .*1 waived, 2 baselined/);
  });
});
