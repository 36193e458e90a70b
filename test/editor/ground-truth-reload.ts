// Reloads the window, which the suite cannot do from inside, and sees the views of ground truth come back.
import assert from "node:assert/strict";
import { join } from "node:path";
import { wideSample } from "../support/call-graphs";
import { eventually, Folder, repository } from "../support/folder";
import { json } from "../support/samples";
import { CodeServer } from "./code-server";

export async function checkReload(settings: object, screenshots: string) {
  const { graph, text } = wideSample();
  const home = new Folder({
    "data/User/settings.json": json(settings),
    "work/ground-truth.json": text,
    "work/richgraph-v1.json": json(graph),
  });
  const install = join(repository, "plumbline.vsix");
  const server = await CodeServer.start(home, { install, flags: ["--disable-workspace-trust"] });
  const { page } = server;
  const command = async (title: string) => {
    await page.keyboard.press("F1");
    await page.keyboard.type(title);
    await page.getByRole("option", { name: title }).first().click();
  };
  const shown = (selector: string) =>
    eventually(async () => {
      for (const frame of page.frames()) if (await frame.locator(selector).count()) return frame;
      assert.fail(`no view shows ${selector}`);
    }, 60_000);
  page.setDefaultTimeout(60_000);
  try {
    await server.open(home.path("work"));
    await page.getByRole("treeitem", { name: "ground-truth.json" }).dblclick();
    await page.getByRole("button", { name: "Show Call Paths" }).click();
    await (await shown("[data-dot]")).locator('[data-dot="sym:java:Library41"]').click();
    await (await shown('[aria-current][data-symbol="sym:java:Library41"]')).locator("summary").click();
    await command("Plumbline: Score Call Graphs");
    await shown("[data-language]");
    // VS Code saves a view's state a moment after it changes.
    await page.waitForTimeout(1500);
    await Promise.all([page.waitForEvent("load"), command("Developer: Reload Window")]);
    await shown('[data-language="java"]');
    await page.getByRole("tab", { name: "Call paths" }).click();
    await shown('#view:has([aria-current][data-symbol="sym:java:Library41"]) details[open]');
    console.log("Call Paths and the score survive a reload.");
  } finally {
    await page.screenshot({ path: join(screenshots, "reloaded.png") });
    await server.stop();
  }
}
