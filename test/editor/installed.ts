// Installs the packaged extension into a clean code-server, and sees it work in Restricted Mode.
import assert from "node:assert/strict";
import { cpSync, statSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "playwright-core";
import { eventually, Folder, repository } from "../support/folder";
import { json } from "../support/samples";
import { CodeServer } from "./code-server";
import { runFromPalette } from "./palette";

export async function checkInstalled(settings: object, screenshots: string) {
  const vsix = join(repository, "plumbline.vsix");
  assert.ok(statSync(vsix).size < 1_500_000, "the package stays under 1.5 MB");
  const home = new Folder({
    "data/User/settings.json": json({ ...settings, "security.workspace.trust.startupPrompt": "never" }),
  });
  cpSync(join(repository, "examples"), home.path("examples"), { recursive: true });
  const server = await CodeServer.start(home, { install: vsix });
  const { page } = server;
  page.setDefaultTimeout(60_000);
  try {
    await server.open(home.path("examples"));
    await page.locator(".statusbar-item", { hasText: "Restricted Mode" }).waitFor();
    await page.locator(".statusbar-item", { hasText: "3 active, 1 waived, 2 baselined" }).click();
    await page.getByRole("button", { name: /^Explorer Section/ }).click();
    await page.getByRole("treeitem", { name: "Waived: Our own installer" }).click();
    await page.locator(".squiggly-info").first().waitFor({ state: "attached" });
    await page.getByRole("button", { name: "Scan", exact: true, disabled: true }).waitFor({ state: "attached" });
    await runFromPalette(page, "Welcome: Open Walkthrough");
    await page.getByRole("option", { name: "Get started with Plumbline" }).click();
    await page.getByText("See what your waivers and baseline hide").first().waitFor();
    await page.locator(".getting-started-step a", { hasText: "Scan" }).click();
    await page.getByText("needs a trusted workspace").first().waitFor();
    await page.getByText("Review what a change hides").first().click();
    await page.locator(".getting-started-step a", { hasText: "Review changes" }).click();
    await page.getByText("A review runs git, so it needs a trusted workspace").first().waitFor();
    console.log("The installed package works in Restricted Mode, where Scan and Review are off.");
    await checkExtensionPage(page, screenshots);
  } finally {
    await page.screenshot({ path: join(screenshots, "installed.png") });
    await server.stop();
  }
}

/** VS Code shows no file of the package on these tabs, so every link must be to the web, and there can be no image. */
async function checkExtensionPage(page: Page, screenshots: string) {
  await runFromPalette(page, "Extensions: Show Installed Extensions");
  await page.locator(".extension-list-item", { hasText: "Plumbline" }).first().click();
  for (const [tab, heading] of [
    ["Details", "Gate agent skills"],
    ["Changelog", "Upgrading"],
  ]) {
    await page.locator(".extension-editor .navbar .action-label", { hasText: tab }).click();
    const frame = await eventually(async () => {
      for (const each of page.frames()) if (await each.getByRole("heading", { name: heading }).count()) return each;
      assert.fail(`the tab ${tab} is not shown`);
    }, 60_000);
    const links = await frame.locator("a[href]").evaluateAll((all) => all.map((each) => each.getAttribute("href")));
    assert.deepEqual([await frame.locator("img").count(), links.filter((link) => !/^(https:|#$)/.test(link))], [0, []]);
    await page.screenshot({ path: join(screenshots, `extension-${tab.toLowerCase()}.png`) });
  }
  console.log("The extension's page and changelog have no broken image or link.");
}
