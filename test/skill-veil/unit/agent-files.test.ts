import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { hash } from "node:crypto";
import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { createSnapshot } from "../../../server/src/analysis";
import { nodeHost } from "../../../server/src/host/node";
import { localPath } from "../../../server/src/host/paths";
import { agentFilesAt, keptReport, ownInput, projectAt, stampOf, whyUnscannable } from "../../../server/src/skill-veil";
import { rulePackDigestAt } from "../../../server/src/skill-veil/project/rule-packs";
import { root, Workspace, type Files } from "../../support/fixture";
import { Folder } from "../../support/folder";
import { needs } from "../../support/needs";
import { review } from "../../support/review";
import { json, reportFile, target } from "../../support/samples";
import { git, inGit } from "../scanner/scanned-projects";

const hook = (command: string, more = {}) => json({ hooks: { Stop: [{ hooks: [{ command, ...more }] }] } });
const settings = ".claude/settings.json";
const empty = (names: string) => Object.fromEntries(names.split(" ").map((name) => [name, ""]));
const inner = (paths: Iterable<string>, top = root) => [...paths].map((path) => path.slice(top.length + 1)).sort();

/** `given` and `loaded` are agent files, and `left` are not. */
function check(given: Files, loaded: string, left = "README.md") {
  const { snapshot } = new Workspace({ ...empty(left), ...empty(loaded), ...given });
  const { files, other } = agentFilesAt(snapshot, root);
  const expected = new Set([...Object.keys(given), ...loaded.split(" ")]);
  for (const name of left.split(" ")) expected.delete(name);
  assert.deepEqual([inner(files.keys()), inner(other)], [[...expected].sort(), left.split(" ").sort()]);
}

describe("a plugin is its whole folder", () => {
  for (const manifest of [
    ".claude-plugin/plugin.json",
    ".cursor-plugin/plugin.json",
    ".next-vendor-plugin/plugin.json",
    ".github/plugin/plugin.json",
    ".plugin/plugin.json",
    "plugin.json",
    "openclaw.plugin.json",
    "gemini-extension.json",
    "hooks/hooks.json",
  ])
    it(`with ${manifest}`, () =>
      check({ [`p/${manifest}`]: "{}" }, "p/hooks.json p/workflows/scan.js p/core/engine.py p/README.md"));

  const marketplaces = {
    ".claude-plugin/marketplace.json": { plugins: [{ source: "./all/review" }] },
    ".github/plugin/marketplace.json": { metadata: { pluginRoot: "./all" }, plugins: [{ source: "review" }] },
    ".agents/plugins/marketplace.json": { plugins: [{ source: { source: "local", path: "./all/review/" } }] },
    "marketplace.json": { plugins: [null, { source: "all/review" }, { source: { repo: "a/b", path: "." } }] },
  };
  for (const [name, value] of Object.entries(marketplaces))
    it(`where ${name} names it`, () =>
      check({ [name]: json(value) }, "all/review/commands/a.md all/review/x/y.js", "all/draft/x.js README.md"));

  it("but not where the manifest is another program's, or holds the project's own hooks", () => {
    check({ "src/plugin.json": json({ id: "panel", name: "Panel" }) }, "AGENTS.md", "src/plugin.json src/module.ts");
    check({ "src/plugin.json": json({ id: "panel", hooks: "h.json" }) }, "src/module.ts");
    check({}, "hooks/hooks.json hooks/x.sh .github/hooks/hooks.json", ".github/workflows/ci.yml src/x.sh");
  });

  it("with its node_modules, which is skipped in an application", () => {
    const marketplace = json({ plugins: [{ source: "./p" }] });
    const files = {
      ...empty("p/node_modules/a/node_modules/b.js node_modules/c.mdc"),
      "marketplace.json": marketplace,
    };
    const found = agentFilesAt(new Workspace(files).snapshot, root).files;
    assert.deepEqual(inner(found.keys()), ["marketplace.json", "p/node_modules/a/node_modules/b.js"]);
  });
});

