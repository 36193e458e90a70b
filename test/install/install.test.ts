import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { Folder, repository } from "../support/folder";

const npm = (cwd, ...args) =>
  execFileSync("npm", [...args, "--no-audit", "--no-fund"], { cwd, encoding: "utf8", stdio: "pipe" });

function examples() {
  const folder = new Folder();
  cpSync(join(repository, "examples"), folder.root, { recursive: true });
  return folder;
}

function assertWorks(command: string) {
  assert.match(execFileSync(command, ["findings"], { cwd: examples().root, encoding: "utf8" }), /6 findings: 3 active/);
}

describe("outside the checkout, the command", function () {
  this.timeout(600_000);
  const home = new Folder();

  before(() => {
    const tarball = npm(repository, "pack", "--pack-destination", home.root).trim().split("\n").at(-1);
    npm(home.root, "install", "--global", "--prefix", home.root, home.path(tarball));
  });

  it("installs from npm pack", () => assertWorks(home.path("bin/plumbline")));

  it("installs from a git URL", () => {
    const project = new Folder({ "package.json": "{}" });
    npm(project.root, "install", "--save-dev", `git+${pathToFileURL(repository)}`);
    assertWorks(project.path("node_modules/.bin/plumbline"));
  });

  it("installs globally from a git URL", () => {
    const prefix = new Folder();
    npm(
      prefix.root,
      "install",
      "--global",
      "--install-links",
      "--prefix",
      prefix.root,
      `git+${pathToFileURL(repository)}`,
    );
    assertWorks(prefix.path("bin/plumbline"));
  });

  it("serves Neovim with the configuration from the docs", function () {
    if (!process.env.NVIM_PROGRAM) this.skip();
    home.write(
      "init.lua",
      /```lua\n([^]*?)```/.exec(readFileSync(join(repository, "docs/other-editors.md"), "utf8"))[1],
    );
    const env = { ...process.env, HOME: home.root, PATH: home.path("bin") + delimiter + process.env.PATH };
    const args = ["--headless", "-u", home.path("init.lua"), "-l", join(__dirname, "neovim.lua")];
    assert.deepEqual(
      JSON.parse(
        execFileSync(process.env.NVIM_PROGRAM, args, { cwd: examples().root, env, encoding: "utf8", timeout: 60_000 }),
      ),
      {
        diagnostics: ["expired-entry", "short-relative-path"],
        completions: ["context", "expires_at"],
        fixed: "    artifact_path: ./skills/notes/SKILL.md",
        finding: "Waived: Agreed with the team (Language attempts to bypass human review or hide execution intent)",
      },
    );
  });
});
