import assert from "node:assert/strict";
import { existsSync, readFileSync, rmSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import * as vscode from "vscode";
import { baselineFile, reportFile, waiversFile } from "../../support/samples";
import { configure, diagnosed, eventually, examples, freshFolder, idle, open, run, screenshot } from "../workbench";
import { statusText, uriOf, window, write } from "../workbench";

const onDisk = (name: string) => readFileSync(uriOf(name).fsPath, "utf8");
const documentOf = (name: string) => vscode.workspace.textDocuments.find(({ uri }) => uri.path === uriOf(name).path);
/** Opens nothing, since VS Code undoes an edit of a closed file differently. */
const textOf = (name: string) => documentOf(name)?.getText() ?? onDisk(name);

/** Ends when the editor has told of the rename that `act` starts. */
async function renaming(act: () => unknown) {
  const done = new Promise((resolve) => {
    const listener = vscode.workspace.onDidRenameFiles(() => resolve(listener.dispose()));
  });
  await act();
  await done;
}

async function renameInExplorer(from: string, to: string) {
  await run("revealInExplorer", uriOf(`skills/${from}`));
  await run("renameFile");
  const input = (await window()).locator(".explorer-folders-view input");
  await input.fill(to);
  await renaming(() => input.press("Enter"));
  await idle();
}

async function inExplorer(command: "undo" | "redo") {
  await run("workbench.files.action.focusFilesExplorer");
  await renaming(() => run(command));
}

async function assertEntriesAt(name: string, files: string[]) {
  await idle();
  assert.ok(existsSync(uriOf(`skills/${name}`).fsPath));
  for (const file of files)
    assert.deepEqual(new Set(textOf(file).match(/skills\/(deploy|ship|sail)/g)), new Set([`skills/${name}`]), file);
  assert.match(await statusText(), new RegExp(`${files.length - 1} waived, 2 baselined`));
  assert.doesNotMatch(await statusText(), /not scanned|unplaced/);
}

describe("renaming a skill", () => {
  // The explorer closes its input when it hears of any changed file, such as the report of a scan.
  beforeEach(() => configure("files.watcherExclude", { "**": true }));

  for (const isRescanned of [false, true]) {
    it(`carries findings and entries with a folder, and back on undo, ${isRescanned ? "through a rescan" : "on a saved report"}`, async () => {
      const files = [waiversFile, baselineFile];
      if (isRescanned) {
        rmSync(uriOf(reportFile).fsPath);
        await run("plumbline.scan", uriOf(""));
      }
      const edit = new vscode.WorkspaceEdit();
      edit.renameFile(uriOf("skills/deploy"), uriOf("skills/ship"));
      assert.ok(await vscode.workspace.applyEdit(edit));
      await assertEntriesAt("ship", files);
      await open("skills/ship/SKILL.md");
      for (const state of [/^Waived: Our own/, /^Baselined: /]) await diagnosed("skills/ship/SKILL.md", state);
      await screenshot("renamed");
      await open(baselineFile);
      await renaming(() => run("undo"));
      await assertEntriesAt("deploy", files);
      for (const name of files) assert.equal(textOf(name), String(examples()[name]));
      if (isRescanned) assert.match(onDisk(".skill-veil/scan/report.json"), /skills\/deploy/);
    });
  }

  // VS Code takes our edit back by itself, except that of one file which it has closed.
  for (const files of [[baselineFile], [waiversFile, baselineFile]]) {
    for (const pause of [0, 500]) {
      it(`twice is undone and redone ${pause} ms apart, with entries in ${files.join(" and ")}`, async () => {
        await configure("files.autoSave", "afterDelay");
        await freshFolder({ ...examples(), [reportFile]: undefined, ...(!files[1] && { [waiversFile]: undefined }) });
        await run("plumbline.scan", uriOf(""));
        await renameInExplorer("deploy", "ship");
        await renameInExplorer("ship", "sail");
        await assertEntriesAt("sail", files);
        await closeEntries(files);
        for (const [command, name] of [
          ["undo", "deploy"],
          ["redo", "sail"],
        ] as const) {
          await inExplorer(command);
          // The pause is the user's, and what is tested.
          await setTimeout(pause);
          await inExplorer(command);
          await assertEntriesAt(name, files);
          if (command === "undo") for (const file of files) assert.equal(textOf(file), String(examples()[file]));
        }
      });
    }
  }

  it("is undone in a file that was edited since, and that edit stays", async () => {
    await configure("files.autoSave", "afterDelay");
    await freshFolder({ ...examples(), [waiversFile]: undefined });
    await renameInExplorer("deploy", "ship");
    await closeEntries([baselineFile]);
    write(baselineFile, onDisk(baselineFile).replace("our own index", "a mirror"));
    await inExplorer("undo");
    await assertEntriesAt("deploy", [baselineFile]);
    assert.equal(textOf(baselineFile), String(examples()[baselineFile]).replace("our own index", "a mirror"));
    await screenshot("rename-undone");
  });
});

/** VS Code lets go of a file a moment after it has saved it. */
async function closeEntries(files: string[]) {
  await eventually(() => assert.ok(files.every((name) => !documentOf(name)?.isDirty)));
  await run("workbench.action.closeAllEditors");
  await eventually(() => assert.deepEqual(files.filter(documentOf), []));
}
