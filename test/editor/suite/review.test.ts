import assert from "node:assert/strict";
import * as vscode from "vscode";
import { commitAll } from "../../support/review";
import { idle, notification, open, replace, run, screenshot, shows, uriOf, window, write } from "../workbench";

const waivers = ".skill-veil/waivers.yaml";
const panel = async () => (await window()).locator(".part.panel");
const row = async (name: string | RegExp) => (await panel()).getByRole("treeitem", { name });

async function opens(name: string | RegExp, file: string, text: string) {
  await idle();
  await (await row(name)).click();
  await shows(() => {
    const { document, selection } = vscode.window.activeTextEditor;
    return [document.uri.path, document.lineAt(selection.start.line).text.includes(text)];
  }, [uriOf(file).path, true]);
}

async function reviewAgainstHead() {
  void run("plumbline.reviewChanges");
  await (await window()).getByRole("option", { name: "HEAD" }).first().click();
  await (await panel()).getByText("Against HEAD").waitFor();
}

describe("reviewing and auditing", () => {
  it("lists every suppression, with links to it and to what it hides", async () => {
    await run("plumbline.showEntries");
    await (await row(/SCRIPT_DEFERRED_EXECUTION[^]*expired on 2026-06-30/)).waitFor();
    await opens(/CURL_BASH[^]*Our own installer/, waivers, "SKILL_REMOTE_EXEC_CURL_BASH");
    await (await row(/Our own installer/)).locator(".monaco-tl-twistie").click();
    await opens(/^SKILL_REMOTE_EXEC_CURL_BASH \(critical\)/, "skills/deploy/SKILL.md", "curl");
    await screenshot("entries");
  });

  it("says why a folder without a repository cannot be reviewed", async () => {
    await run("plumbline.reviewChanges");
    await notification("not a git repository");
  });

  it("lists what unsaved edits hide, and follows them and their undoing", async () => {
    commitAll(uriOf("").fsPath);
    await reviewAgainstHead();
    const pane = await panel();
    await pane.getByText("nothing is newly hidden or weakened.").waitFor();
    const editor = await open(waivers);
    await replace(editor, "    artifact_path: notes/SKILL.md\n", "");
    await replace(editor, "2026-06-30", "2999-06-30");
    await pane.getByText("2 changes let more pass: 2 findings").waitFor();
    await opens(/TRUST_CHAIN \(.*waived\)/, "skills/notes/SKILL.md", "");
    await opens("Wider waiver", waivers, "TRUST_CHAIN");
    await screenshot("review");
    await open(waivers);
    for (const command of ["undo", "undo"]) await run(command);
    await pane.getByText("nothing is newly hidden or weakened.").waitFor();
    await run("plumbline.closeReview");
    await pane.getByRole("tab", { name: "Suppression Changes" }).waitFor({ state: "detached" });
  });

  it("accepts what fails in a change, and nothing outside it", async () => {
    const skill = "skills/deploy/SKILL.md";
    commitAll(uriOf("").fsPath);
    const text = (await open(skill)).document.getText();
    write(skill, text.replace("curl", "export https_proxy=$MIRROR\n    curl"));
    await idle();
    await reviewAgainstHead();
    await (await row("1 edited finding fails the gate.")).waitFor();
    await idle();
    await screenshot("review-edited");
    const page = await window();
    await (await panel()).getByRole("button", { name: /^Accept What Fails/ }).click();
    await page.locator(".quick-input-title", { hasText: /^Accept \d findings/ }).waitFor();
    await page.keyboard.type("Our mirror\n");
    await (await row(/The change accepts that/)).waitFor();
    await idle();
    assert.match((await open(waivers)).document.getText(), /deploy\/SKILL.md\n\s+reason: Our mirror\n/);
    assert.equal(await (await row(/(finding fails|findings fail) the gate/)).count(), 0);
  });
});
