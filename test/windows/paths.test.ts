import assert from "node:assert/strict";
import { renameSync, rmSync } from "node:fs";
import { basename, dirname } from "node:path";
import { Folder } from "../support/folder";
import { Client, stopServers } from "../support/lsp-client";
import {
  database,
  entry,
  finding,
  json,
  report,
  reportFile,
  sample,
  sampleTarget,
  skillText,
  waivers,
  waiversFile,
} from "../support/samples";

const [skill, otherSkill] = ["skills/a/SKILL.md", "skills/b/SKILL.md"];
const findingIn = (path: string) => finding(`./${path}`);
const project = {
  [skill]: skillText,
  [otherSkill]: skillText,
  [reportFile]: report([findingIn(skill), findingIn(otherSkill)]),
  "plumbline.json": json({ waivers: "security/waivers.yaml" }),
  "security/waivers.yaml": waivers({ artifact_path: skill }),
  "data/sample.json": json(sample({ targets: [sampleTarget("lookup", { pathLength: 7 })] })),
  "data/db.json": database(entry("x")),
  "data/m.mch": "MACHINE changed END",
  ".gitignore": "ignored/",
  "ignored/sample.json": json(sample({ targets: 1 })),
};

/** What the command says of `project`, from wherever it is run. */
function assertUsualResults(folder: Folder, cwd: string, ...paths: string[]) {
  const run = (...args: string[]) => folder.run([...args, ...paths, "--format=json"], { cwd });
  const [check, gate] = [run("check"), run("findings", "--fail-on=high")];
  assert.deepEqual([check.stderr, gate.status], ["", 1], gate.stderr);
  assert.deepEqual(
    JSON.parse(check.stdout).diagnostics.map(({ file, code }) => `${file} ${code}`),
    ["data/db.json machine-hash-mismatch", "data/sample.json path-length-mismatch"],
  );
  assert.deepEqual(
    JSON.parse(gate.stdout)
      .findings.map(({ file, state }) => `${file} ${state}`)
      .sort(),
    [`${skill} waived`, `${otherSkill} active`],
  );
}

/** An unsaved edit of the waivers must reach the findings, and each file be published under one URI. */
async function assertUsualEditing(client: Client, opened = "security/waivers.yaml") {
  await client.shows(otherSkill, /^Pipes/);
  await client.shows("data/db.json", /machine-hash-mismatch/);
  await client.open(opened);
  await client.replace(opened, "skills/a", "skills/b");
  await client.shows(otherSkill);
  await client.shows(skill, /^Pipes/);
  await client.shows(opened);
}