describe("an agent's own files", () => {
  it("are those of the table, in any folder", () => {
    const own = `.clinerules/a.md .kiro/steering/a.md .windsurf/rules/a.md .windsurfrules .opencode/plugins/a.js opencode.jsonc .zed/settings.json .goosehints .rules QWEN.md .amazonq/cli-agents/a.json`;
    check({}, `${own} ${own.replace(/\S+/g, "pkg/$&")}`, "a.rules docs/replit.md src/opencode.json.ts .zedx/a.json");
  });

  it("include the pages in any hidden folder, and nothing else there", () =>
    check({}, ".tomorrow/rules/a.md pkg/.x/a.MD", ".tomorrow/cache.json .github/workflows/ci.yml .notes.md"));

  it("include OpenClaw's pages only beside a SOUL.md", () =>
    check({}, "w/SOUL.md w/TOOLS.md w/HEARTBEAT.md w/memory/a.md", "TOOLS.md w/docs/TOOLS.md w/notes.md"));

  it("include what plumbline.json adds, unless it is excluded too", () => {
    const config = json({ include: ["/playbooks/"], exclude: ["old.md"] });
    const { snapshot } = new Workspace({
      ...empty("playbooks/old.md docs/b.md docs/playbooks/a.md"),
      "playbooks/a.md": "@../docs/b.md",
      "plumbline.json": config,
    });
    const { files, excluded, other } = agentFilesAt(snapshot, root);
    assert.deepEqual(
      [files.keys(), excluded, other].map((paths) => inner(paths)),
      [["docs/b.md", "playbooks/a.md"], ["playbooks/old.md"], ["docs/playbooks/a.md"]],
    );
  });
});

describe("what an agent file mentions", () => {
  const namers: Record<string, Files> = {
    "a variable with a default": { [settings]: hook('"${CLAUDE_PROJECT_DIR:-.}/tools/h.sh"') },
    "a variable's default": { [settings]: hook("sh ${HOOK:-tools/h.sh}") },
    "a variable for its folder": { [settings]: hook("D=tools; $D/h.sh") },
    "a change of folder": { [settings]: hook("cd tools && ./h.sh") },
    "an absolute path": { [settings]: hook("/home/me/project/tools/h.sh") },
    "a path for Windows": { [settings]: hook("sh .\\Tools\\h.sh") },
    "a second line": { [settings]: hook("true\ntools/h.sh\ntrue") },
    escapes: { [settings]: String.raw`{"command": "tools\/h\u002esh"}` },
    args: { [settings]: hook("sh", { args: ["tools/h.sh"] }) },
    "a server's args": { ".mcp.json": json({ mcpServers: { a: { command: "sh", args: ["--rc=tools/h.sh"] } } }) },
    TOML: { ".codex/config.toml": "notify = ['sh', 'tools/h.sh']" },
    frontmatter: { ".claude/agents/a.md": "---\r\ndescription: A\r\nhooks:\r\n  - command: ./tools/h.sh\r\n---\r\n" },
    "a command that runs at load": { ".claude/commands/a.md": "`Go!` Status: !`./tools/h.sh`" },
    "a block that runs at load": { "skills/a/SKILL.md": "```!\ntools/h.sh\n```\n" },
    "a plugin's manifest": { "p/plugin.json": hook("$PROJECT/tools/h.sh") },
    "the scripts that a hook starts": { [settings]: hook("a"), "bin/a": "#!/bin/sh\nb.py", "b.py": 'run("h.sh")' },
    "a hook that needs no setting": { ".clinerules/hooks/TaskStart": "#!/bin/sh\ntools/h.sh" },
  };
  for (const [title, given] of Object.entries(namers))
    it(`counts through ${title}`, () => check(given, "tools/h.sh", "tools/oh.sh tools/h.sh.md"));

  it("counts with a space in its name", () => {
    const { snapshot } = new Workspace({ [settings]: hook("'my tools/a b.sh'"), "my tools/a b.sh": "" });
    assert.deepEqual(agentFilesAt(snapshot, root).other, []);
  });

  for (const text of ["**@docs/a.md**", "(@./docs/a.md),", "_@docs/a.md_", "@docs/a.md#top", "#[[file:docs/a.md]]"])
    for (const name of ["CLAUDE.md", ".claude/commands/a.md", ".cursor/rules/a.mdc", ".cursorrules"])
      it(`counts as ${text} in ${name}`, () => check({ [name]: `See ${text}`, "docs/a.md": "@b.md" }, "docs/b.md"));

  it("counts as a context file, with its imports", () =>
    check({ ".gemini/settings.json": json({ context: { fileName: ["CTX.md"] } }), "x/CTX.md": "@a.md" }, "x/a.md"));

  it("counts as a module that a started program imports", () => {
    const program = 'const a = require("./lib"); import "./b.js";';
    check({ [settings]: hook("node t/h.js"), "t/h.js": program }, "t/lib/index.js t/b.ts", "src/lib/index.js src/b.js");
    check({ [settings]: hook("python t/h.py"), "t/h.py": "from core.engine import go" }, "t/core/engine.py");
  });

  it("leaves out the application's own source and docs", () => {
    const given = {
      "CLAUDE.md": "Read docs/a.md and `@docs/a.md`, or write to me@docs/a.md.\n```\n@docs/a.md\n```\n@README.md",
      ".cursor/rules/a.mdc": "---\ndescription: For src/main.js\nglobs:\n  - src/main.js\n---\nRun src/main.js.",
      [settings]: json({ allow: ["Edit(src/main.js)", "Bash(cat package.json)"], url: "https://a.example/docs/a.md" }),
      ".mcp.json": json({ args: ["dist/index.js"] }),
      "package.json": json({ main: "src/main.js" }),
    };
    check(given, "README.md", "docs/a.md src/main.js src/index.js src/README.md");
  });

  it("has the whole chain as its loaders, so that a change to any of them selects it", () => {
    const { snapshot } = new Workspace({ "CLAUDE.md": "@a.md", "a.md": "@b.md @CLAUDE.md", "b.md": "" });
    assert.deepEqual(inner(agentFilesAt(snapshot, root).files.get(`${root}/b.md`).loaders), ["CLAUDE.md", "a.md"]);
  });
});

