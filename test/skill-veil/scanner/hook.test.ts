import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { chmodSync, existsSync, rmSync } from "node:fs";
import { cli, Folder } from "../../support/folder";
import { json, waivers, waiversFile } from "../../support/samples";
import { git, inGit, risky, skillOf } from "./scanned-projects";

const page = "skills/a/references/setup.md";
const files = { "README.md": "Skills\n", "skills/a/SKILL.md": skillOf("a"), [page]: "Nothing to set up.\n" };
const waiver = waivers({ artifact_path: page });

function hooked(folder = inGit(files)) {
  folder.write(".git/hooks/pre-commit", `#!/bin/sh\nexec "${process.execPath}" "${cli}" pre-commit\n`);
  chmodSync(folder.path(".git/hooks/pre-commit"), 0o755);
  return folder;
}

function commit({ root }: Folder, ...more: string[]) {
  const args = ["-c", "user.name=Test", "-c", "user.email=test@example.com", "commit", "-m", "Change", ...more];
  const { status, stdout, stderr } = spawnSync("git", args, { cwd: root, encoding: "utf8" });
  return { passes: status === 0, said: stdout + stderr };
}

function stage(folder: Folder, name: string, text: string) {
  folder.write(name, text);
  git(folder, "add", name);
}

describe("plumbline pre-commit, as a plain git hook", () => {
  it("refuses a staged line until its fix is staged too", () => {
    const folder = hooked();
    stage(folder, page, risky);
    assert.match(commit(folder).said, /setup.md:1: active SKILL_REMOTE_EXEC_CURL_BASH/);
    folder.write(page, "Mended.\n");
    assert.match(commit(folder).said, /setup.md:1: active[^]*not staged: skills\/a\/references\/setup.md/);
    rmSync(folder.path(page));
    assert.equal(commit(folder).passes, false);
    stage(folder, page, "Mended.\n");
    assert.equal(commit(folder).passes, true);
    assert.equal(existsSync(folder.path(".skill-veil")), false);
  });

  it("is not blocked by a draft that is untracked, unstaged or only announced", () => {
    const folder = hooked();
    for (const name of ["skills/draft/SKILL.md", "skills/announced/SKILL.md", page]) folder.write(name, risky);
    git(folder, "add", "--intent-to-add", "skills/announced");
    folder.write("plumbline.json", "{ broken");
    stage(folder, "README.md", "More\n");
    stage(folder, "skills/a/SKILL.md", `${skillOf("a")}Be kind.\n`);
    assert.equal(commit(folder).passes, true);
  });

  for (const [name, text] of [
    [waiversFile, waiver],
    ["plumbline.json", json({ exclude: [page] })],
  ])
    it(`is not excused by ${name} until that is staged, and names it`, () => {
      const folder = hooked();
      stage(folder, page, risky);
      folder.write(name, text);
      const refused = commit(folder);
      assert.deepEqual([refused.passes, refused.said.includes(`not staged: ${name}`)], [false, true]);
      git(folder, "add", name);
      assert.equal(commit(folder).passes, true);
    });

  it('judges the index that git makes for "commit -a" and "commit FILE"', () => {
    const folder = hooked();
    folder.write(page, risky);
    assert.deepEqual([commit(folder, "-a").passes, commit(folder, page).passes], [false, false]);
    git(folder, "add", page);
    folder.write("README.md", "More\n");
    assert.equal(commit(folder, "README.md").passes, true);
  });

  it("sees a staged file that git is told not to look at", () => {
    const folder = hooked();
    stage(folder, page, risky);
    git(folder, "update-index", "--assume-unchanged", page);
    folder.write(page, "Mended.\n");
    assert.equal(commit(folder).passes, false);
  });

  it("reads the text that a filter such as Git LFS keeps out of the index", () => {
    const folder = hooked();
    const pointer = `version https://git-lfs.github.com/spec/v1\\noid sha256:%s\\nsize 1\\n`;
    git(folder, "config", "filter.store.clean", `printf '${pointer}' $(sha256sum | cut -c1-64)`);
    folder.write(".git/info/attributes", "setup.md filter=store\n");
    stage(folder, page, risky);
    assert.match(commit(folder).said, /setup.md:1: active SKILL_REMOTE_EXEC_CURL_BASH/);
    stage(folder, page, "Mended.\n");
    assert.equal(commit(folder).passes, true);
  });

  it("judges all of a first commit, which needs no skill", () => {
    const passes = (staged: Record<string, string>) => {
      const folder = new Folder(staged);
      git(folder, "init", "-q");
      git(folder, "add", ".");
      return commit(hooked(folder)).passes;
    };
    assert.deepEqual([{ "README.md": risky }, files, { ...files, [page]: risky }].map(passes), [true, true, false]);
  });

  it("takes in the files that are named, and a range of commits that pre-commit names", () => {
    const folder = inGit({ ...files, [page]: risky, [waiversFile]: waiver });
    git(folder, "tag", "base");
    git(folder, "rm", "-q", waiversFile);
    git(folder, "commit", "-qm", "Drop the waiver");
    const statusOf = (variables: object, ...args: string[]) =>
      folder.run(["pre-commit", ...args], { env: { ...process.env, ...variables } }).status;
    const range = { PRE_COMMIT_FROM_REF: "base", PRE_COMMIT_TO_REF: "HEAD" };
    assert.deepEqual([statusOf({}), statusOf({}, page), statusOf(range)], [0, 1, 1]);
    folder.write(waiversFile, waiver);
    git(folder, "add", ".");
    assert.equal(statusOf(range), 1);
  });
});
