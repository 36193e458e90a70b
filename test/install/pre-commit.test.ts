import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { git, inGit, risky, skillOf } from "../skill-veil/scanner/scanned-projects";
import { Folder, repository } from "../support/folder";
import { waivers } from "../support/samples";

describe("the hook, run by pre-commit with the configuration from the docs", function () {
  this.timeout(600_000);

  it("gates the skills that a commit changes, a range with --from-ref, and all with --all-files", function () {
    const program = process.env.PRE_COMMIT_PROGRAM;
    if (!program) this.skip();
    const docs = readFileSync(join(repository, "docs/scanning.md"), "utf8");
    const configuration = /```yaml\n(repos:[^]*?)```/
      .exec(docs)[1]
      .replace(/repo: .*/, `repo: ${repository}`)
      .replace(/rev: .*/, `rev: "${git({ root: repository }, "rev-parse", "HEAD").trim()}"`);
    const folder = inGit({
      ".pre-commit-config.yaml": configuration,
      "skills/a/SKILL.md": skillOf("a"),
      "skills/old/SKILL.md": skillOf("old") + risky,
    });
    const env = { ...process.env, PRE_COMMIT_HOME: new Folder().root };
    const run = (command: string, ...args: string[]) => {
      const { status, stdout, stderr } = spawnSync(command, args, { cwd: folder.root, env, encoding: "utf8" });
      return { status, said: stdout + stderr };
    };
    const commit = (text: string) => {
      folder.write("skills/a/references/setup.md", text);
      git(folder, "add", ".");
      return run("git", "-c", "user.name=Test", "-c", "user.email=test@example.com", "commit", "-m", "Add a page");
    };
    const installed = run(program, "install", "--install-hooks");
    assert.equal(installed.status, 0, installed.said);

    const refused = commit(risky);
    assert.match(refused.said, /setup.md:1: active SKILL_REMOTE_EXEC_CURL_BASH[^]*1 of 3 agent files/);
    assert.deepEqual([refused.status, commit("Nothing to set up.\n").status], [1, 0]);
    git(folder, "tag", "base");
    folder.write(".skill-veil/waivers.yaml", waivers({ artifact_path: "skills/old/SKILL.md" }));
    assert.equal(commit("Still nothing.\n").status, 0);
    git(folder, "tag", "waived");
    git(folder, "rm", "-q", ".skill-veil/waivers.yaml");
    git(folder, "commit", "-qm", "Drop the waiver", "--no-verify");
    const range = (from: string) => run(program, "run", "--from-ref", from, "--to-ref", "HEAD");
    assert.match(range("waived").said, /Failed[^]*skills\/old\/SKILL.md/);
    assert.equal(range("base").status, 0);
    const atMessage = run(program, "run", "--hook-stage", "commit-msg", "--commit-msg-filename", ".git/COMMIT_EDITMSG");
    assert.doesNotMatch(atMessage.said, /plumbline\.+/);
    assert.match(run(program, "run", "--all-files").said, /Failed[^]*skills\/old\/SKILL.md/);
  });
});
