import assert from "node:assert/strict";
import * as vscode from "vscode";
import { configure, diagnosed, examples, extension, freshFolder, idle, open } from "../workbench";
import { screenshot, window, write } from "../workbench";

const examplesIn = (...folders: string[]) =>
  Object.entries(examples()).filter(([name]) => folders.some((folder) => name.startsWith(folder)));
const copy = (...folders: string[]) => examplesIn(...folders).forEach(([name, content]) => write(name, content));

describe("starting", () => {
  it("shows nothing without skills, and with them a Scan button and how to install the scanner", async () => {
    const page = await window();
    const api = await extension();
    await freshFolder({ "other.json": "{}" });
    await open("other.json");
    await idle();
    const invitation = page.locator(".statusbar-item", { hasText: "Skills not scanned" });
    assert.deepEqual([await invitation.count(), await page.getByText("Scanner Findings").count()], [0, 0]);

    copy("skills");
    await invitation.click();
    await page.getByRole("button", { name: "Scan with skill-veil" }).waitFor();
    const scanner = vscode.workspace.getConfiguration("plumbline").get("scanner.path");
    const install = page.getByText("cargo install skill-veil");
    await configure("plumbline.scanner.path", "/no/such/program");
    await install.waitFor();
    await screenshot("first-contact");
    await configure("plumbline.scanner.path", scanner);
    await install.waitFor({ state: "detached" });
    assert.equal(api.serverStarted(), false);
  });

  it("starts the server once a file of ours appears, and then says how to get a report", async () => {
    const page = await window();
    const api = await extension();
    await freshFolder(Object.fromEntries(examplesIn("skills")));
    copy(".skill-veil");
    await open("skills/deploy/SKILL.md");
    await page.locator(".statusbar-item", { hasText: "no scan report" }).click();
    await page.getByText("There is no scan report").waitFor();
    await screenshot("no-report");
    assert.equal(api.serverStarted(), true);
  });

  it("finds files that were never opened, and leaves other JSON alone", async () => {
    await freshFolder({ "other.json": "{}", ...Object.fromEntries(examplesIn("skills", ".skill-veil")) });
    copy("artifacts", "reachability", "solver-results");
    await idle();
    await diagnosed("skills/notes/SKILL.md", /SKILL_SOCIAL_MANIPULATION_TRUST_CHAIN/);
    await diagnosed("solver-results/lift.json", /backends-contradict/);
    await diagnosed("reachability/checkout/ground-truth.json", /gate-too-lenient/);
    const { document } = await open("other.json");
    assert.deepEqual([document.languageId, vscode.languages.getDiagnostics(document.uri)], ["json", []]);
  });
});