describe("on Windows", () => {
  afterEach(stopServers);

  describe("a drive letter", () => {
    const lower = (path: string) => path[0].toLowerCase() + path.slice(1);

    it("may have either case, in the current folder and in arguments", () => {
      const folder = new Folder(project);
      assert.match(folder.root, /^[A-Z]:\\/);
      assertUsualResults(folder, lower(folder.root), folder.root);
      assertUsualResults(folder, folder.root, lower(folder.root));
    });

    it("may be spelled otherwise in a document's URI than in the workspace folder's", async () => {
      const client = await Client.start(project);
      const usual = client.uri.bind(client);
      client.uri = (name) => (name.startsWith("security") ? usual(name).replace("/c%3A", "/C:") : usual(name));
      await assertUsualEditing(client);
    });

    it("may have either case in a report", () => {
      const folder = new Folder({ [skill]: skillText });
      for (const path of [folder.path(skill), lower(folder.path(skill)), `\\\\?\\${folder.path(skill)}`]) {
        folder.write(reportFile, report([finding(path)]));
        assert.equal(folder.json("findings").findings[0].file, skill, path);
      }
    });
  });

  // TEST_SHARES lists folders to write in, such as \\server\share;\\wsl.localhost\Ubuntu.
  for (const share of (process.env.TEST_SHARES ?? "").split(";")) {
    (share ? describe : describe.skip)(`a UNC folder in ${share}`, () => {
      let folder: Folder;
      beforeEach(() => (folder = new Folder(project, share)));
      afterEach(() => (stopServers(), rmSync(folder.root, { recursive: true })));

      it("is checked and gated like a local one", () => {
        assertUsualResults(folder, folder.root);
        assertUsualResults(
          folder,
          folder.root,
          folder.root.replace(/^\\\\[^\\]+/, (host) => host.toUpperCase()),
        );
      });

      it("takes a new waiver", () => {
        const { stderr, status } = folder.run(["waive", `--path=${otherSkill}`, "--reason=Ours"]);
        assert.equal(status, 0, stderr);
        assert.equal(folder.run(["findings", "--fail-on=high"]).status, 0);
      });

      it("has the findings of a report that gives whole paths", () => {
        for (const path of [folder.path(skill), `\\\\?\\UNC${folder.path(skill).slice(1)}`]) {
          folder.write(reportFile, report([finding(path)]));
          assert.equal(folder.json("findings").findings[0].file, skill, path);
        }
      });

      it("is edited like a local one", async () => assertUsualEditing(await Client.start(folder)));

      it("can be the top of the share", () => {
        const files = Object.keys(project).map((name) => name.split("/")[0]);
        const move = (from: string, to: string) =>
          new Set(files).forEach((name) => renameSync(`${from}\\${name}`, `${to}\\${name}`));
        move(folder.root, share);
        try {
          assertUsualResults(folder, share);
          assert.equal(folder.run(["findings", "--fail-on=high"], { cwd: `${share}\\skills` }).status, 1);
        } finally {
          move(share, folder.root);
        }
      });
    });
  }

  describe("names that differ only in case", () => {
    it("are one folder, as the current one or an argument", () => {
      const folder = new Folder(project);
      const shouted = `${dirname(folder.root).toUpperCase()}\\${basename(folder.root).toUpperCase()}`;
      assertUsualResults(folder, shouted);
      assertUsualResults(folder, shouted, folder.root);
      assertUsualResults(folder, folder.root, shouted);
    });

    it("are one file, which is checked once and is no duplicate of itself", () => {
      const { diagnostics } = new Folder(project).json("check", "DATA\\Sample.JSON", "data/sample.json");
      assert.deepEqual(
        diagnostics.map(({ file, code }) => `${file} ${code}`),
        ["data/sample.json path-length-mismatch"],
      );
    });

    it("are one file in plumbline.json", async () => {
      const folder = new Folder({ ...project, "plumbline.json": json({ waivers: "Security/Waivers.yaml" }) });
      assertUsualResults(folder, folder.root);
      await assertUsualEditing(await Client.start(folder));
    });

    it("are one file in the editor", async () =>
      assertUsualEditing(await Client.start(project), "security/WAIVERS.yaml"));

    it("are one file in a report, though a waiver must keep the report's spelling", () => {
      const spelled = "Skills/A/SKILL.md";
      const folder = new Folder({ [skill]: skillText, [reportFile]: report([findingIn(spelled)]) });
      const withWaiverFor = (path: string) => {
        folder.write(waiversFile, waivers({ artifact_path: path }));
        const { status, findings } = folder.json("findings", "--fail-on=high");
        return [status, ...findings.map(({ file, state }) => `${file} ${state}`)];
      };
      assert.deepEqual(withWaiverFor(skill), [1, `${skill} active`]);
      assert.deepEqual(withWaiverFor(spelled), [0, `${skill} waived`]);
    });

    it("leave nothing under the old one after a rename", async () => {
      const client = await Client.start(project);
      const [from, to] = ["data/sample.json", "data/Sample.json"];
      await client.open(from);
      await client.shows(from, /path-length-mismatch/);
      // Wine does nothing for a rename that changes only the case.
      renameSync(client.folder.path(from), client.folder.path("between"));
      renameSync(client.folder.path("between"), client.folder.path(to));
      await client.close(from);
      await client.idle();
      await client.shows(to, /path-length-mismatch/);
      await client.shows(from);
    });
  });
});
