import assert from "node:assert/strict";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import * as vscode from "vscode";
import { finding, json, report } from "../../support/samples";
import { diagnosed, eventually, notification, open, replace, run, screenshot, uriOf, window } from "../workbench";

const notes = "skills/notes/SKILL.md";
const inHome = (name) => join(process.env.TEST_HOME, name);
const plan = (steps) => writeFileSync(inHome("scanner-plan.json"), json(steps));
const calls = () =>
  readFileSync(inHome("scanner-calls.jsonl"), "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
const reporting = (rule_id) => ({
  status: 1,
  report: report([finding(`./${notes}`, { rule_id, match_value: "Summarise" })], {
    timestamp: new Date().toISOString(),
  }),
});

describe("scanning, with a stand-in", () => {
  it("runs the scanner offline and unfiltered, and not one that the workspace names", async () => {
    mkdirSync(uriOf(".vscode").fsPath);
    writeFileSync(uriOf(".vscode/settings.json").fsPath, json({ "plumbline.scanner.path": "/no/such/program" }));
    await open(notes);
    await (await window()).waitForTimeout(1500);
    plan(reporting("FIRST"));
    await run("plumbline.scan");
    await diagnosed(notes, /FIRST/);
    const [{ args, folder }] = calls();
    assert.deepEqual(
      args.with(4, "OUT").join(" "),
      "scan --format json --output OUT --no-update-check --no-vt-enrich --no-llm-enrich --no-promptintel-enrich --no-nova -- .",
    );
    assert.deepEqual([folder, args[4].startsWith(folder)], [uriOf("").fsPath, false]);
  });

  it("scans again on save, and keeps one stored report", async () => {
    plan(reporting("SECOND"));
    const editor = await open(notes);
    await replace(editor, "# Notes", "# Meeting notes");
    await editor.document.save();
    await diagnosed(notes, /SECOND/);
    await eventually(() =>
      assert.deepEqual(
        calls().map(({ args }) => existsSync(args[4])),
        [false, true],
      ),
    );
  });

  it("does not scan on save once the setting is off", async () => {
    await vscode.workspace.getConfiguration("plumbline").update("scanner.rescanOnSave", false, true);
    const before = calls().length;
    const editor = await open(notes);
    await replace(editor, "# Meeting notes", "# Notes");
    await editor.document.save();
    await (await window()).waitForTimeout(2000);
    assert.equal(calls().length, before);
  });

  it("keeps the last results when the scanner fails or writes nonsense", async () => {
    for (const [steps, message] of [
      [{ status: 2, complaint: "Error: [no rules](command:x)" }, "status 2. Error: [no rules] (command:x)"],
      [{ report: "[{" }, "report is unusable"],
    ] as const) {
      plan(steps);
      await run("plumbline.scan", uriOf(notes));
      await notification(message);
      await diagnosed(notes, /SECOND/);
    }
    await screenshot("scan-failed");
  });

  it("stops the scanner on Cancel", async () => {
    // The last scan's progress lingers for a moment, with a Cancel button of its own.
    await (await window()).waitForTimeout(2000);
    plan({ hang: true });
    const before = calls().length;
    const scan = run("plumbline.scan", uriOf(notes));
    const { pid } = await eventually(() => calls()[before] ?? assert.fail("not started"));
    await notification("Scanning with", "Cancel");
    await scan;
    await eventually(() => assert.throws(() => process.kill(pid, 0)));
  });
});