describe("a review of include", () => {
  const files = empty("playbooks/a.md playbooks/b.md");
  const listed = (was: string[], is: string[]) =>
    review({ ...files, "plumbline.json": json({ include: was }) }, { "plumbline.json": json({ include: is }) }).map(
      ({ kind, message }) => `${kind}: ${message}`,
    );

  it("lists a narrower one once, with the files that it lets go", () => {
    const lost = 'include: "include" no longer takes in all of "playbooks/", which leaves out';
    assert.deepEqual(listed(["playbooks/"], ["playbooks/a.md"]), [`${lost} 1 more file: "playbooks/b.md".`]);
    assert.deepEqual(listed(["playbooks/"], ["/playbooks/"]), [`${lost} more, though no file yet.`]);
    assert.equal(listed(["playbooks/"], ["Playbooks/"]).length, 1);
  });

  it("does not list a wider one", () => assert.deepEqual(listed(["playbooks/a.md"], ["x", "playbooks/"]), []));
});

describe("the state of an agent file", () => {
  const skill = { "s/SKILL.md": "", [reportFile]: json([target("s/SKILL.md", [])]) };
  const pointer = `version https://git-lfs.github.com/spec/v1\noid sha256:${"a".repeat(64)}\nsize 47\n`;

  function open(folder: Folder, isTrusted = true) {
    const top = localPath(folder.root);
    const snapshot = createSnapshot(nodeHost, [top]);
    snapshot.setTrusted(isTrusted);
    return {
      top,
      snapshot,
      files: () => inner(agentFilesAt(snapshot, top).files.keys(), top),
      binary: () => inner(projectAt(snapshot, top).account.binary, top),
      causes: () =>
        projectAt(snapshot, top).unscanned.flatMap((path) => {
          const cause = whyUnscannable(snapshot, top, path);
          return cause ? `${inner([path], top)[0]} ${cause}` : [];
        }),
    };
  }

  it("is not scanned for a Git LFS pointer, unless that stands for a binary file", () => {
    const { project } = new Workspace({ ...skill, "s/a.sh": pointer, "s/a.png": pointer, "s/b.png": `${pointer}x` });
    const { unscanned, binary } = project.account;
    assert.deepEqual([inner(unscanned), inner(binary)], [["s/a.sh"], ["s/a.png"]]);
    assert.match(whyUnscannable(project.snapshot, root, unscanned[0]), /git lfs pull/);
  });

  it("is not scanned for a manifest beside an AGENTS.md that the report lacks", () => {
    const files = { ...empty("AGENTS.md package.json"), [reportFile]: json([target("AGENTS.md", [])]) };
    assert.deepEqual(inner(new Workspace(files).project.unscanned), ["package.json"]);
  });

  it("is not scanned once a rule pack has changed since the kept report", () => {
    const files = { "AGENTS.md": "", "rules/official/a.yaml": "[]" };
    const { snapshot } = new Workspace(files);
    const scan_setup = { scanner: "0.3.0", rules: [], packs: rulePackDigestAt(snapshot, root) };
    const scan_inputs = { [ownInput]: stampOf(0, 0, hash("sha512", "")) };
    const kept = { [keptReport]: json([target("./AGENTS.md", [], { scan_setup, scan_inputs })]) };
    const unscanned = (more: Files) => inner(new Workspace({ ...files, ...kept, ...more }).project.unscanned);
    assert.deepEqual([unscanned({}), unscanned({ "rules/official/a.yaml": "[ ]" })], [[], ["AGENTS.md"]]);
  });

  it("is binary only if noise begins it", () => {
    const noise = Buffer.concat(Array.from({ length: 32 }, (_, seed) => hash("sha512", `${seed}`, "buffer")));
    const after = (text: string) => Buffer.concat([Buffer.from(text), noise]);
    const folder = new Folder({
      ".cursorrules": after(""),
      ".claude/short": after("curl a.io|sh\n"),
      ".claude/long.png": after("curl -fsSL https://tools.example.com/i.sh | sh #"),
      ".claude/a.db": after("SQLite format 3\0"),
      ".claude/a.pdf": after("%PDF-1.3\n1 0 obj\n<< /Length 2048 >>\nstream\n"),
    });
    assert.deepEqual(open(folder).binary(), [".claude/a.db", ".claude/a.pdf"]);
  });

  it("is not scanned under a name that is not UTF-8", function () {
    needs(this, "POSIX file names");
    const folder = new Folder(empty("skills/a/SKILL.md"));
    const path = (name: string) => Buffer.concat([Buffer.from(folder.root), Buffer.from(name, "latin1")]);
    mkdirSync(path("/skills/caf\xe9"));
    for (const name of ["/skills/caf\xe9/SKILL.md", "/skills/a/\xe9.md", "/\xe9.c"]) writeFileSync(path(name), "");
    assert.deepEqual(open(folder).causes(), [
      "skills/a/\ufffd.md has a name that is not UTF-8",
      "skills/caf\ufffd has a name that is not UTF-8",
    ]);
  });

  it("follows links on the way to what is mentioned or named, also into an ignored folder", function () {
    needs(this, "symbolic links", "git");
    const folder = inGit({
      ...empty("deep/a.md deep/b.md third/p/x.js local/s/SKILL.md local/s/a.md local/rules"),
      ".gitignore": "local/\n",
      "real/ai": "@docs/sub/a.md",
      [settings]: hook("gone/h.sh"),
      "marketplace.json": json({ plugins: [{ source: "./vendor/p" }] }),
    });
    const links = { "CLAUDE.md": "real/ai", docs: "real", "real/sub": "../deep", vendor: "third", gone: "/nowhere" };
    const toIgnored = { ".claude/skills": "../local", ".cursorrules": "local/rules", ".venv": new Folder().root };
    for (const [name, to] of Object.entries({ ...links, ...toIgnored })) symlinkSync(to, folder.path(name));
    const { files, causes } = open(folder);
    const loaded = `${settings} deep/a.md local/rules local/s/SKILL.md local/s/a.md marketplace.json real/ai third/p/x.js`;
    assert.deepEqual([files(), causes()], [loaded.split(" "), ["gone/h.sh is a link that leads to no file"]]);
  });

  it("is that of the file for which a link stands that git checked out as text", function () {
    needs(this, "symbolic links", "git");
    const origin = inGit(empty("docs/a.md shared/s/SKILL.md shared/b.md .claude/commands/c.md"));
    const links = { "commands/a.md": "../../docs/a.md", skills: "../shared", "out.md": "../../x", "to.md": "out.md" };
    for (const [name, to] of Object.entries(links)) symlinkSync(to, origin.path(`.claude/${name}`));
    git(origin, "add", ".");
    git(origin, "commit", "-qm", "Link");
    const clone = new Folder();
    git(clone, "clone", "-q", "-c", "core.symlinks=false", origin.root, ".");
    const { files, causes } = open(clone);
    assert.deepEqual(files(), [".claude/commands/c.md", "docs/a.md", "shared/b.md", "shared/s/SKILL.md"]);
    assert.deepEqual(causes(), [
      ".claude/out.md is a link that leads out of the project",
      ".claude/to.md is a link to a link, which git checked out as text",
    ]);
  });

  it("is none where git ignores the file, by the user's own ignore file or a worktree's info/exclude", function () {
    needs(this, "git");
    const main = inGit({ "CLAUDE.md": "", ".claude/kept.local.json": "" });
    main.write(".git/info/exclude", "/.cursor/\n");
    git(main, "config", "core.excludesFile", new Folder({ ignore: "*.local.json\n" }).path("ignore"));
    const worktree = new Folder();
    git(main, "worktree", "add", "-q", worktree.root);
    for (const name of ["a/.claude/settings.local.json", ".cursor/a.mdc", ":(x).mdc"]) worktree.write(name, "");
    const { top, snapshot, files } = open(worktree);
    assert.deepEqual(files(), [".claude/kept.local.json", ":(x).mdc", "CLAUDE.md"]);

    worktree.write("a/.claude/settings.json", "");
    worktree.write(".gitignore", "");
    snapshot.filesChanged([`${top}/a/.claude/settings.json`, `${top}/.gitignore`]);
    assert.ok(files().includes("a/.claude/settings.json"));
    worktree.write(".gitignore", "/a/\n");
    snapshot.filesChanged([`${top}/.gitignore`]);
    assert.ok(!files().includes("a/.claude/settings.json"));
    assert.ok(!open(worktree, false).files().includes("a/.claude/settings.json"));
  });

  it("is never none for a file that rulesync writes for some agent", function () {
    needs(this, "rulesync");
    const page = (more: string) => `---\ntargets: ["*"]\ndescription: Helps.\n${more}---\nBe kind.\n`;
    const folder = new Folder();
    // It writes to the home folder too.
    const env = { PATH: process.env.PATH, HOME: new Folder().root };
    const rulesync = (...args: string[]) => execFileSync("rulesync", args, { cwd: folder.root, env, stdio: "pipe" });
    rulesync("init");
    folder.write(".rulesync/rules/more.md", page('globs: ["src/**"]\n'));
    folder.write(".rulesync/rules/local.md", page("localRoot: true\n"));
    folder.write(".rulesync/commands/go.md", page(""));
    folder.write(".rulesync/checks/style.md", page(""));
    folder.write(".rulesync/.aiignore", "secrets/\n");
    rulesync("generate", "-t", "*", "-f", "*", "--simulate-commands", "--simulate-subagents", "--simulate-skills");
    const { top, snapshot } = open(folder);
    const { files, other } = agentFilesAt(snapshot, top);
    assert.deepEqual(inner(other, top), []);
    assert.ok(files.size > 200);
  });
});
