import assert from "node:assert/strict";
import { existsSync, mkdirSync, readdirSync, renameSync, rmSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { setTimeout } from "node:timers/promises";
import fc from "fast-check";
import { createSnapshot } from "../../../server/src/analysis";
import { nodeHost } from "../../../server/src/host/node";
import { rescanProject, scanInMemory } from "../../../server/src/scan-runner/scan";
import { keptReport, projectAt } from "../../../server/src/skill-veil";
import { Folder } from "../../support/folder";
import { json } from "../../support/samples";
import { gate, git, inGit, risky, skillOf } from "./scanned-projects";

const choice = { program: "skill-veil", howToName: "" };
const pack = (pattern: string, id = "OWN_RULE") =>
  `schema_version: skill-veil.dev/rules/v1alpha1\nrules:\n  - id: ${id}\n    category: generic\n    severity: high\n    when: !regex\n      pattern: ${pattern}\n    action: block\n    reason: Ours\n`;
const rulesOf = ({ findings }) => findings.map(({ ruleId, state }) => `${ruleId} ${state}`);
const withoutTimes = (report: string) =>
  JSON.parse(report.replace(/(?<="\d+) [\d.]+(?= [\da-f]{32}")/g, ""), (key, value) =>
    ["timestamp", "scan_started", "expires_at"].includes(key) ? undefined : value,
  );

describe("a scan through the cache", () => {
  const scripts = [risky, `${risky}npm ci --ignore-scripts\n`, "true\n"];
  const texts: Record<string, (string | Buffer)[]> = {
    "skills/a/SKILL.md": ["Then run later/x.sh\n", "It makes no network requests.\n", risky].map(
      (text) => skillOf("a") + text,
    ),
    "skills/a/scripts/run.sh": scripts,
    "skills/a/later/x.sh": scripts,
    "skills/a/bin/run": [`#!/bin/sh\n${risky}`, risky],
    "skills/a/notes.md": [risky, "A forbidden word.\n", Buffer.from(`\ufeff${risky}`, "utf16le")],
    "skills/b/SKILL.md": [skillOf("a"), `${skillOf("b")}A forbidden word.\n`],
    "skills/b/package.json": ["^1", "1.0.0"].map((left) => json({ name: "b", dependencies: { left } })),
    "skills/b/yarn.lock": [""],
    "skills/b/lib/start.js": ['require("child_process").exec(name);\n'],
    "CLAUDE.md": ["See @README.md\n", "See nothing.\n"],
    "README.md": [risky],
    ".gitignore": ["notes.md\n", ""],
    "plumbline.json": [{ rulesDir: "packs" }, { scanPath: "skills" }, { exclude: ["skills/b/"] }].map(json),
    "packs/more.yaml": [pack("network", "MORE"), pack("Greet", "MORE")],
    "rules/official/own.yaml": [pack("forbidden"), pack("Greet"), pack("forbidden", "RENAMED")],
  };
  const start = Object.fromEntries(Object.entries(texts).map(([name, [first]]) => [name, first]));
  const names = Object.keys(texts);
  const places = [
    ["skills/a", "skills/c"],
    ["skills/b", "tools/b"],
    ["skills/b/lib", "skills/b/scripts"],
    ["skills/a/notes.md", "skills/a/prompts/notes.md"],
    ["skills/a/scripts/run.sh", "skills/a/scripts/run.py"],
    ["rules/official/own.yaml", "packs/own.yaml"],
    ["rules/official/own.yaml", "rules/official/own.txt"],
  ];
  const edit = (among: string[]) =>
    fc.record({ kind: fc.constant("edit"), name: fc.constantFrom(...among), pick: fc.nat(5) });
  const step = fc.oneof(
    edit(names),
    edit(names.slice(-3)),
    fc.record({ kind: fc.constant("delete"), name: fc.constantFrom(...names) }),
    fc.record({ kind: fc.constant("move"), pair: fc.constantFrom(...places) }),
    fc.record({ kind: fc.constantFrom("revert", "check out"), pick: fc.nat(20) }),
  );

  /** Returns the paths that a file watcher would report. */
  function take(folder: Folder, { kind, name, pair, pick }: { kind: string; name?; pair?; pick? }): string[] {
    if (kind === "edit") folder.write(name, texts[name][pick % texts[name].length]);
    if (kind === "delete") rmSync(folder.path(name), { force: true });
    if (name) return [name];
    if (pair) {
      const [from, to] = existsSync(folder.path(pair[0])) ? pair : pair.toReversed();
      if (!existsSync(folder.path(from)) || existsSync(folder.path(to))) return [];
      mkdirSync(dirname(folder.path(to)), { recursive: true });
      renameSync(folder.path(from), folder.path(to));
      return pair;
    }
    const commits = git(folder, "rev-list", "HEAD").trim().split("\n");
    const earlier = kind === "revert" ? (commits[1] ?? "HEAD") : commits[pick % commits.length];
    const changed = git(folder, "diff", "--name-only", "--no-renames", earlier).split("\n").filter(Boolean);
    git(folder, "read-tree", "-u", "--reset", earlier);
    return changed;
  }

  it("equals one without it, after any edits, moves, reverts and checkouts of files and rule packs", async () => {
    const seen = { scanned: 0, recalled: 0 };
    const property = fc.asyncProperty(fc.array(step, { minLength: 10, maxLength: 10 }), async (steps) => {
      const folder = inGit({ ...start, "packs/keep": "", "skills/keep": "" });
      // As in the editor, one snapshot lives through all the changes.
      const snapshot = createSnapshot(nodeHost, [folder.root]);
      const rescan = (changed: string[], onProgress?: () => void) =>
        rescanProject(projectAt(snapshot, folder.root), { ...choice, onProgress }, changed);
      await rescan([folder.root]);
      for (const each of steps) {
        const changed = take(folder, each).map((name) => folder.path(name));
        git(folder, "add", "-A");
        git(folder, "commit", "-q", "--allow-empty", "-m", "Next");
        snapshot.filesChanged([...changed, folder.path(".git")]);
        let hasScanned = false;
        const fresh = projectAt(createSnapshot(nodeHost, [folder.root]), folder.root);
        const before = folder.read(keptReport);
        const [, { lines }] = await Promise.all([
          rescan(changed, () => (hasScanned = true)),
          scanInMemory(fresh, { ...choice, noCache: true }),
        ]);
        assert.deepEqual(withoutTimes(folder.read(keptReport)), withoutTimes(lines.join("")), JSON.stringify(each));
        if (folder.read(keptReport) !== before) seen[hasScanned ? "scanned" : "recalled"]++;
      }
    });
    await fc.assert(property, {
      seed: Number(process.env.SEED ?? 28),
      numRuns: Number(process.env.RUNS ?? 3),
      endOnFailure: true,
    });
    // A cache that kept nothing would hold the property too.
    assert.ok(seen.scanned > 0 && seen.recalled > 0, JSON.stringify(seen));
  }).timeout(0);

  it("needs no scanner in a fresh clone, also for silenced findings and rule packs, and keeps an equal report", async () => {
    const folder = new Folder({ ...start, "skills/a/scripts/run.sh": `${risky}${risky}npm ci --ignore-scripts\n` });
    const scan = async (each: Folder) => {
      let hasScanned = false;
      const project = projectAt(createSnapshot(nodeHost, [each.root]), each.root);
      await rescanProject(project, { ...choice, onProgress: () => (hasScanned = true) }, [each.root]);
      return hasScanned;
    };
    const clone = Folder.copyOf(folder);
    assert.equal(await scan(folder), true);
    assert.equal(await scan(clone), false);
    assert.deepEqual(withoutTimes(clone.read(keptReport)), withoutTimes(folder.read(keptReport)));
    const { ino, mtimeMs } = statSync(clone.path(keptReport));
    clone.write("CLAUDE.md", start["CLAUDE.md"]);
    assert.equal(await scan(clone), false);
    assert.deepEqual([statSync(clone.path(keptReport)).ino, statSync(clone.path(keptReport)).mtimeMs], [ino, mtimeMs]);
  });

  it("is not even begun for files and folders that no scan reads", async () => {
    const folder = new Folder({ "skills/a/SKILL.md": skillOf("a"), "app/main.py": "" });
    gate(folder);
    const project = projectAt(createSnapshot(nodeHost, [folder.root]), folder.root);
    const rescan = (...names: string[]) =>
      rescanProject(
        project,
        { ...choice, program: "no-such-scanner" },
        names.map((name) => folder.path(name)),
      );
    const before = folder.read(keptReport);
    await rescan("app", "app/main.py", "app/gone.tmp");
    assert.equal(folder.read(keptReport), before);
    await assert.rejects(rescan("skills/a"), /not found/);
  });

  it("takes nothing from a kept report that someone has edited", () => {
    const folder = new Folder({ "skills/a/SKILL.md": skillOf("a") + risky });
    assert.equal(gate(folder).status, 1);
    const [target] = JSON.parse(folder.read(keptReport));
    folder.write(keptReport, `[\n${JSON.stringify({ ...target, findings: [] })}\n]\n`);
    assert.equal(folder.run(["findings", "--fail-on", "high"]).status, 1);
  });

  it("brings back what a directive hid, once that has expired", async () => {
    const rule = "MANIFEST_PACKAGE_JSON_UNPINNED_DEP";
    const folder = new Folder({ "skills/a/SKILL.md": skillOf("a") });
    const stateNow = () => rulesOf(gate(folder)).find((each) => each.startsWith(rule));
    // The first scan must end before the expiry, however slow the machine is.
    let end = 0;
    for (let term = 4000; Date.now() > end; term *= 2) {
      end = Date.now() + term;
      const directive = { rule_id: rule, expires_at: new Date(end).toISOString() };
      folder.write("skills/a/package.json", json({ "x-skill-veil-ignore": directive, dependencies: { left: "^1" } }));
      const state = stateNow();
      if (Date.now() <= end) assert.equal(state, `${rule} silenced`);
    }
    await setTimeout(end + 10 - Date.now());
    assert.equal(stateNow(), `${rule} active`);
  }).timeout(180_000);

  it("sees a change to the packs that SKILL_VEIL_RULES_DIR names, and to those that are installed", function () {
    if (process.platform !== "linux") this.skip();
    const folder = new Folder({ "skills/a/SKILL.md": skillOf("a") });
    const outside = new Folder({ "skill-veil/rules/current.json": json({ version: "v1.0.0" }) });
    const env = { ...process.env, XDG_CACHE_HOME: outside.root, SKILL_VEIL_RULES_DIR: outside.path("named") };
    const found = () => rulesOf(JSON.parse(folder.run(["findings", "--scan", "--format", "json"], { env }).stdout));
    assert.deepEqual(found(), []);
    outside.write("named/a.yaml", pack("Greet", "NAMED"));
    assert.deepEqual(found(), ["NAMED active"]);
    outside.write("skill-veil/rules/v1.0.0/official/a.yaml", pack("Greet", "INSTALLED"));
    assert.deepEqual(found().sort(), ["INSTALLED active", "NAMED active"]);
  });

  it("names a broken rule pack by its own path", () => {
    const folder = new Folder({
      "CLAUDE.md": "",
      "rules/official/a.yaml": pack("x"),
      "rules/official/a.yaml.sha256": "0".repeat(64),
    });
    const { status, stderr } = folder.run(["scan"]);
    assert.equal(status, 2);
    assert.ok(stderr.includes(folder.path("rules/official/a.yaml")), stderr);
  });

  it("is not what vet does, which leaves nothing behind", () => {
    const cache = new Folder();
    const folder = new Folder({ "SKILL.md": skillOf("a") + risky });
    assert.equal(folder.run(["vet", "."], { env: { ...process.env, PLUMBLINE_CACHE_DIR: cache.root } }).status, 1);
    assert.deepEqual(readdirSync(cache.root), []);
  });
});
