import assert from "node:assert/strict";
import { renameSync, rmSync } from "node:fs";
import { Client, stopServers } from "../../support/lsp-client";
import { needs } from "../../support/needs";
import { committed, git } from "../../support/review";
import { finding, report, reportFile, skillText, waivers, waiversFile } from "../../support/samples";

/** The workspace folder lies below the top of the repository, so the editor reports no change in .git. */
const inner = (name: string) => `project/${name}`;
const project = () =>
  committed({
    [inner("skills/a/run.sh")]: skillText,
    [inner("skills/b/SKILL.md")]: "Greet the user.\n",
    [inner(reportFile)]: report([finding("./skills/b/SKILL.md")]),
    [inner(waiversFile)]: waivers({ rule_id: "RULE_A", artifact_path: "./skills/a/run.sh" }),
  });

describe("what git says, in the editor,", () => {
  beforeEach(function () {
    needs(this, "git");
  });
  afterEach(stopServers);

  it("follows the disk and the index", async () => {
    const folder = project();
    const client = await Client.start(folder, { roots: ["project"] });
    await client.open(inner(waiversFile));
    renameSync(folder.path(inner("skills/a")), folder.path(inner("skills/c")));
    await client.idle();
    await client.shows(inner(waiversFile), /its file is now "\.\/skills\/c\/run.sh"/);
    rmSync(folder.path(inner("skills/c")), { recursive: true });
    await client.idle();
    await client.shows(inner(waiversFile));
    git(folder.root, "add", "-A");
    await client.shows(inner(waiversFile), /its file does not exist/);
  });

  it("is unknown until the workspace is trusted", async () => {
    const folder = project();
    git(folder.root, "rm", "-q", inner("skills/a/run.sh"));
    const client = await Client.start(folder, { roots: ["project"], trusted: false });
    await client.open(inner(waiversFile));
    await client.shows(inner(waiversFile));
    const [lens] = await client.ask("codeLens", inner(waiversFile));
    assert.match(lens.command.title, /^unknown: git does not run in a workspace that is not trusted/);
    await client.connection.sendNotification("plumbline/trustGranted");
    await client.shows(inner(waiversFile), /its file does not exist/);
  });
});
